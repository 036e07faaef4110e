package elixir

import (
	"strings"

	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// reader follows the blocks that give names their meaning. Imports and Refs get modules' full names.
type reader struct {
	*outline.Reader
	// modules and routes are the open modules, and the open scopes of a Phoenix router, by full name.
	modules, routes outline.Suites
	aliases         map[string]outline.Suites
	// blocks holds the ends of the open blocks.
	blocks outline.Suites
	// The function and the quote that were opened last end before these tokens.
	functionEnd, quoteEnd int
	// doc is for the next function, and the attributes above it start at the token attributes.
	doc                       string
	attributes, attributesEnd int
}

func read(r *outline.Reader) {
	pairBlocks(r)
	e := &reader{Reader: r, aliases: map[string]outline.Suites{}, attributesEnd: -1}
	for i := 0; i < len(r.Code); i++ {
		word := keyword(r, i)
		if word == "" {
			continue
		}
		e.modules, e.routes, e.blocks = e.modules.At(i), e.routes.At(i), e.blocks.At(i)
		switch {
		case r.Mark(i-1) == '@':
			e.attribute(i)
		case outline.IsUpper(word) || word == "__MODULE__":
			name, end := e.moduleName(i)
			r.AddRef(name, innermost(e.routes), i)
			i = end - 1
		case word == "do" || word == "fn":
			e.blocks = append(e.blocks, outline.Suite{End: r.Next(i)})
		case word == "quote" && i >= e.quoteEnd:
			e.quoteEnd = statementEnd(r, i)
		case word == "scope":
			i = e.routerScope(i)
		case outline.Among(word, " alias import require use "):
			i = e.directive(i) - 1
		case outline.Among(word, " defmodule defprotocol defimpl "):
			i = e.module(i)
		case outline.Among(word, " def defp defmacro defmacrop defguard defguardp defdelegate ") && i >= e.functionEnd:
			e.function(i)
		}
	}
}

// keyword returns the word at an index, unless it is an atom, a key or a field.
func keyword(r *outline.Reader, i int) string {
	touches := func(at int) bool { return r.Code[at].End == r.Code[at+1].Start }
	isAtom := r.Mark(i-1) == ':' && touches(i-1) && (r.Mark(i-2) != ':' || !touches(i-2))
	if isAtom || r.Mark(i-1) == '.' && r.Mark(i-2) != '.' || r.Mark(i+1) == ':' && touches(i) {
		return ""
	}
	return r.Word(i)
}

// pairBlocks lets [outline.Reader.Next] step over a block as it does over brackets.
func pairBlocks(r *outline.Reader) {
	var open []int
	for i := range r.Code {
		if word := keyword(r, i); word == "do" || word == "fn" {
			open = append(open, i)
		} else if last := len(open) - 1; word == "end" && last >= 0 {
			r.Code[open[last]].Last, open = int32(i), open[:last]
		}
	}
}

// statementEnd returns the end of the call at an index: that of its block, or of the lines that are indented below it.
func statementEnd(r *outline.Reader, start int) int {
	const mostSteps = 4096
	i := start + 1
	for steps := 0; i < len(r.Code) && steps < mostSteps; i, steps = r.Next(i), steps+1 {
		word := keyword(r, i)
		if word == "do" {
			return r.Next(i)
		}
		if word == "end" || r.MarkIn(i, ";)]}") || r.Line(i) > r.LineBefore(i) && r.Indent(i) <= r.Indent(start) {
			break
		}
	}
	return i
}

func innermost(open outline.Suites) string {
	if len(open) == 0 {
		return ""
	}
	return open[len(open)-1].Name
}

// writtenName reads A.B, without any function after it.
func writtenName(r *outline.Reader, i int) (name string, end int) {
	name, end = r.Name(i, ".")
	for end > i+1 && !outline.IsUpper(r.Word(end-1)) {
		name, _ = outline.Split(name)
		end -= 2
	}
	return name, end
}

// moduleName reads a module's name, and spells out an alias at its start.
func (e *reader) moduleName(i int) (name string, end int) {
	name, end = writtenName(e.Reader, i)
	head, rest, _ := strings.Cut(name, ".")
	if head == "__MODULE__" {
		return outline.Join(innermost(e.modules), rest), end
	}
	if known := e.aliases[head]; len(known) > 0 {
		if e.aliases[head] = known.At(i); len(e.aliases[head]) > 0 {
			return outline.Join(innermost(e.aliases[head]), rest), end
		}
	}
	return strings.TrimPrefix(name, "Elixir."), end
}

// addAlias binds a short name until the end of the block. One in a quote goes to those who use the module.
func (e *reader) addAlias(short, full string, i int) {
	const longest = 512 // each alias may build on the last
	end := len(e.Code)
	if len(e.blocks) > 0 {
		end = e.blocks[len(e.blocks)-1].End
	}
	if len(full) > longest {
		return
	}
	e.aliases[short] = append(e.aliases[short], outline.Suite{Name: full, End: end})
	if i < e.quoteEnd {
		e.Exports = append(e.Exports, outline.Binding{Name: full, As: short})
	}
}

// directive reads alias, import, require or use, with one name or with A.{B, C}. A use has the alias "*".
func (e *reader) directive(start int) (end int) {
	word, at := e.Word(start), start+1
	if e.Mark(at) == '(' {
		at++
	}
	if !outline.IsUpper(e.Word(at)) && e.Word(at) != "__MODULE__" {
		return start + 1
	}
	base, end := e.moduleName(at)
	names := []string{base}
	if e.Separator(end, ".{") {
		names = nil
		for i := end + 2; i < e.Next(end+1)-1; i = e.ArgumentEnd(i, e.Next(end+1)) + 1 {
			name, _ := e.Name(i, ".")
			names = append(names, outline.Join(base, name))
		}
		end = e.Next(end + 1)
	}
	for _, name := range names {
		imported := outline.Import{Path: name, Line: e.Line(start), Weak: word == "alias"}
		if _, short := outline.Split(name); e.Mark(end) == ',' && e.Word(end+1) == "as" {
			e.addAlias(e.Word(end+3), name, start)
		} else if word == "alias" {
			e.addAlias(short, name, start)
		}
		if word == "use" {
			imported.Alias = "*"
		}
		if word == "use" && name == "Application" {
			e.Main = imported.Line
		}
		e.Imports = append(e.Imports, imported)
	}
	return end
}

// module opens a module, and returns the last token that it has read.
func (e *reader) module(start int) int {
	word, outer := e.Word(start), innermost(e.modules)
	name, end := writtenName(e.Reader, start+1)
	if !outline.IsUpper(name) && !strings.HasPrefix(name, "__MODULE__.") || len(e.modules) >= outline.MaxNesting {
		return start
	}
	last := statementEnd(e.Reader, start)
	if word == "defimpl" {
		// Its functions are listed under the type that they are for.
		if e.Word(end+1) == "for" && outline.IsUpper(e.Word(end+3)) {
			outer, _ = e.moduleName(end + 3)
		}
		e.modules = append(e.modules, outline.Suite{Name: outer, End: last})
		return start
	}
	if head, _, _ := strings.Cut(name, "."); outer != "" && head != "__MODULE__" {
		e.addAlias(head, outline.Join(outer, head), len(e.Code))
	}
	name, _ = e.moduleName(start + 1)
	e.modules = append(e.modules, outline.Suite{Name: name, End: last})
	symbol := outline.Symbol{Name: e.Word(end - 1), Kind: word[len("def"):], Line: e.Line(end - 1), Exported: true}
	symbol.Scope, _ = outline.Split(name)
	e.Add(outline.Span{Start: start, At: start, Name: end - 1}, symbol)
	e.CloseSymbol(len(e.Symbols)-1, last)
	return end - 1
}

// function defines one, or adds a clause to the one before.
func (e *reader) function(i int) {
	e.functionEnd = statementEnd(e.Reader, i)
	word, name := e.Word(i), e.Word(i+1)
	if name == "" || name == "unquote" || len(e.modules) == 0 {
		return
	}
	symbol := outline.Symbol{
		Name:     name,
		Kind:     "function",
		Line:     e.Line(i + 1),
		Doc:      e.doc,
		Exported: !strings.HasSuffix(word, "p"),
	}
	symbol.Scope, symbol.Parent = outline.Split(innermost(e.modules))
	if strings.HasPrefix(word, "defmacro") {
		symbol.Kind = "macro"
	}
	start, last := i, len(e.Symbols)-1
	if e.attributesEnd == i {
		start = e.attributes
	}
	if last < 0 || e.Symbols[last].Name != name || e.Symbols[last].Parent != symbol.Parent {
		e.Add(outline.Span{Start: start, At: i, Name: i + 1}, symbol)
	}
	e.CloseSymbol(len(e.Symbols)-1, e.functionEnd)
	e.doc = ""
}

func (e *reader) attribute(i int) {
	switch word, last := e.Word(i), len(e.Symbols)-1; {
	case word == "doc":
		e.doc = e.docAt(i + 1)
	case word == "moduledoc" && last >= 0 && e.Symbols[last].Parent == "":
		if e.Symbols[last].Doc = e.docAt(i + 1); last == 0 {
			e.Doc = e.Symbols[0].Doc
		}
	case word == "spec" || word == "impl":
		if e.attributesEnd != i-1 {
			e.attributes = i - 1
		}
		e.attributesEnd = statementEnd(e.Reader, i-1)
	}
}

func (e *reader) docAt(i int) string {
	if !e.Is(i, lex.String) {
		return ""
	}
	_, text, _ := strings.Cut(e.Source(i, i+1), `"`)
	return outline.Sentence(strings.Trim(text, `"`))
}

// routerScope reads `scope "/", Web do`, inside which a router puts Web before each controller's name.
func (e *reader) routerScope(start int) (last int) {
	if !e.Is(start+1, lex.String) || e.Mark(start+2) != ',' ||
		!outline.IsUpper(e.Word(start+3)) || len(e.routes) >= outline.MaxNesting {
		return start
	}
	name, end := e.moduleName(start + 3)
	e.routes = append(e.routes, outline.Suite{Name: outline.Join(innermost(e.routes), name), End: statementEnd(e.Reader, start)})
	return end - 1
}
