// Package language says what a folder under package lang provides.
package language

import (
	"strings"

	"example.com/runner/wasm/internal/layout"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
)

// Language is all that the analyses know of one. Its zero value is a language that is not read.
type Language struct {
	// Name is the "syntax" by which the policy's rows name it.
	Name    string
	Syntax  *lex.Syntax
	Grammar *outline.Grammar
	// Layout says which comments and white space have a meaning.
	Layout layout.Rules
	// Mutation says how to break its code. Without it, a hunk can only be undone.
	Mutation Mutation
	// Embeds, if set, finds the files that a source takes in when it is built.
	Embeds func(*layout.File) []Embed
	// EmbedMark is in every source that can embed a file without naming it or its folder.
	EmbedMark string
	// Resolver indexes a tree, and returns the function that resolves one file's imports.
	Resolver func(*resolve.Builder) func(from int)

	// ImportsEnd, where imports come first, returns the end of a keyword that none can follow, or 0.
	ImportsEnd func(text string) int
	// FolderIsPackage is set where an import names a folder, and tests lie in the folder that they test.
	FolderIsPackage bool
	// FolderStem is the name, less its extension, of a file that stands for its folder.
	FolderStem string
	// DeclarationSuffix ends the name of a file that only describes code, and never runs.
	DeclarationSuffix string
	// CompilesTo, if set, reports whether an import may name a source by its output's extension.
	CompilesTo func(source, output string) bool
	// ComponentFiles are the extensions of files that are one component, whose symbols are its own affair.
	ComponentFiles []string
	// DistinctTypes is set where a symbol of the kind "type" is a new type, and no alias.
	DistinctTypes bool
	// ErasedKinds are the kinds of symbol whose import the compiler drops.
	ErasedKinds []string

	// TestFiles says how a runner tells files of tests from their helpers.
	TestFiles TestFiles
	// TestSupport is a file that is named like a test and is none.
	TestSupport string
	// InlineTests is set where ordinary source files hold tests.
	InlineTests bool
	// Family lists the policy's other languages that can test this one, and be tested by it.
	Family []string

	// StyleIsForced, if set, reports whether the language left no choice of a name's style in a file.
	StyleIsForced func(file, style string) bool
	// GenerateFolder and GenerateAll run the generators that comments name, in one folder and in all below.
	GenerateFolder, GenerateAll string
}

// Embed is a source's claim on files that are not code.
type Embed struct {
	// Pattern is a glob for files or their folders. It starts at the source's folder or, with "/", at its package's.
	Pattern string
	// SkipsHidden leaves out of a folder the names that start with "." or "_".
	SkipsHidden bool
	// AsDocs is set if the text only becomes documentation.
	AsDocs bool
}

// TestFiles is a way to tell a file of tests.
type TestFiles uint8

// The ways to tell one.
const (
	ByContent TestFiles = iota
	ByName
	ByNameAndContent
)

// OnlyDeclares reports whether a file describes code, and never runs.
func (l *Language) OnlyDeclares(file string) bool {
	return l.DeclarationSuffix != "" && strings.HasSuffix(file, l.DeclarationSuffix)
}
