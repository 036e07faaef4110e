package facts

import (
	"bytes"
	"encoding/json"

	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/work/request"
	"example.com/runner/wasm/abi"
)

// Work is what a request is about.
type Work struct {
	request.Kind
	// Side is the work type of the project as a whole, or empty if that is not known.
	Side  string `json:"side"`
	Title string `json:"title"`
	// Files are the likely files, the best first. Items are the entries of a list in the request.
	Files []abi.Hint `json:"files"`
	Items []Item     `json:"items"`
	abi.Pointers
	// Check runs the tests of the likely files, and Gates are the other commands of their package.
	Check testrun.Command   `json:"check"`
	Gates []testrun.Command `json:"gates"`
	// OtherStacks are those, besides the first file's, in which likely files lie.
	OtherStacks []OtherStack `json:"otherStacks"`
	// Setup is that of the packages in which those commands run.
	Setup abi.Setup `json:"-" fact:"setup"`
	// Rules are those of the policy that are likely to matter.
	Rules []LikelyRule `json:"rules"`
	// Landmines touch the likely files, and Pages are the pages of their modules.
	Landmines []abi.Landmine `json:"landmines"`
	Pages     []string       `json:"pages"`
	// Notes are what people wrote about the likely files, the closest first. MoreNotes are those beyond the policy's limit.
	Notes     []abi.PageNote `json:"notes"`
	MoreNotes []abi.PageNote `json:"-" fact:"moreNotes"`
	// Neighbors are those that a likely file imports, or that import one.
	Neighbors []NeighborUse `json:"neighbors"`
}

// NeighborUse is how the likely files meet a neighbouring repository, and what that one promises.
type NeighborUse struct {
	// Path is "../NAME". Purpose and Page are empty unless it has been scanned.
	Path    string `json:"path"`
	Purpose string `json:"purpose"`
	Page    string `json:"page"`
	// Imports lie in the likely files, and Definitions are what they take, by the paths within the neighbour.
	Imports     []Crossing   `json:"imports,omitempty"`
	Definitions []abi.Export `json:"definitions,omitempty"`
	// Importers lie in the neighbour, and reach a likely file.
	Importers []Crossing `json:"importers,omitempty"`
	// Contracts are the files that describe its API, and Notes what people wrote of it in the topology.
	Contracts []string       `json:"contracts,omitempty"`
	Notes     []abi.PageNote `json:"notes,omitempty"`
}

// Crossing is an import from one repository into another.
type Crossing struct {
	// Place is a "file:line", and From the package or the file that it imports.
	Place string   `json:"place"`
	From  string   `json:"from"`
	Names []string `json:"names,omitempty"`
}

// LikelyRule is a rule as the brief states it.
type LikelyRule struct {
	Name    string `json:"name"`
	Message string `json:"message"`
	Waiver  string `json:"waiver"`
}

// OtherStack is the best of the likely files in another ecosystem, and the commands that check it.
type OtherStack struct {
	File     string            `json:"file"`
	Commands []testrun.Command `json:"commands"`
}

// Item is one piece of the work.
type Item struct {
	Text  string     `json:"text"`
	Files []abi.Hint `json:"files"`
	// Tests are the files in which its test is likely to belong.
	Tests []abi.TestHint `json:"-" fact:"tests"`
}

// Whole returns the work as one piece.
func (w *Work) Whole() Item { return Item{Text: w.Title, Files: w.Files, Tests: w.Tests} }

// Origin says when and how a plan was made.
type Origin struct {
	// Session is the Initializer's id for it, auto-YYYYMMDD-HHMMSS, without the first word.
	Session string `json:"session"`
	Created string `json:"created"`
	// Template is the policy's plan that it was filled in from.
	Template string `json:"template"`
	// Model is set if a model chose the tasks.
	Model bool         `json:"model"`
	Title string       `json:"title"`
	Kind  request.Kind `json:"kind"`
	// Sources is the digest of the sources when it was made, if a task must change them.
	Sources string `json:"sources"`
}

