// Package policy evaluates the built-in policy and the user's CUE into plain structs.
// It is the only package that imports CUE.
package policy

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/agent/proposal"
	"example.com/runner/runtime/internal/files/neighbor"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/findings"
	"example.com/runner/runtime/internal/proof/replay"
	"example.com/runner/runtime/internal/proof/secret"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/work/request"
	"example.com/runner/wasm/abi"
)

// Phases are the lifecycle's phases in order. They are part of the record's format.
var Phases = []string{"initialization", "ideation", "inception", "construction", "operation"}

// Levels are the values of a depth or a test strategy.
var Levels = []string{"Minimal", "Standard", "Comprehensive"}

// Policy mirrors #Policy in cue/schema.cue, which documents the fields.
type Policy struct {
	DefaultScope string             `json:"defaultScope"`
	Scopes       map[string]Scope   `json:"scopes"`
	Stages       map[string]Stage   `json:"stages"`
	Artifacts    map[string]string  `json:"artifacts"`
	Steps        map[string]Step    `json:"steps"`
	Commits      []string           `json:"commits"`
	Views        bool               `json:"views"`
	Share        Share              `json:"share"`
	Records      Records            `json:"records"`
	Templates    map[string]string  `json:"templates"`
	Caps         map[string]abi.Cap `json:"caps"`
	Merge        abi.MergeRules     `json:"merge"`
	Label        Label              `json:"label"`
	Limits       abi.Limits         `json:"limits"`
	Detect       abi.Detect         `json:"detect"`

	Map         abi.MapRules        `json:"map"`
	Conventions abi.ConventionRules `json:"conventions"`
	Landmines   abi.LandmineRules   `json:"landmines"`

	Findings findings.Rules `json:"findings"`
	Secrets  secret.Rules   `json:"secrets"`

	Model   Model             `json:"model"`
	Replies map[string]string `json:"replies"`

	Topology neighbor.Rules   `json:"topology"`
	Proposal proposal.Rules   `json:"proposal"`
	Mentions abi.MentionRules `json:"mentions"`

	Brief    Brief                 `json:"brief"`
	Plans    map[string]Plan       `json:"plans"`
	Locate   abi.LocateRules       `json:"locate"`
	Affected abi.AffectedRules     `json:"affected"`
	Work     request.Rules         `json:"work"`
	Testing  testrun.Rules         `json:"testing"`
	Proof    proof.Rules           `json:"proof"`
	Strength verdict.StrengthRules `json:"strength"`
	Replay   replay.Rules          `json:"replay"`
	Rules    map[string]Rule       `json:"rules"`

	Teams map[string]Team `json:"teams,omitempty"`
	// AppliedTeams are the teams whose files are part of this policy.
	AppliedTeams []string `json:"-"`
	// Extended are the repository's files that some policy file extends.
	Extended []string `json:"-"`

	// Watch, if set, hears of each evaluation of the user's expressions and templates.
	Watch func(place string) (done func()) `json:"-"`

	// Warnings are what loads and is unlikely to be meant. Each starts at the user's file and line.
	Warnings []string `json:"-"`

	origins origins
}

// Scope is a way through the lifecycle.
type Scope struct {
	Enabled      bool     `json:"enabled"`
	About        string   `json:"about"`
	Depth        string   `json:"depth"`
	Plan         string   `json:"plan"`
	TestStrategy string   `json:"testStrategy"`
	Stages       []string `json:"stages"`
	Add          []string `json:"add"`
	Drop         []string `json:"drop"`
	Keywords     []string `json:"keywords"`
	ExistingCode bool     `json:"existingCode"`
	GuardPolicy  string   `json:"guardPolicy"`
	Ceremony     Ceremony `json:"ceremony"`
}

// Ceremony holds the switches that a record carries for AI-DLC.
type Ceremony struct {
	Sensors             bool `json:"sensors"`
	Learnings           bool `json:"learnings"`
	SummaryConfirmation bool `json:"summaryConfirmation"`
	PlanApproval        bool `json:"planApproval"`
	Collaborators       bool `json:"collaborators"`
}

