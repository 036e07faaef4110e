package facts

// Estimate is what a run is about to do beyond reading the workspace.
type Estimate struct {
	// Folders are the partitions that hold source files.
	Folders []string `json:"folders"`
	// Siblings is empty if there is nothing to decide about them.
	Siblings []Candidate `json:"siblings"`
	// ModelCalls is about how many calls would be made, retries aside. PromptTokens is a guess at
	// the prompts of those that can be made at once.
	ModelCalls   int `json:"modelCalls"`
	PromptTokens int `json:"promptTokens"`
}

// Candidate is a folder beside the workspace that could be scanned.
type Candidate struct {
	Name string `json:"name"`
	// Evidence is the "file:line" that names it, or empty.
	Evidence string `json:"evidence"`
}

// Consent is the user's word on neighbours. No policy can give it.
type Consent struct {
	// Scan names the siblings to scan. Offered are those that a manifest named when it was given.
	Scan    []string `json:"scan"`
	Offered []string `json:"offered"`
}
