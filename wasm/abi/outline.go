package abi

// OutlineRequest asks what some files define and test. No other file is opened, and no ignore rule applies.
type OutlineRequest struct {
	Tree
	Paths []string `json:"paths" abi:"required"`
	// Calls asks for [FileOutline.Calls].
	Calls bool `json:"calls,omitempty"`
	// Code asks for [FileOutline.Code], [FileOutline.Docs] and [FileOutline.Dependencies].
	Code bool `json:"code,omitempty"`
}

// Outline has a file for each path of the request, in the same order.
type Outline struct {
	Version int           `json:"version"`
	Files   []FileOutline `json:"files"`
	// Warnings name the keys of the request that the module does not know.
	Warnings []Warning `json:"warnings,omitempty"`
}

// FileOutline is what one file holds. Its lists are in the order of the text.
type FileOutline struct {
	Path     string `json:"path"`
	Language string `json:"language,omitempty"`
	// TestFile goes by the path: it is set for tests, and for the helpers and data in their folders.
	TestFile bool `json:"testFile"`
	// Unread says why the contents are not known. Definitions and Tests are null then, and only then.
	Unread string `json:"unread,omitempty"`
	// Package is the declared package or namespace, with its parts joined by ".".
	Package     string       `json:"package,omitempty"`
	Definitions []Definition `json:"definitions" abi:"nullable"`
	Tests       []Test       `json:"tests" abi:"nullable"`
	// TestOnly are the outermost items that are compiled for tests alone, as under #[cfg(test)].
	TestOnly []Lines `json:"testOnly,omitempty"`
	Calls    []Call  `json:"calls,omitempty"`
	// Code has each line's tokens, without comments and with even spacing. A comment that is a directive stays.
	// Two versions of a file differ only in comments and white space if their joined lines are equal.
	// It is nil for a file that was not read, and empty for an empty one.
	Code []string `json:"code,omitzero"`
	// Docs is the documentation that can run, or be read at run time. Code leaves it out.
	Docs []Lines `json:"docs,omitempty"`
	// Manifest is the format of a file that declares dependencies, such as "cargo". Unread does not speak of these.
	Manifest string `json:"manifest,omitempty"`
	// Dependencies are a manifest's direct ones, of every group, sorted by name and version.
	// It is nil if the manifest is broken or could not be read, and empty if it has none.
	Dependencies []Dependency `json:"dependencies,omitzero"`
}

// Dependency is a package that a manifest names. One that is named with several versions has an entry for each.
type Dependency struct {
	Name string `json:"name"`
	// Version is the constraint as written, or "" if there is none.
	Version string `json:"version,omitempty"`
}

// Lines count from 1 and include both ends. Decorators, annotations and attributes lie within them.
type Lines struct {
	First int `json:"firstLine"`
	Last  int `json:"lastLine"`
}

// Definition is a type, a function, a member or a value that lies outside any function.
type Definition struct {
	Name string `json:"name"`
	// Owners are the namespaces, modules and types around it, outermost first.
	Owners []string `json:"owners,omitempty"`
	// Kind is the language's word for it, such as class, struct, function, method or constant.
	Kind string `json:"kind"`
	Lines
}

// Test is one test as it is written. A runner may report several cases of it.
type Test struct {
	// Name is what the runner reports, less the suites and any case's parameters.
	Name string `json:"name"`
	// Suites are the classes, describe blocks or inline modules around it, outermost first.
	Suites []string `json:"suites,omitempty"`
	// Dynamic is set if the name, or a suite's, is only known when the tests run. It is then given as written.
	Dynamic bool `json:"dynamic,omitempty"`
	Lines
}

// Call is a name that the code calls, or selects with a dot.
type Call struct {
	Name string `json:"name"`
	Line int    `json:"line"`
}
