package probe

import (
	"strings"

	"example.com/runner/wasm/internal/clip"
	"example.com/runner/wasm/internal/lex"
)

const (
	headerBytes = 3000
	// headerTokens lets "<?php" or "package x" come before the header.
	headerTokens = 4
	maxQuote     = 160
)

// pairs has a bit for each two letters in a row. A line that lacks one of a pattern's cannot hold it,
// which spares nearly every search.
type pairs [4]uint64

func pairsOf(text string) (set pairs) {
	for i := 1; i < len(text); i++ {
		if a, b := text[i-1]|0x20, text[i]|0x20; a-'a' < 26 && b-'a' < 26 {
			bit := a*31 + b
			set[bit>>6] |= 1 << (bit & 63)
		}
	}
	return set
}

func (p *pairs) lacksAny(of *pairs) bool {
	return of[0]&^p[0]|of[1]&^p[1]|of[2]&^p[2]|of[3]&^p[3] != 0
}

// Headers matches patterns against the opening comments of a file that is not lexed.
func Headers(patterns []string, text string) []Hit {
	return findHeaders(patterns, make([]pairs, len(patterns)), text, nil)
}

// findHeaders matches the patterns against the comments that open a file.
func findHeaders(patterns []string, needs []pairs, text string, tokens []lex.Token) []Hit {
	if len(patterns) == 0 {
		return nil
	}
	lines := strings.Split(header(text, tokens), "\n")
	var hits []Hit
	for i, line := range lines {
		has := pairsOf(line)
		for j, pattern := range patterns {
			if has.lacksAny(&needs[j]) || !holds(strings.ToLower(line), pattern) ||
				pattern[0] == '^' && i > 0 && continues(lines[i-1], line) {
				continue
			}
			quote := bare(line)
			for _, next := range lines[i+1 : min(i+4, len(lines))] {
				if lower := strings.ToLower(next); strings.Contains(lower, "run ") || strings.Contains(lower, "regenerate") {
					quote += " " + bare(next)
				}
			}
			hits = append(hits, Hit{Key: Header + pattern, Name: strings.Clone(excerpt(quote)), Count: 1, Line: i + 1})
		}
		if len(hits) > 0 {
			break
		}
	}
	return hits
}

// continues reports whether a sentence runs on from one line to the next.
func continues(before, line string) bool {
	before, line = bare(before), bare(line)
	return strings.Count(before, " ") > 4 && line != "" && before[len(before)-1]-'a' < 26 && line[0]-'a' < 26
}

// header returns the opening comments, each on its own line of the file.
func header(text string, tokens []lex.Token) string {
	if len(tokens) == 0 {
		// With no lexer, the header ends at the first line that starts with a word.
		text = text[:min(len(text), headerBytes)]
		for i := range len(text) {
			if (i == 0 || text[i-1] == '\n') && isWordByte(text[i]) {
				return text[:i]
			}
		}
		return text
	}
	var out []byte
	code, line := 0, 1
	for _, token := range tokens {
		if token.Start >= headerBytes || code > headerTokens {
			break
		}
		part := text[token.Start:min(token.End, headerBytes)]
		if isDocstring := code == 0 && token.Kind == lex.String; token.Kind != lex.Comment && !isDocstring {
			code++
			continue
		}
		for ; line < int(token.Line); line++ {
			out = append(out, '\n')
		}
		out, line = append(out, part...), line+strings.Count(part, "\n")
	}
	return string(out)
}

// holds reports whether a line has the pattern's pieces, which "*" parts, in order.
// A leading "^" ties the first to the start of the comment's text.
func holds(line, pattern string) bool {
	pattern, atStart := strings.CutPrefix(pattern, "^")
	for more := true; more; atStart = false {
		var piece string
		piece, pattern, more = strings.Cut(pattern, "*")
		before, after, found := strings.Cut(line, piece)
		if !found || atStart && bare(before) != "" {
			return false
		}
		line = after
	}
	return true
}

func bare(line string) string { return strings.Trim(line, " \t/*#-\"=") }

func excerpt(text string) string { return clip.Bytes(strings.TrimSpace(text), maxQuote) }