// Stage is one stage of the lifecycle.
type Stage struct {
	Slug              string   `json:"-"`
	Enabled           bool     `json:"enabled"`
	Number            string   `json:"number"`
	Phase             string   `json:"phase"`
	Name              string   `json:"name"`
	Agent             string   `json:"agent"`
	When              string   `json:"when"`
	SkipNote          string   `json:"skipNote"`
	Purpose           string   `json:"purpose"`
	DoneWhen          string   `json:"doneWhen"`
	Skippable         bool     `json:"skippable"`
	Shared            bool     `json:"shared"`
	PerUnit           bool     `json:"perUnit"`
	Reads             []string `json:"reads"`
	MayRead           []string `json:"mayRead"`
	ReadsIfBrownfield []string `json:"readsIfBrownfield"`
	Produces          []string `json:"produces"`
	MayProduce        []string `json:"mayProduce"`
}

// Model mirrors #Model.
type Model struct {
	Jobs    int      `json:"jobs"`
	Calls   int      `json:"calls"`
	Tokens  int      `json:"tokens"`
	Seconds int      `json:"seconds"`
	Batch   int      `json:"batch"`
	Never   []string `json:"never"`
	// Effort and ThinkingTokens are for a model that thinks before it replies.
	Effort         string `json:"effort"`
	ThinkingTokens int    `json:"thinkingTokens"`
}

// Label says how a record is named after its request.
type Label struct {
	Words  int               `json:"words"`
	Filler map[string]string `json:"filler"`
}

// Cap returns the named cap with its bytes filled in.
func (p *Policy) Cap(name string) abi.Cap {
	const bytesPerLine = 160
	limit := p.Caps[name]
	limit.Bytes = cmp.Or(limit.Bytes, limit.Lines*bytesPerLine)
	return limit
}

// ScopeNames lists the scopes that can be chosen.
func (p *Policy) ScopeNames() []string {
	return slices.DeleteFunc(names(p.Scopes), func(name string) bool { return !p.Scopes[name].Enabled })
}

// Stage returns a stage by its slug. One that the policy does not know has only a slug and a name.
func (p *Policy) Stage(slug string) Stage {
	stage := p.Stages[slug]
	stage.Slug, stage.Name = slug, cmp.Or(stage.Name, slug)
	return stage
}

// Requires says that work cannot be completed until the stage is approved. That is so if the user made it
// unskippable. It is also so if the policy lacks it, since the file that defines it may not have been given.
func (p *Policy) Requires(slug string) bool {
	stage, known := p.Stages[slug]
	_, builtin := Builtin().Stages[slug]
	byUser := !builtin || p.IsSet("stages", slug, "skippable")
	return !known || byUser && stage.Enabled && !stage.Skippable
}

// Lifecycle lists every stage in the order in which they run.
func (p *Policy) Lifecycle() []Stage {
	var stages []Stage
	for _, slug := range names(p.Stages) {
		stages = append(stages, p.Stage(slug))
	}
	slices.SortStableFunc(stages, func(a, b Stage) int { return slices.Compare(numberParts(a), numberParts(b)) })
	return stages
}

func numberParts(stage Stage) []int {
	var parts []int
	for part := range strings.SplitSeq(stage.Number, ".") {
		n, _ := strconv.Atoi(part) // the schema allows only digits
		parts = append(parts, n)
	}
	return parts
}

// Runs says whether the scope has the stage, before the stage's own condition is asked.
func (s Scope) Runs(stage Stage) bool {
	if stage.Phase == Phases[0] {
		return true
	}
	listed := slices.Contains(s.Stages, stage.Slug) || slices.Contains(s.Add, stage.Slug)
	return listed && stage.Enabled && !slices.Contains(s.Drop, stage.Slug)
}

func names[V any](table map[string]V) []string { return slices.Sorted(maps.Keys(table)) }
