package abi

// ContextOptions ask a survey what is known of the likely files of its first text.
type ContextOptions struct {
	// Score is the least that a hint needs to count as likely.
	Score int        `json:"score"`
	Pages []NotePage `json:"pages"`
}

// NotePage is a page on which people may have written notes.
type NotePage struct {
	MentionPage
	// Module is the [Module.Page] of the module that it describes, if any.
	Module string `json:"module,omitempty"`
}

// Context is the answer to [ContextOptions].
type Context struct {
	// Notes are about the likely files, the closest first. ForeignNotes are the others on pages about other repositories.
	Notes        []PageNote `json:"notes"`
	ForeignNotes []PageNote `json:"foreignNotes"`
	Files        []Surface  `json:"files"`
}

// PageNote is a paragraph, a list's item or a table's row that a person wrote. Its text is plain, with names in backticks.
type PageNote struct {
	Page string `json:"page"`
	Line int    `json:"line"`
	// Heading is that of its section, unless it is the page's title.
	Heading string `json:"heading"`
	Text    string `json:"text"`
}

// Surface is what a file offers and what it takes.
type Surface struct {
	Path string `json:"path"`
	// Symbols are the names of its top-level definitions, and of the types that it gives methods.
	Symbols []string `json:"symbols"`
	Imports []Import `json:"imports"`
}

// Import is an import statement, with the names that its file takes through it.
type Import struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Path is as the file writes it.
	Path  string   `json:"path"`
	Names []string `json:"names"`
}

// UsageOptions ask a survey how a tree meets another repository.
type UsageOptions struct {
	// Packages asks for the imports that hold one of these names, whatever their punctuation and letter case.
	Packages []string `json:"packages"`
	// Symbols asks for the public definitions of these names.
	Symbols []string `json:"symbols"`
}

// Usage is the answer to [UsageOptions]. It leaves out tests and samples.
type Usage struct {
	Imports     []Import `json:"imports"`
	Definitions []Export `json:"definitions"`
}

// Export is a public definition, with the first sentence of its doc comment.
type Export struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
	Doc  string `json:"doc"`
}
