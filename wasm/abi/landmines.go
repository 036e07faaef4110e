package abi

// LandmineRules say what a trap is. cue/landmines_schema.cue documents every field.
type LandmineRules struct {
	// Cycles are the syntaxes in which an import cycle can fail at load time.
	Cycles []string `json:"cycles"`
	// HarmlessCycles are the patterns of the files through which a cycle does no harm.
	HarmlessCycles []string `json:"harmlessCycles,omitempty"`
	// Directives show the comments that hold a generator's command.
	Directives []Sign                  `json:"directives"`
	Rules      map[string]LandmineRule `json:"rules"`
}

// LandmineRule is a trap, and the signs that show it.
type LandmineRule struct {
	Row
	Category  string   `json:"category"`
	Title     string   `json:"title"`
	Severity  string   `json:"severity"`
	Text      string   `json:"text"`
	When      []Sign   `json:"when"`
	Needs     []Sign   `json:"needs,omitempty"`
	Unless    []Sign   `json:"unless,omitempty"`
	Touches   string   `json:"touches,omitempty"`
	Also      []string `json:"also,omitempty"`
	Scripts   []string `json:"scripts,omitempty"`
	Generated bool     `json:"generated,omitempty"`
	Fallback  bool     `json:"fallback,omitempty"`
}

// Landmine is a trap, with its evidence.
type Landmine struct {
	Category string `json:"category"`
	Title    string `json:"title"`
	// Severity is high or medium.
	Severity string `json:"severity"`
	// Text says, in plain sentences, what goes wrong and what to do; names are in backticks.
	Text string `json:"text"`
	// Evidence holds up to three "file" or "file:line".
	Evidence []string `json:"evidence"`
	// Touches are the files, and the folders, in which a change meets the trap; "." is everywhere.
	Touches []string `json:"touches"`
}
