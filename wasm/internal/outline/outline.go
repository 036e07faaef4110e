// Package outline finds what a source file imports, defines and uses. It holds what the languages
// share; each one's [Grammar] lies under package lang.
package outline

import "example.com/runner/wasm/internal/lex"

// File is plain data that depends on one file alone. Its strings may be parts of that file's text.
type File struct {
	// Doc is the first sentence of the comment that describes the file or its package.
	Doc string
	// Package is the declared package or namespace.
	Package string
	Imports []Import
	Symbols []Symbol
	// Main is the line at which a program starts, or 0.
	Main int
	// Exports are the names under which a module offers its own bindings, where they differ.
	Exports []Binding
	// Refs are the names in the code that may be defined in another file, each at its first use.
	Refs []Ref
	// ReadSymbols, if set, fills in the symbols and sets ReadRefs. The two are most of an outline, and seldom needed.
	ReadSymbols, ReadRefs func(*File)
}

// AllSymbols returns the symbols, and leaves the references unread.
func (f *File) AllSymbols() []Symbol {
	if read := f.ReadSymbols; read != nil {
		f.ReadSymbols = nil
		read(f)
	}
	return f.Symbols
}

// Whole returns the outline with its symbols and references.
func (f *File) Whole() *File {
	if f.AllSymbols(); f.ReadRefs != nil {
		f.ReadRefs(f)
		f.ReadRefs = nil
	}
	return f
}

// Binding gives a name another name. The name "*" stands for all that a module offers.
type Binding struct{ Name, As string }

// Ref is a name in use. Its parts are joined by "." in every language; one in front makes it absolute.
type Ref struct {
	Name string
	// Scope is the namespace around it, where names are looked up from there.
	Scope string
	Line  int
}

// Form tells apart the ways in which one language imports.
type Form uint8

// The forms of import.
const (
	Plain Form = iota
	// Reexport passes names on: "export from", "pub use".
	Reexport
	// Relative starts from the file's folder: require_relative, a quoted #include, #[path].
	Relative
	// Child declares a module that has a file of its own.
	Child
	// Global holds for a whole project.
	Global
)

// Import is a reference to other code, as written.
type Import struct {
	Path string
	Line int
	Form Form
	// Alias is the name that the whole module gets, and Names are what is taken out of it.
	Alias string
	Names []Binding
	// Scope is the inline module around it.
	Scope string
	// Weak is set for an import that does not run when the file loads.
	Weak bool
}

// Symbol is a definition.
type Symbol struct {
	Name string
	// Kind is the language's word for it, such as class, struct, interface, function, method or constant.
	Kind string
	// Line is that of its name. First and Last bound it, with its attributes but without its doc comment.
	Line, First, Last int
	// Doc is the first sentence of its doc comment.
	Doc      string
	Exported bool
	// Parent is the type that a member belongs to; it is empty at the top level.
	Parent string
	// Base is the first type that a class extends or implements, as it is written.
	Base string
	// Scope is the namespace or inline module around it, with its parts joined by ".".
	Scope string
}

// Read outlines a file from its tokens: the top level, and the members of its types.
func Read(g *Grammar, file, text string, tokens []lex.Token) File {
	if g == nil || len(tokens) == 0 {
		return File{}
	}
	r := newReader(g, file, text, tokens)
	defer r.release()
	r.read()
	return r.File
}

// ReadFull also takes inner types, constructors and overloads, and finds the tests and the calls.
func ReadFull(g *Grammar, file, text string, tokens []lex.Token, testFile bool) (File, Detail) {
	r := newReader(g, file, text, tokens)
	defer r.release()
	r.Full, r.TestFile = true, testFile
	r.read()
	if g.Tests != nil {
		g.Tests(r)
	}
	r.findCalls()
	return r.File, r.Detail
}

func (r *Reader) read() {
	if r.grammar.Statement != nil {
		r.Block(0, len(r.Code), Place{})
	}
	r.grammar.Finish(r)
}
