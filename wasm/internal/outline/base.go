package outline

// base reads, from the token after a type's name, the first type that it extends or implements.
func (r *Reader) base(i int) string {
	for r.Separator(i, "::") {
		i += 3
	}
	if r.Mark(i) == '[' {
		i = r.Next(i)
	}
	if r.grammar.Statement == nil {
		// Without braces, it is "class A(B)" or "class A < B".
		if r.MarkIn(i, "(<") && r.Mark(i+2) != '=' {
			return r.typeName(i + 1)
		}
		return ""
	}
	for i = r.AfterAngles(i); r.MarkIn(i, "@(") || r.Mark(i-1) == '@' ||
		Among(r.Word(i), " constructor private internal final "); {
		i = r.Next(i)
	}
	if r.Mark(i) != ':' && !Among(r.Word(i), " extends implements ") {
		return ""
	}
	for i++; Among(r.Word(i), " public protected private virtual ") || r.Mark(i) == '\\'; {
		i++
	}
	return r.typeName(i)
}

// typeName returns the qualified name at an index as it is written, or "" if that is no name of a type.
func (r *Reader) typeName(first int) string {
	for i := first; r.Word(i) != ""; {
		switch {
		case r.Separator(i+1, "::"):
			i += 3
		case r.MarkIn(i+1, ".\\"):
			i += 2
		case IsUpper(r.Word(i)) && r.Line(i) == r.Line(first):
			return r.Text[r.Code[first].Start:r.Code[i].End]
		default:
			return ""
		}
	}
	return ""
}
