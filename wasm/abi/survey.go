package abi

// SurveyRequest asks for a scan and for further answers at once, so that each file is read once.
type SurveyRequest struct {
	Tree
	Map     *MapOptions `json:"map,omitempty"`
	Locate  *Queries    `json:"locate,omitempty"`
	Outlook bool        `json:"outlook,omitempty"`
	// Files asks for [Scan.Files].
	Files bool `json:"files,omitempty"`
	// Context needs Locate.
	Context *ContextOptions `json:"context,omitempty"`
	Usage   *UsageOptions   `json:"usage,omitempty"`
}

// Survey holds a scan, and what else was asked for.
type Survey struct {
	Version int  `json:"version"`
	Scan    Scan `json:"scan"`
	Map     *Map `json:"map,omitempty"`
	// Located holds the likely files of each text, the best first.
	Located [][]Hint `json:"located,omitempty"`
	// Pointers runs parallel to Located.
	Pointers []Pointers `json:"pointers,omitempty"`
	Outlook  *Outlook   `json:"outlook,omitempty"`
	Context  *Context   `json:"context,omitempty"`
	Usage    *Usage     `json:"usage,omitempty"`
}