// Plan is an intent's tasks, and how far they are.
type Plan struct {
	Origin
	Tasks  []Task  `json:"tasks"`
	Groups []Group `json:"groups"`
	// Current is the number of the first group that is not done, or of the last.
	Current int `json:"current"`
	// Done says that every task passes: none is skipped, and none is stale.
	Done bool `json:"done"`
	// Stale says that some task is. Steps see the evidence as it is stored, so for them none ever is.
	Stale bool `json:"stale"`
	// Updated is the time of the latest evidence.
	Updated string `json:"updated"`
	// Changes are what was done to the plan since it was made, the oldest first.
	Changes []Change `json:"changes,omitempty"`
}

// The actions of a change.
const (
	ActionAdd    = "add"
	ActionEdit   = "edit"
	ActionDrop   = "drop"
	ActionReplan = "replan"
)

// Change is one change to a plan.
type Change struct {
	At string `json:"at"`
	// Task is empty for a change to the plan as a whole.
	Task string `json:"task"`
	// Action is add, edit, drop or replan.
	Action string `json:"action"`
	// Detail is the title of a task that was added or dropped, or else what was changed, from what and to what.
	Detail string `json:"detail"`
	Reason string `json:"reason"`
}

// Claim says who is working on a task.
type Claim struct {
	// By is the name that the holder gave, and may be empty.
	By string `json:"by"`
	// Worktree is the folder in which it was claimed.
	Worktree string `json:"worktree"`
	At       string `json:"at"`
}

// PlannedTask is a task as it was planned.
type PlannedTask struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Size is S, M or L.
	Size string `json:"size"`
	// Edits says that it changes files: those in Files or, if that is empty, any.
	Edits   bool            `json:"edits"`
	Files   []string        `json:"files"`
	Needs   []string        `json:"needs"`
	Command testrun.Command `json:"command"`
	// RedFirst says that it must be seen failing before it can pass.
	RedFirst bool `json:"redFirst"`
	// MustChange says that it cannot pass on the sources that it was planned on.
	MustChange bool `json:"mustChange"`
	// Test is the user's choice of its tests: PATH, or PATH::NAME.
	Test string `json:"test,omitempty"`
	// ByHand lists what the user did to it: "add", "drop", or the name of a field that was set.
	ByHand []string `json:"byHand,omitempty"`
	// FirstTitle is the title that it was planned with, if the user has given it another.
	FirstTitle string `json:"firstTitle,omitempty"`
}

// The statuses of a task.
const (
	Failing = "failing"
	Passing = "passing"
	Skipped = "skipped"
)

// Task is a planned task with the status that its evidence gives it.
type Task struct {
	PlannedTask
	Group int `json:"group"`
	// Status is failing, passing or skipped.
	Status string `json:"status"`
	// Ready says that it is failing and in the current group.
	Ready bool `json:"ready"`
	// SeenRed says that a test of its own has run and failed.
	SeenRed bool `json:"seenRed"`
	// Note says what the task waits for, or why it was skipped.
	Note string `json:"note"`
	Runs int    `json:"runs"`
	// Sources is the digest of the sources at its latest run.
	Sources string `json:"sources"`
	// Stale says that it passed on other sources than today's.
	Stale bool `json:"stale"`
	// Evidence is that of its latest run, as it is stored. It is nil if there is none, or if the task is skipped.
	Evidence *verdict.Evidence `json:"-"`
	// Proof is the part of Evidence that is shown.
	Proof *Proof `json:"proof,omitempty" fact:"-"`
	// Tested and Outcome are those of its latest run too.
	Tested  string          `json:"-"`
	Outcome testrun.Outcome `json:"-"`
	// Claim is nil if nobody holds it. Steps never see one, since claims are no part of the record.
	Claim *Claim `json:"claim,omitempty" fact:"-"`
}

// MarshalJSON leaves out what only the stored plan and the templates have.
func (t Task) MarshalJSON() ([]byte, error) {
	type withoutMethods Task
	t.Test, t.ByHand, t.FirstTitle = "", nil, ""
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false) // the outer encoder decides
	err := encoder.Encode(withoutMethods(t))
	return data.Bytes(), err
}

// Group is tasks that can be done side by side: none needs another, and none shares a file.
type Group struct {
	Number int      `json:"number"`
	Tasks  []string `json:"tasks"`
	Done   bool     `json:"done"`
	// Finished is the time of its latest evidence.
	Finished string `json:"finished"`
}
