package outline

import "example.com/runner/wasm/internal/lex"

// Place says what a block lies in.
type Place struct {
	Scope, Parent string
	Depth         int
	// open is set where members are public unless they say otherwise.
	open bool
}

// Declaration is a statement that is being read.
type Declaration struct {
	Place
	// Start is its first token, At the first one after its attributes and modifiers, and Limit the block's end.
	Start, At, Limit int
	Exported         bool
}

// Block reads the declarations between two tokens. It never enters the body of a function.
func (r *Reader) Block(from, limit int, in Place) {
	d := &Declaration{}
	for from < limit && in.Depth < MaxNesting {
		*d = Declaration{Place: in, Start: from, At: from, Limit: limit, Exported: r.grammar.Exported || in.open}
		known := len(r.Symbols)
		r.readModifiers(d)
		end := r.grammar.Statement(r, d)
		if end == 0 {
			end = r.declare(d)
		}
		if len(r.Symbols) > known {
			r.Close(known, r.expressionEnd(min(end, limit), limit))
		}
		from = max(end, from+1)
	}
}

func (r *Reader) readModifiers(d *Declaration) {
	for d.At < d.Limit {
		switch i, word := d.At, r.Word(d.At); {
		case r.Mark(i) == '@' && r.Word(i+1) == "interface":
			d.At++
		case r.Mark(i) == '@':
			if _, d.At = r.Name(i+1, "."); r.Mark(d.At) == ':' {
				_, d.At = r.Name(d.At+1, ".")
			}
			if r.Mark(d.At) == '(' {
				d.At = r.Next(d.At)
			}
		case r.Mark(i) == '#' && r.Mark(i+1) == '[':
			d.At = r.Next(i + 1)
		case r.grammar.Attribute != nil && r.grammar.Attribute(r, i) > i:
			d.At = r.grammar.Attribute(r, i)
		case Among(word, r.grammar.Modifiers) && !r.MarkIn(i+1, r.grammar.AfterName):
			d.Exported = (d.Exported || Among(word, r.grammar.Public)) && !Among(word, r.grammar.Private)
			if d.At++; r.Mark(d.At) == '(' && r.grammar.ModifierArguments || word == "extern" && r.Is(d.At, lex.String) {
				d.At = r.Next(d.At)
			}
		default:
			return
		}
	}
}

// Extent returns the end of a statement and its first block, or -1.
func (r *Reader) Extent(d *Declaration) (end, body int) {
	body = -1
	for i := d.At; i < d.Limit; {
		mark := r.Code[i].Mark
		if mark == '{' && body < 0 {
			body = i
		}
		if mark == '<' && i == d.At+2 && !r.grammar.NoAngles {
			i = r.AfterAngles(i)
			continue
		}
		i = int(r.Code[i].Last) + 1
		if mark == ';' || r.grammar.LineEnds && i < d.Limit && r.Code[i].Line != r.Code[i-1].Line && !r.continues(i) ||
			mark == '}' || mark == '{' && !r.grammar.LineEnds {
			return i, body
		}
	}
	return d.Limit, body
}

func (r *Reader) continues(i int) bool {
	return r.MarkIn(i-1, "=,.&|:") || r.Mark(i-1) == '>' && r.Mark(i-2) == '=' ||
		r.MarkIn(i, ".?:|&{") || Among(r.Word(i), " extends implements where ")
}

// declare reads a declaration of the forms that the table describes.
func (r *Reader) declare(d *Declaration) int {
	end, body := r.Extent(d)
	keyword, name := r.Word(d.At), d.At+1
	switch {
	case Among(keyword, r.grammar.Types):
		if keyword == "record" && Among(r.Word(name), " class struct ") {
			name++
		}
		if r.Word(name) == "" && d.Parent != "" {
			if r.Full {
				r.Members(d, d.Parent, body, false)
			}
			break // an object with no name, whose members are those of the type around it
		}
		if r.Word(name) != "extends" && r.Define(d, name, keyword) && (d.Parent == "" || r.Full) {
			r.Members(d, Join(d.Parent, r.Word(name)), body, keyword == "interface" ||
				keyword == "trait" || r.grammar.OpenMembers)
		}
	case Among(keyword, r.grammar.Plain):
		if r.MarkIn(name, "*&") || r.Word(name) == "mut" {
			name++
		}
		if r.grammar.FindName != nil {
			name = r.grammar.FindName(r, name)
		}
		r.Define(d, name, keyword)
	case r.grammar.TypeFirst:
		r.typeFirst(d, end)
	}
	return end
}

// Members reads the block at an index as the body of a type. With open, they are public by default.
func (r *Reader) Members(d *Declaration, parent string, body int, open bool) {
	if body >= 0 {
		r.Block(body+1, r.Next(body)-1, Place{d.Scope, parent, d.Depth + 1, open})
	}
}

// Namespace reads the block at an index as more of the top level.
func (r *Reader) Namespace(d *Declaration, name string, body int) int {
	r.Block(body+1, r.Next(body)-1, Place{Scope: Join(d.Scope, name), Depth: d.Depth + 1})
	return r.Next(body)
}

// typeFirst finds a function by the name before its parameters, and a property by its block.
func (r *Reader) typeFirst(d *Declaration, end int) {
	if !r.grammar.FreeFunctions && d.Parent == "" {
		return
	}
	if _, owner := Split(d.Parent); r.Full && r.Word(d.At) == owner && r.Mark(d.At+1) == '(' {
		r.Define(d, d.At, "constructor")
		return
	}
	for i := d.At + 1; i < end && !r.MarkIn(i, "={;"); i = r.Next(i) {
		name, after := r.Word(i), r.AfterAngles(i+1)
		switch {
		case name == "" || r.MarkIn(i-1, ",.~") || name == "operator":
		case r.Mark(after) == '(' && r.grammar.NotFunction != nil && r.grammar.NotFunction(r, name, after):
		case r.Mark(after) == '(':
			if r.Separator(i-2, "::") {
				d.Parent = r.Word(i - 3)
			}
			if name != d.Parent {
				r.Define(d, i, "function")
			} else if r.Full {
				r.Define(d, i, "constructor")
			}
			return
		case r.grammar.Properties && (r.Mark(i+1) == '{' || r.Separator(i+1, "=>")):
			r.Define(d, i, "property")
			return
		}
	}
}

// Define adds the symbol whose name is at an index, if there is a name.
func (r *Reader) Define(d *Declaration, i int, keyword string) bool {
	name := r.Word(i)
	if name == "" || name == "_" {
		return false
	}
	kind := KindOf(keyword, d.Parent != "")
	if r.Main == 0 && d.Scope != "tests" && r.grammar.IsMain != nil && r.grammar.IsMain(r, d, name, kind) {
		r.Main = r.Line(i)
	}
	r.Add(Span{d.Start, d.At, i}, Symbol{
		Name: name, Kind: kind, Line: r.Line(i), Doc: r.DocBefore(d.Start),
		Exported: d.Exported, Parent: d.Parent, Scope: d.Scope,
	})
	return true
}

// Modified reports whether a word is among a declaration's attributes and modifiers.
func (r *Reader) Modified(d *Declaration, word string) bool {
	for i := d.Start; i < d.At; i++ {
		if r.Word(i) == word {
			return true
		}
	}
	return false
}
