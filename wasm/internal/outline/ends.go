package outline

import (
	"strings"

	"example.com/runner/wasm/internal/lex"
)

// Add records a symbol, which is open until [Reader.Close] or [Reader.CloseSymbol] gives its end.
func (r *Reader) Add(span Span, symbol Symbol) {
	symbol.First = r.Line(span.Start)
	if symbol.Kind == "class" || symbol.Kind == "struct" {
		symbol.Base = r.base(span.Name + 1)
	}
	r.Symbols = append(r.Symbols, symbol)
	if r.Full {
		r.Spans = append(r.Spans, span)
	}
}

// Close ends, before a token, the symbols from an index on that are still open.
func (r *Reader) Close(from, end int) {
	for i := from; i < len(r.Symbols); i++ {
		if r.Symbols[i].Last == 0 {
			r.CloseSymbol(i, end)
		}
	}
}

// CloseSymbol ends a symbol before a token. An index of -1 is no symbol.
func (r *Reader) CloseSymbol(symbol, end int) {
	if symbol >= 0 {
		r.Symbols[symbol].Last = max(r.Symbols[symbol].Line, r.LineBefore(end))
	}
}

// LineBefore returns the line on which the token before an index ends.
func (r *Reader) LineBefore(end int) int {
	last := &r.Code[max(min(end, len(r.Code)), 1)-1]
	if last.Kind != lex.String {
		return int(last.Line)
	}
	return int(last.Line) + strings.Count(r.Text[last.Start:last.End], "\n")
}

// expressionEnd moves a statement's end past the operators that carry its value on. [Reader.Extent]
// stops before them, so that one misread operator cannot hide the next declaration.
func (r *Reader) expressionEnd(end, limit int) int {
	const mostTokens = 4096
	limit = min(limit, end+mostTokens)
	if !r.grammar.LineEnds {
		if r.Mark(end-1) != '}' || !r.MarkIn(end, ";.=)") {
			return end
		}
		for end < limit && r.Mark(end-1) != ';' {
			end = r.Next(end)
		}
		return end
	}
	for end < limit && r.Mark(end-1) != ';' && (r.Line(end) == r.LineBefore(end) || r.operatorJoins(end)) {
		end = r.Next(end)
	}
	return end
}

func (r *Reader) operatorJoins(i int) bool {
	doubled := func(at int) bool { return r.Mark(at) == r.Mark(at+1) }
	return r.continues(i) || r.MarkIn(i-1, "+-*/%<") && !doubled(i-2) || r.MarkIn(i, "+-") && !doubled(i) || r.MarkIn(i, "=>") ||
		r.Separator(i-2, "??") || r.Separator(i-2, "->")
}
