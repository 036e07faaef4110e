package outline

import "strings"

// Where files declare namespaces, an import's Alias is the name that it binds, or "*" for a whole namespace.

// NamespaceStatement reads "namespace A;" or "namespace A {".
func (r *Reader) NamespaceStatement(d *Declaration, separator string) int {
	name, end := r.Name(d.At+1, separator)
	if r.Package == "" || r.Package == d.Scope {
		r.Package = Join(d.Scope, name)
	}
	if r.Mark(end) == '{' {
		return r.Namespace(d, name, end)
	}
	r.Block(end+1, d.Limit, Place{Scope: name, Depth: d.Depth + 1})
	return d.Limit
}

// TypeRefs records the names that can only be types, with the namespace before them.
// isMember, if given, rules out the name from i to end; known is set if the file has a member so named.
func (r *Reader) TypeRefs(isMember func(r *Reader, i, end int, known bool) bool) {
	members := map[string]bool{}
	for _, s := range r.Symbols {
		members[s.Name] = s.Parent != ""
	}
	for i := 0; i < len(r.Code); i++ {
		word := r.Word(i)
		if Among(word, " import package namespace ") && r.StartsLine(i) ||
			word == "using" && r.Mark(i-1) != '(' && r.Mark(i+1) != '(' && r.Word(i+1) != "var" {
			i = r.RestOfLine(i) - 1
			continue
		}
		if Among(word, " class struct enum interface trait object typealias associatedtype ") {
			r.Seen[r.Word(i+1)] = true // an inner type hides one of the same name
		}
		if word == "" || r.Mark(i-1) == '.' || !IsUpper(word) && (r.Mark(i+1) != '.' || r.Mark(i+3) != '.') {
			continue
		}
		name, end := r.Name(i, ".")
		if r.Seen[word] && name != word || isMember != nil && isMember(r, i, end, members[word]) {
			continue
		}
		if name != strings.ToLower(name) {
			r.AddRef(name, "", i)
		}
		i = end - 1
	}
}
