package abi

// LocateRules are the weights of the ranking. cue/locate_schema.cue documents every field.
type LocateRules struct {
	Weights        LocateWeights `json:"weights"`
	Samples        int           `json:"samples"`
	StopWords      []string      `json:"stopWords"`
	Documents      []string      `json:"documents"`
	GeneratedMarks []string      `json:"generatedMarks"`
	TestMarks      []string      `json:"testMarks"`
	// Those that follow are the module's own where a request leaves them out.
	PlaceWeights PlaceWeights `json:"placeWeights,omitzero"`
	TestWeights  TestWeights  `json:"testWeights,omitzero"`
	Confidence   Confidence   `json:"confidence,omitzero"`
	PlainWords   []string     `json:"plainWords,omitempty"`
	// Commits is how many a host asks git for.
	Commits int `json:"commits,omitempty"`
}

// LocateWeights are the most points that each kind of evidence gives a file.
type LocateWeights struct {
	Words       int `json:"words"`
	Title       int `json:"title"`
	Identifiers int `json:"identifiers"`
	Pairs       int `json:"pairs"`
	Phrases     int `json:"phrases"`
	Symbols     int `json:"symbols"`
	Definitions int `json:"definitions"`
	FileName    int `json:"fileName"`
	Folders     int `json:"folders"`
	Paths       int `json:"paths"`
	Frames      int `json:"frames"`
	Tests       int `json:"tests"`
	Imports     int `json:"imports"`
	Size        int `json:"size"`
	Prose       int `json:"prose"`
	Passage     int `json:"passage"`
	History     int `json:"history"`
	Changes     int `json:"changes"`
	Functions   int `json:"functions"`
	WholeName   int `json:"wholeName"`
}

// PlaceWeights are the most points that each kind of evidence gives a function, or another part of a file.
type PlaceWeights struct {
	File        int `json:"file"`
	Words       int `json:"words"`
	Title       int `json:"title"`
	Identifiers int `json:"identifiers"`
	Pairs       int `json:"pairs"`
	Phrases     int `json:"phrases"`
	Name        int `json:"name"`
	Named       int `json:"named"`
	Owner       int `json:"owner"`
	Frame       int `json:"frame"`
	Length      int `json:"length"`
	Prose       int `json:"prose"`
	Variety     int `json:"variety"`
}

// TestWeights are the most points that each kind of evidence gives a file of tests.
type TestWeights struct {
	Words       int `json:"words"`
	Title       int `json:"title"`
	Identifiers int `json:"identifiers"`
	Pairs       int `json:"pairs"`
	Passage     int `json:"passage"`
	FileName    int `json:"fileName"`
	Folders     int `json:"folders"`
	Paths       int `json:"paths"`
	Subject     int `json:"subject"`
	Imports     int `json:"imports"`
	Together    int `json:"together"`
	History     int `json:"history"`
	Changes     int `json:"changes"`
	Size        int `json:"size"`
	Prose       int `json:"prose"`
	Separate    int `json:"separate"`
}

// Confidence holds the chances, in percent, that the first file is right: from High on, and below Low.
type Confidence struct {
	High int `json:"high"`
	Low  int `json:"low"`
}

// MostCommitFiles is the size above which a commit says little of any one file, so that a host leaves it out.
const MostCommitFiles = 20

// Commit is one of a repository's past changes.
type Commit struct {
	Message string `json:"message"`
	// Files start from the tree's root.
	Files []string `json:"files"`
}

// LocateRequest asks which files a text is about.
type LocateRequest struct {
	Tree
	Text string `json:"text" abi:"required"`
	// Limit is the most files to give; 0 means 10.
	Limit int `json:"limit,omitempty"`
	// Rules replaces the weights that the module was built with.
	Rules *LocateRules `json:"rules,omitempty"`
	// History holds the latest commits, the newest first, if the host knows any.
	History []Commit `json:"history,omitempty"`
}

// Located holds the files that a text is likely to be about, the best first.
type Located struct {
	Version int    `json:"version"`
	Files   []Hint `json:"files"`
	Pointers
	// Skipped are the files that were not read, so that only their paths count.
	Skipped []Skipped `json:"skipped,omitempty"`
	// Warnings name the keys of the request that the module does not know.
	Warnings []Warning `json:"warnings,omitempty"`
}

// The degrees of confidence.
const (
	HighConfidence   = "high"
	MediumConfidence = "medium"
	LowConfidence    = "low"
)

// Pointers lead further than to files. Each list has the best first.
type Pointers struct {
	Places []Place    `json:"places"`
	Tests  []TestHint `json:"tests"`
	// Confidence is that the first file is one to change.
	Confidence string `json:"confidence"`
	// Words are the request's most telling ones that the code has too. They are given where confidence is low.
	Words []string `json:"words,omitempty"`
}

// Place is a function, a method, a type or other code that a text is likely to be about.
type Place struct {
	Path string `json:"path"`
	// Symbol has the type around it before a dot. For code outside any definition, it is "(top level)".
	Symbol  string `json:"symbol"`
	Line    int    `json:"line"`
	EndLine int    `json:"endLine"`
	// Signature is the start of its definition, on one line.
	Signature string `json:"signature"`
	Why       string `json:"why"`
	// Weak is set if it lies in a file whose hint is weak.
	Weak bool `json:"weak,omitempty"`
}

// TestHint is a file in which a text's test is likely to belong, and the test there that is nearest to it.
type TestHint struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Name is empty if no test is known in the file.
	Name string `json:"name"`
	Why  string `json:"why"`
	// Weak is set if the evidence that this test is near is too slight to show to a reader.
	Weak bool `json:"weak,omitempty"`
}

// Queries ask, within a survey, which files each of several texts is about.
type Queries struct {
	Texts []string `json:"texts"`
	// Limit is the most files for each text; 0 means 10.
	Limit int `json:"limit"`
	// Rules without any weight stand for those that the module was built with.
	Rules   LocateRules `json:"rules"`
	History []Commit    `json:"history,omitempty"`
}

// Hint is a file that a text is likely to be about.
type Hint struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Why is a short phrase, with names in backticks.
	Why string `json:"why"`
	// Tests are the files that test it, the closest first.
	Tests []string `json:"tests"`
	// Score is relative to the best file's, which is 100.
	Score int `json:"score"`
	// Weak is set if the evidence is too slight to show to a reader.
	Weak bool `json:"weak,omitempty"`
}

// Likely keeps the hints that are not weak, and have at least the score.
func Likely(hints []Hint, score int) []Hint {
	likely := []Hint{}
	for _, hint := range hints {
		if !hint.Weak && hint.Score >= score {
			likely = append(likely, hint)
		}
	}
	return likely
}
