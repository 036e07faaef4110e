package abi

// MapRules say how a tree is divided. cue/map_schema.cue documents every field.
type MapRules struct {
	// SmallRepository is the number of source files below which the tree is one partition.
	SmallRepository int `json:"smallRepository"`
	// LargePartition is the number of source files from which a top folder is split, once.
	LargePartition int `json:"largePartition"`
	// ManyPartitions is the number of partitions from which the user is told to narrow the map.
	ManyPartitions int `json:"manyPartitions"`
	// ModuleFiles is the fewest source files that make a module.
	ModuleFiles int `json:"moduleFiles"`
	// SplitFiles is the number of source files from which a module is divided by its folders.
	SplitFiles int `json:"splitFiles"`
	// Modules is the number of modules at which the dividing stops.
	Modules int `json:"modules"`
	// SplitShare is the percentage of the code that one of several packages must hold to be divided.
	SplitShare int `json:"splitShare"`
	// Rows is the most modules in the overview, and Pages the most that get a page of their own.
	Rows  int `json:"rows"`
	Pages int `json:"pages"`
	// Components is the most key components on a page.
	Components int `json:"components"`
	// Edges is the most dependencies that are drawn. With more, none is.
	Edges int `json:"edges"`
	// Wrappers are folder names that hold code without naming it.
	Wrappers []string `json:"wrappers"`
	// Attached are the names of folders that stay with the module around them.
	Attached []string `json:"attached"`
	// EntryFiles are the patterns of files whose doc comment describes their whole folder.
	EntryFiles []string `json:"entryFiles"`
	// Unlisted are the top folders that the map does not mention.
	Unlisted []string `json:"unlisted"`
	// Decisions are the patterns of files that record architectural decisions.
	Decisions []string `json:"decisions"`
	// Unnamed are the patterns of names that do not tell one file or folder from the next.
	Unnamed []string `json:"unnamed,omitempty"`
	// Holdings are the kinds of thing that a module can plainly hold.
	Holdings map[string]Holding `json:"holdings,omitempty"`
	// Starts show where a framework starts a program.
	Starts map[string]Start `json:"starts,omitempty"`
	// SideFolders are the patterns of the names of folders that hold tools for the project's developers.
	SideFolders []string `json:"sideFolders,omitempty"`
	// ProgramNames are the patterns of the names that a product's main file, or with a last "/" its folder, usually has.
	ProgramNames []string `json:"programNames,omitempty"`
	// Praise are the words that are dropped from the start of a project's description.
	Praise []string `json:"praise,omitempty"`
	// Cautions are the words by which a comment states a rule.
	Cautions []string `json:"cautions,omitempty"`
	// PlainWords add nothing to a description.
	PlainWords []string `json:"plainWords,omitempty"`
	// Guides are the patterns of documents that may say what a folder is for.
	Guides []string `json:"guides,omitempty"`
	// PlainBases are the patterns of the base types that every project has.
	PlainBases []string `json:"plainBases,omitempty"`
}

// Start is a way in which a framework starts a program, and the signs that show it.
type Start struct {
	Row
	When []Sign `json:"when"`
}

// Holding is a kind of thing, such as routes, and the signs that show one.
type Holding struct {
	Row
	One  string `json:"one"`
	Many string `json:"many"`
	When []Sign `json:"when"`
	// Located things are given by their files and not by name, since a name may lack a prefix that is added elsewhere.
	Located bool `json:"located,omitempty"`
	// UsualIn are the names of the folders and files in which a reader expects such things.
	UsualIn []string `json:"usualIn,omitempty"`
	// Minor things are not mentioned.
	Minor bool `json:"minor,omitempty"`
}

// The kinds of module.
const (
	CodeModule   = "code"
	TestModule   = "tests"
	SampleModule = "samples"
)

// MapOptions ask a survey for the facts of the map's pages.
type MapOptions struct {
	Rules       MapRules        `json:"rules"`
	Conventions ConventionRules `json:"conventions"`
	Landmines   LandmineRules   `json:"landmines"`
	// Only narrows the map to these folders.
	Only []string `json:"only,omitempty"`
	// Pages names the module pages that exist. Their modules keep them, however they rank today.
	Pages []string `json:"pages,omitempty"`
	// Sources asks for [Report.Sources].
	Sources bool `json:"sources,omitempty"`
}

