package abi

// MergeRules say what a later run does with a section of the map.
type MergeRules struct {
	Structural MergeRule `json:"structural"`
	Verified   MergeRule `json:"verified"`
	New        MergeRule `json:"new"`
}

// MergeRule is the action for text that is present in, or absent from, the new scan.
type MergeRule struct {
	Present string `json:"present"`
	Absent  string `json:"absent,omitempty"`
}

// Cap bounds a generated file.
type Cap struct {
	Lines int `json:"lines"`
	Bytes int `json:"bytes"`
	// TargetPercent is the share of the cap that generated text aims for.
	TargetPercent int `json:"targetPercent"`
}

// MergeRequest asks for the new pages to be folded into the files that exist. It needs no tree.
type MergeRequest struct {
	Version int         `json:"version,omitempty"`
	Pages   []MergePage `json:"pages" abi:"required"`
	// Rules replace the rules that the module was built with. One left empty keeps its default.
	Rules *MergeRules `json:"rules,omitempty"`
	// Cap bounds each page. A figure left at zero sets no bound.
	Cap *Cap `json:"cap,omitempty"`
}

// MergePage is one file, as it is and as the new scan would write it.
type MergePage struct {
	// Old is the file's text; empty if there is no file.
	Old string `json:"old,omitempty"`
	// OldBytes stands in for Old when the file is not valid UTF-8, which a JSON string cannot carry.
	OldBytes []byte `json:"oldBytes,omitempty"`
	// Fresh is Markdown without tags: a "# Title" block, then "##" sections.
	// Empty means that the page is absent from the new scan.
	Fresh string `json:"fresh,omitempty"`
	// Partial says that the scan left some of the page's subject out, so nothing counts as absent.
	Partial bool `json:"partial,omitempty"`
}

// Merged is the reply to a [MergeRequest], with the pages in the same order.
type Merged struct {
	Version int          `json:"version"`
	Pages   []MergedPage `json:"pages"`
	// Warnings name the keys of the request that the module does not know.
	Warnings []Warning `json:"warnings,omitempty"`
}

// MergedPage is what one file is to become.
type MergedPage struct {
	// Text is empty if there is to be no file.
	Text string `json:"text"`
	// Bytes stands in for Text when that is not valid UTF-8.
	Bytes []byte `json:"bytes,omitempty"`
	// OldDigest and NewDigest identify the tagged text before and after. An OldDigest that is not
	// the last merge's NewDigest shows an edit by hand. It is empty if no such edit can be at risk.
	OldDigest string `json:"oldDigest"`
	NewDigest string `json:"newDigest"`
	// Carried says that Text holds tagged text which came from the old file and not from the scan.
	Carried bool `json:"carried,omitempty"`
	// StaleCut counts the rows and sections, absent from the new scan, that went to fit the cap.
	StaleCut int `json:"staleCut,omitempty"`
	// OverCap says that the text which must be kept is over the cap by itself.
	OverCap bool `json:"overCap,omitempty"`
}
