package abi

// The two project types.
const (
	Greenfield = "greenfield"
	Brownfield = "brownfield"
)

// ScanRequest asks what a tree is made of.
type ScanRequest struct {
	Tree
	// Files asks for [Scan.Files].
	Files bool `json:"files,omitempty"`
}

// Scan says what a tree is made of. Paths are relative and use "/". Lists are never null.
type Scan struct {
	Version     int    `json:"version"`
	ProjectType string `json:"projectType"`
	// Languages are the primary language, and then those with a fair share, most files first.
	Languages  []Language `json:"languages"`
	Frameworks []string   `json:"frameworks"`
	// BuildSystem reads like "go modules (go.mod)"; it is "Unknown" when there is none.
	BuildSystem string `json:"buildSystem"`
	// NestedRoots are the folders that hold the code when the root itself has none.
	NestedRoots []string    `json:"nestedRoots"`
	Submodules  []Submodule `json:"submodules"`
	// Repos are the root's direct child folders that are git checkouts, submodules aside.
	Repos    []string  `json:"repos"`
	Skipped  []Skipped `json:"skipped"`
	Warnings []Warning `json:"warnings"`
	// Packages starts with the package that stands for the whole project.
	Packages []Package `json:"packages"`
	// Setup is nil if nothing is known of it.
	Setup *Setup `json:"setup,omitempty"`
	// Files is every file that git's ignore rules leave, if the request asked for it.
	Files []string `json:"files,omitempty"`
}

// Language is a language and the number of files written in it.
type Language struct {
	Name  string `json:"name"`
	Files int    `json:"files"`
}

// Submodule is an entry of the root's .gitmodules.
type Submodule struct {
	Path        string `json:"path"`
	Initialized bool   `json:"initialized"`
}

// Skipped is a path that was not read, and why.
type Skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Warning is a fault that did not stop the work. One in the request has no path.
type Warning struct {
	Path    string `json:"path"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

// Package is a folder with a manifest. A folder with two ecosystems is two packages.
type Package struct {
	Path string `json:"path"`
	// Name is what the manifest calls the package, if it says.
	Name        string     `json:"name,omitempty"`
	Ecosystem   string     `json:"ecosystem"`
	Manifest    string     `json:"manifest"`
	BuildSystem string     `json:"buildSystem"`
	Languages   []Language `json:"languages"`
	Frameworks  []string   `json:"frameworks"`
	// Traits are further facts by name, such as "runner", "database", "orm" and "schema".
	Traits map[string]string `json:"traits"`
	// Exec runs a program that the package depends on ("pnpm exec"), or is the build tool ("./gradlew").
	Exec string `json:"exec,omitempty"`
	// Commands is keyed by kind: test, lint, typecheck, build or dev.
	Commands map[string]Command `json:"commands"`
}

// Command is a shell command that the repository supports.
type Command struct {
	Run string `json:"run"`
	// Dir is the folder to run it in, where that is not the package's own.
	Dir string `json:"dir,omitempty"`
	// Evidence is the "file:line" that shows the command to be right.
	Evidence string `json:"evidence"`
	// Steps are the simple commands behind a test command that calls a script or target. They come in
	// the order in which they run, and are for recognising what it does, not for running.
	Steps []string `json:"steps,omitempty"`
	// Forward is Run in the form that hands further arguments to the last step, if there is one.
	Forward string `json:"forward,omitempty"`
	// Basis says how the command is known: [RunByCI], [Declared] or [Inferred].
	Basis string `json:"basis,omitempty"`
	// FromCI marks a check that is a gate only because CI runs it on pull requests.
	FromCI bool `json:"fromCI,omitempty"`
}

// How a [Command] is known.
const (
	RunByCI = "ci"
	// Declared means that a script, an instruction file or the policy names it.
	Declared = "declared"
	// Inferred means that it is the usual command of a tool that the package has.
	Inferred = "inferred"
)
