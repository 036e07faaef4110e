package abi

// MapRequest asks how a tree is laid out, and what to know before changing it.
type MapRequest struct {
	Tree
	// Only narrows the map to these folders.
	Only []string `json:"only,omitempty"`
	// Rules replaces the built-in rules for dividing the tree into modules.
	Rules *MapRules `json:"rules,omitempty"`
	// Conventions replaces the built-in habits that are looked for.
	Conventions *ConventionRules `json:"conventions,omitempty"`
	// Landmines replaces the built-in traps that are looked for.
	Landmines *LandmineRules `json:"landmines,omitempty"`
}

// CodeMap is the reply to a [MapRequest]. Its sentences are plain text, with names in backticks.
type CodeMap struct {
	Version int `json:"version"`
	// Name is what the root's manifest calls the project, and Purpose what the project says it is. Each is empty if not known.
	Name    string `json:"name"`
	Purpose string `json:"purpose"`
	// Modules are sorted by path.
	Modules []CodeMapModule `json:"modules"`
	// Dependencies are the imports between the modules, by their paths.
	Dependencies []Edge `json:"dependencies"`
	// Unresolved counts the imports that name the tree's own code and lead to no file.
	Unresolved int `json:"unresolved"`
	// EntryPoints are the files at which a program starts, the main one first and side tools last.
	EntryPoints []string   `json:"entryPoints"`
	Conventions []Topic    `json:"conventions"`
	Landmines   []Landmine `json:"landmines"`
	// Unmapped is what the map leaves out, and why.
	Unmapped []Unmapped `json:"unmapped"`
	// Warnings name the keys of the request that the module does not know.
	Warnings []Warning `json:"warnings,omitempty"`
}

// CodeMapModule is a part of the code that a maintainer would name.
type CodeMapModule struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Kind is code, tests or samples.
	Kind string `json:"kind"`
	// Files counts its source files.
	Files int `json:"files"`
	// Responsibility says what it is for, and is empty if that is not known. If it is a quotation, Source names the file.
	Responsibility string `json:"responsibility"`
	Source         string `json:"source,omitempty"`
	// Components are its most used symbols.
	Components []Component `json:"components"`
}
