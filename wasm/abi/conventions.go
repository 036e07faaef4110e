package abi

// ConventionRules say what is measured. cue/conventions_schema.cue documents every field.
type ConventionRules struct {
	Topics []string `json:"topics"`
	// Evidence is the fewest files, or names, that make a habit.
	Evidence int `json:"evidence"`
	// Generated shows the files that have no vote.
	Generated []Sign `json:"generated"`
	// Naming lists, by syntax, the kinds of name whose style the language leaves open.
	Naming map[string][]string       `json:"naming"`
	Rules  map[string]ConventionRule `json:"rules"`
	// UsualStyles gives, by syntax and kind of name, the style that goes without saying.
	UsualStyles map[string]map[string]string `json:"usualStyles,omitempty"`
}

// ConventionRule is a habit, and the signs that show it.
type ConventionRule struct {
	Row
	Topic         string   `json:"topic"`
	Text          string   `json:"text"`
	When          []Sign   `json:"when"`
	Share         int      `json:"share,omitempty"`
	Settings      []string `json:"settings,omitempty"`
	NeedsSettings bool     `json:"needsSettings,omitempty"`
}

// Sign selects places in a tree. All the fields that are set must hold; in a list, one entry is enough.
type Sign struct {
	Files     []string `json:"files,omitempty"`
	Config    []string `json:"config,omitempty"`
	Attribute string   `json:"attribute,omitempty"`
	Not       []string `json:"not,omitempty"`
	Tools     []string `json:"tools,omitempty"`
	Contains  []string `json:"contains,omitempty"`
	Key       string   `json:"key,omitempty"`
	Syntax    []string `json:"syntax,omitempty"`
	Code      []string `json:"code,omitempty"`
	Header    []string `json:"header,omitempty"`
	Comment   []string `json:"comment,omitempty"`
	Imports   []string `json:"imports,omitempty"`
	Named     []string `json:"named,omitempty"`
	NotNamed  []string `json:"notNamed,omitempty"`
	In        string   `json:"in,omitempty"`
}

// Topic is a section of the conventions, such as Naming. It has at least one.
type Topic struct {
	Name        string       `json:"name"`
	Conventions []Convention `json:"conventions"`
}

// Convention is a measured habit.
type Convention struct {
	// Text is one plain sentence; names are in backticks.
	Text string `json:"text"`
	// Example is a "file" or "file:line" that shows it.
	Example string `json:"example"`
	// Obvious is set if the name of the example's file says as much. The map leaves it out.
	Obvious bool `json:"obvious,omitempty"`
}