// Map is the partitions' reports, folded together. Text is plain, with names in backticks.
type Map struct {
	// Name is what the root's manifest calls the project, if it says.
	Name    string   `json:"name"`
	Purpose string   `json:"purpose"`
	Only    []string `json:"only"`
	// Sources counts the source files of the tree, and Mapped those that lie in a module.
	Sources int `json:"sources"`
	Mapped  int `json:"mapped"`
	// Languages are those of the mapped files, the commonest first, and Lines is about their length.
	Languages []Language `json:"languages"`
	Lines     int        `json:"lines"`
	Reports   []Report   `json:"reports"`
	// CodeModules counts the modules, those of tests aside.
	CodeModules int `json:"codeModules"`
	// Modules get a row each, the weightiest first. Others share one.
	Modules []Module      `json:"modules"`
	Others  []OtherModule `json:"others"`
	// Dependencies are the Links between the modules' code. They are left out if there are more than [MapRules.Edges].
	Dependencies []Dependencies `json:"dependencies"`
	Links        int            `json:"links"`
	Unresolved   int            `json:"unresolved"`
	// Packages are those whose commands the map gives.
	Packages []Package `json:"packages"`
	// EntryPoints start with the main program. Those after the first MainPrograms are side tools.
	EntryPoints  []string `json:"entryPoints"`
	MainPrograms int      `json:"mainPrograms"`
	// Frameworks are the scan's, with their versions.
	Frameworks []FrameworkUse `json:"frameworks"`
	Decisions  []Decision     `json:"decisions"`
	Unmapped   []Unmapped     `json:"unmapped"`
	Topics     []Topic        `json:"topics"`
	Landmines  []Landmine     `json:"landmines"`
}

// FrameworkUse is a framework, and the version that the manifest line at Evidence asks for. Both may be unknown.
type FrameworkUse struct {
	Name     string `json:"name"`
	Version  string `json:"version"`
	Evidence string `json:"evidence"`
}

// Report is what was found in one partition.
type Report struct {
	// Partition is a folder, less the partitions inside it.
	Partition string `json:"partition"`
	// Files counts its source files. With none, it holds documentation, configuration or assets.
	Files int `json:"files"`
	// Modules are the paths of the modules that its files lie in.
	Modules     []string `json:"modules"`
	EntryPoints []string `json:"entryPoints"`
	// Unscanned is what the report does not cover. With any, the report is partial.
	Unscanned []Skipped `json:"unscanned"`
	// Sources are its README and its files, those that say most first.
	Sources []Source `json:"sources,omitempty"`
}

// Source is a file that a prompt may quote.
type Source struct {
	Path string `json:"path"`
	// Line is that of its most used symbol.
	Line    int      `json:"line"`
	Symbols []string `json:"symbols"`
	Test    bool     `json:"-"`
	Weight  int      `json:"-"`
}

// Module is a unit that a maintainer would name.
type Module struct {
	Name string `json:"name"`
	Path string `json:"path"`
	Kind string `json:"kind"`
	// Page names its own page, without ".md"; it is empty if it has none.
	Page  string `json:"page"`
	Files int    `json:"files"`
	// Lines is about the length of its code.
	Lines int `json:"lines"`
	// Responsibility is quoted from the file Source or, with none, states what its file names do not show. It may be empty.
	Responsibility string `json:"responsibility"`
	Source         string `json:"source"`
	// Boundary is empty if there is nothing to say.
	Boundary string `json:"boundary"`
	// Unread names the languages in it whose imports are not read.
	Unread     []string    `json:"unread"`
	Components []Component `json:"components"`
	// DependsOn and DependedOnBy name modules, the heaviest link first. Tests do not count.
	DependsOn    []string `json:"dependsOn"`
	DependedOnBy []string `json:"dependedOnBy"`
	// Tests counts the test files that lie in it or import it, and TestFolders says where most are.
	Tests       int      `json:"tests"`
	TestFolders []string `json:"testFolders"`
	// Gotchas are the landmines that lie in it. Their Touches are those within the module.
	Gotchas []Landmine `json:"gotchas"`
}

// ModuleLink is another module, and the symbols that are most used between the two.
type ModuleLink struct {
	Module string   `json:"module"`
	Names  []string `json:"names"`
}

// OtherModule is a module that is too small for a row of its own.
type OtherModule struct {
	Name  string `json:"name"`
	Path  string `json:"path"`
	Files int    `json:"files"`
}

// Component is a public symbol, or a file that is one thing.
type Component struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	File string `json:"file"`
	Line int    `json:"line"`
	Doc  string `json:"doc"`
	// Parameters are a function's, in their brackets, and Base is the type that a class extends.
	Parameters string `json:"parameters"`
	Base       string `json:"base"`
	// Users counts the other files that use it, tests aside.
	Users int `json:"users"`
	// Notable is set if it is widely used, and its comment says more than its name. A page shows only these.
	Notable bool `json:"notable"`
}

// Dependencies are the modules that one module imports, by name.
type Dependencies struct {
	From string   `json:"from"`
	To   []string `json:"to"`
	// Links are the same modules, each with what is most used of it.
	Links []ModuleLink `json:"links"`
}

// Decision is a document that records how or why the code is laid out.
type Decision struct {
	Path  string `json:"path"`
	Title string `json:"title"`
}

// Unmapped is what the map leaves out for one reason.
type Unmapped struct {
	Reason string   `json:"reason"`
	Paths  []string `json:"paths"`
}
