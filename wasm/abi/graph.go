package abi

// The two levels of a graph.
const (
	FileLevel   = "file"
	ModuleLevel = "module"
)

// GraphRequest asks what imports what.
type GraphRequest struct {
	Tree
	// Level is [FileLevel], which is the default, or [ModuleLevel].
	Level string `json:"level,omitempty"`
	// Path keeps only the edges that start or end in this file or folder.
	Path string `json:"path,omitempty"`
	// Map replaces the rules for dividing the tree into modules that the module was built with.
	Map *MapRules `json:"map,omitempty"`
}

// Graph holds the imports within a tree.
type Graph struct {
	Version int `json:"version"`
	// Edges are sorted, and no pair occurs twice.
	Edges []Edge `json:"edges"`
	// Unresolved counts the imports, in the whole tree, that name its own code and lead to no file.
	Unresolved int `json:"unresolved"`
	// Around is what the request's path stands for: itself or, between modules, the module that it lies in.
	Around string `json:"around,omitempty"`
	// Unread are the languages whose imports are not read, among the files that the request's path covers.
	Unread []Language `json:"unread,omitempty"`
	// Skipped are the files that were not read, so that their imports are missing.
	Skipped []Skipped `json:"skipped,omitempty"`
	// Warnings name the keys of the request that the module does not know.
	Warnings []Warning `json:"warnings,omitempty"`
}

// Edge is an import between two files, or two modules named by their paths. Where a language
// imports packages, To is a folder.
type Edge struct {
	From string `json:"from"`
	To   string `json:"to"`
}
