package python

import (
	"strings"

	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// suite is an indented block that is open.
type suite struct {
	indent int
	// symbol indexes the definition that it is the body of, or is -1.
	symbol int
	// class names the class that it is the body of.
	class string
	// hidden is set inside a function or an inner class, and weak where the code does not run on import.
	hidden, weak bool
}

func read(r *outline.Reader) {
	r.Doc = docstring(r, 0)
	if strings.HasSuffix(r.Path, "__main__.py") {
		r.Main = 1
	}
	open := []suite{{indent: -1, symbol: -1}}
	start := 0 // of the decorators before the line, or else of the line
	for i := 0; i < len(r.Code); {
		end := r.Next(i)
		for end < len(r.Code) && (r.Mark(end-1) == '\\' || !breaksBefore(r, end)) {
			end = r.Next(end)
		}
		indent := r.Indent(i)
		for open[len(open)-1].indent >= indent {
			r.CloseSymbol(open[len(open)-1].symbol, i)
			open = open[:len(open)-1]
		}
		inner := readLine(r, start, i, end, open[len(open)-1])
		inner.indent = indent
		if r.Mark(end-1) == ':' {
			open = append(open, inner)
		} else {
			r.CloseSymbol(inner.symbol, end)
		}
		if r.Mark(i) != '@' {
			start = end
		}
		for at := i; at < end; at = r.Next(at) {
			if at == i || r.MarkIn(at-1, ";:") {
				readImport(r, at, end, inner.weak)
			}
		}
		i = end
	}
	for _, s := range open {
		r.CloseSymbol(s.symbol, len(r.Code))
	}
	r.ModuleRefs(true)
}

// breaksBefore is startsLine for code in which a string may end on a later line than it starts on.
func breaksBefore(r *outline.Reader, i int) bool {
	return r.StartsLine(i) && strings.Contains(r.Text[r.Code[i-1].End:r.Code[i].Start], "\n")
}

// readLine reads a logical line's definition, and returns the suite that the line may open.
func readLine(r *outline.Reader, start, i, end int, in suite) suite {
	if r.Word(i) == "async" {
		i++
	}
	inner, word := in, r.Word(i)
	inner.symbol = -1
	symbol := outline.Symbol{Name: r.Word(i + 1), Line: r.Line(i + 1), Parent: in.class}
	switch {
	case word == "def" || word == "class":
		symbol.Kind, symbol.Doc = outline.KindOf(word, in.class != ""), docstring(r, end)
		inner.enterDefinition(symbol.Name, word == "def", r.Full)
	case word == "if":
		inner.enterCondition(r, i)
	case in.indent >= 0:
	case word == "type" && symbol.Name != "":
		symbol.Kind = "type"
	case isAssignment(r, i, end):
		symbol.Name, symbol.Kind, symbol.Line = word, "variable", r.Line(i)
		if outline.IsAllCaps(word) {
			symbol.Kind = "constant"
		}
	}
	if symbol.Kind != "" && symbol.Name != "" && !in.hidden {
		symbol.Exported = symbol.Name[0] != '_'
		dropOverload(r, symbol)
		inner.symbol = len(r.Symbols)
		r.Add(outline.Span{Start: start, At: i, Name: i + 1}, symbol)
	}
	return inner
}

func (s *suite) enterDefinition(name string, isFunction, full bool) {
	s.hidden = s.hidden || isFunction || s.class != "" && !full
	s.weak = s.weak || isFunction
	s.class = outline.Join(s.class, name)
}

func (s *suite) enterCondition(r *outline.Reader, i int) {
	condition, _ := r.Name(i+1, ".")
	s.weak = s.weak || strings.HasSuffix(condition, "TYPE_CHECKING")
	if condition == "__name__" && r.Literal(i+4) == "__main__" {
		r.Main, s.hidden = r.Line(i), true
	}
}

// isAssignment recognises "name = …" and "name: type", but for names such as __all__.
func isAssignment(r *outline.Reader, i, end int) bool {
	word := r.Word(i)
	if word == "" || strings.HasPrefix(word, "__") {
		return false
	}
	return r.Mark(i+1) == '=' || r.Mark(i+1) == ':' && i+2 < end && !outline.Among(word, " try else finally except ")
}

// dropOverload removes the symbol before, if the next one defines it again: overloads come first.
func dropOverload(r *outline.Reader, next outline.Symbol) {
	if len(r.Symbols) == 0 || r.Full {
		return
	}
	if last := &r.Symbols[len(r.Symbols)-1]; last.Name == next.Name && last.Parent == next.Parent && last.Doc == "" {
		r.Symbols = r.Symbols[:len(r.Symbols)-1]
	}
}

func docstring(r *outline.Reader, i int) string {
	if !r.Is(i, lex.String) {
		return ""
	}
	return outline.Sentence(strings.Trim(strings.TrimLeft(r.Text[r.Code[i].Start:r.Code[i].End], "rRuU"), `"'`))
}

func readImport(r *outline.Reader, i, end int, weak bool) {
	from := outline.Import{Line: r.Line(i), Weak: weak}
	switch r.Word(i) {
	case "from":
		for i++; r.Mark(i) == '.' && len(from.Path) < outline.MaxNesting; i++ {
			from.Path += "."
		}
		if r.Word(i) != "import" {
			var name string
			name, i = r.Name(i, ".")
			from.Path += name
		}
	case "import":
	default:
		return
	}
	for i++; i < end && r.Mark(i) != ';'; i++ {
		name, after := r.Name(i, ".")
		if r.Mark(i) == '*' {
			name, after = "*", i+1
		}
		if name == "" {
			continue
		}
		as := name
		if r.Word(after) == "as" {
			as, after = r.Word(after+1), after+2
		}
		if i = after - 1; from.Path == "" {
			r.Imports = append(r.Imports, outline.Import{Path: name, Alias: as, Line: from.Line, Weak: weak})
		} else {
			from.Names = append(from.Names, outline.Binding{Name: name, As: as})
		}
	}
	if from.Path != "" {
		r.Imports = append(r.Imports, from)
	}
}
