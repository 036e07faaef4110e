package ruby

import (
	"strings"

	"example.com/runner/wasm/internal/lex"
)

func literal(l *lex.Lexer) bool {
	c, next := l.Text[l.At], l.ByteAt(l.At+1)
	switch c {
	case '=':
		if (l.At == 0 || l.Text[l.At-1] == '\n') && l.Sees("=begin") {
			return l.Emit(lex.Comment, l.After(l.At, "\n=end"))
		}
	case '$':
		return next > ' ' && l.Emit(lex.Word, l.WordEnd(l.At+2))
	case '?':
		return quotedCharacter(l)
	case '`', '/':
		return startsArgument(l) && l.Emit(lex.String, l.StringEnd(l.At+1, l.Text[l.At:l.At+1], l.Hole, true))
	case '%':
		return startsArgument(l) && percentLiteral(l)
	case '<':
		return next == '<' && heredoc(l)
	}
	return false
}

// quotedCharacter reads a literal such as ?", whose character would otherwise open a string or a comment.
func quotedCharacter(l *lex.Lexer) bool {
	opensSomething := strings.IndexByte("\"'`/#", l.ByteAt(l.At+1)) >= 0
	return opensSomething && !lex.IsWord(l.ByteAt(l.At-1)) && l.ExpectsValue() && l.Emit(lex.String, l.At+2)
}

// heredoc reads what follows "<<", unless that is the operator.
func heredoc(l *lex.Lexer) bool {
	label := l.ByteAt(l.At + 2)
	if label == '~' || label == '-' {
		return l.Heredoc(l.At + 3)
	}
	isLabel := label >= 'A' && label <= 'Z' || label == '"' || label == '\''
	return isLabel && startsArgument(l) && l.Heredoc(l.At+2)
}

// startsArgument applies Ruby's rule: "a /b" passes a pattern, and "a / b" divides.
func startsArgument(l *lex.Lexer) bool {
	if len(l.Tokens) == l.First {
		return true
	}
	last, next := l.Tokens[len(l.Tokens)-1], l.ByteAt(l.At+1)
	text := last.Text(l.Text)
	if text == "def" || text == "." || text == ":" && int(last.End) == l.At && !lex.IsWord(l.ByteAt(l.At-2)) {
		return false
	}
	return last.Line < l.Line && last.Kind != lex.String || l.ExpectsValue() ||
		last.Kind == lex.Word && int(last.End) < l.At && next > ' ' && next != '='
}

func percentLiteral(l *lex.Lexer) bool {
	at := l.At + 1
	if strings.IndexByte("qQwWiIrsx", l.ByteAt(at)) >= 0 {
		at++
	}
	opener := l.ByteAt(at)
	if opener <= ' ' || lex.IsWord(opener) || opener == '=' {
		return false
	}
	closer := opener
	if pair := strings.IndexByte("([{<", opener); pair >= 0 {
		closer = ")]}>"[pair]
	}
	for depth := 1; depth > 0 && at < len(l.Text); {
		switch at++; l.ByteAt(at) {
		case '\\':
			at++
		case closer:
			depth--
		case opener:
			depth++
		}
	}
	return l.Emit(lex.String, min(at+1, len(l.Text)))
}
