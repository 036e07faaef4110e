package runtime

import (
	"example.com/runner/runtime/internal/agent/proposal"
	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/commands/apply"
	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/files/neighbor"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/model/dispatch"
	"example.com/runner/runtime/internal/model/exchange"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/work/request"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

var (
	// ErrUsage is matched, with errors.Is, by every mistake in the arguments or the policy.
	ErrUsage = fault.ErrUsage
	// ErrNoIntent says that the work needs an active intent, and there is none.
	ErrNoIntent = workspace.ErrNoIntent
	// ErrNoPlan says that the active intent has no plan, as when it was opened with no request.
	ErrNoPlan = tasks.ErrNoPlan
	// ErrWaiting says that a run waits for approval of its estimate, or for a harness's replies. It comes with a result.
	ErrWaiting = job.ErrWaiting
)

// MaxRequestBytes is the longest request that is taken.
const MaxRequestBytes = request.MaxBytes

// Configuration of [New] and [Open].
//
//nolint:revive // each alias is documented where its type is declared
type (
	Options    = workspace.Options
	PolicyFile = workspace.PolicyFile
	Parent     = neighbor.Parent
	Sibling    = neighbor.Sibling
)

// Configuration of [Workspace.Apply].
//
//nolint:revive // each alias is documented where its type is declared
type (
	ApplyOptions = apply.Options
	MapOptions   = job.MapOptions
	ModelOptions = job.ModelOptions
	Dispatcher   = dispatch.Dispatcher
	ModelRequest = dispatch.Request
	ModelReply   = dispatch.Reply
	Estimate     = facts.Estimate
	Candidate    = facts.Candidate
	Approval     = job.Approval
)

// What [Workspace.Apply] returns. A Problem is an error, for a damaged record.
//
//nolint:revive // each alias is documented where its type is declared
type (
	Result      = job.Result
	Intent      = facts.Intent
	Scan        = abi.Scan
	Map         = abi.Map
	Work        = facts.Work
	Plan        = facts.Plan
	Task        = facts.Task
	PlannedTask = facts.PlannedTask
	Group       = facts.Group
	Command     = testrun.Command
	Topology    = facts.Topology
	Proposal    = proposal.Proposal
	ModelUse    = job.ModelUse
	OpenRequest = exchange.Open
	Step        = engine.Outcome
	Change      = store.Change
	Paths       = job.Paths
	Problem     = record.Problem
)

// The options and results of [Workspace.Verify], [Workspace.Baseline] and [Workspace.Prove].
//
//nolint:revive // each alias is documented where its type is declared
type (
	VerifyOptions   = prove.VerifyOptions
	BaselineOptions = prove.BaselineOptions
	ProveOptions    = prove.Options
	Run             = prove.Run
	Verified        = prove.Verified
	Verdict         = prove.Verdict
	Baseline        = prove.Baseline
	GateBaseline    = proof.Baseline
	Proved          = prove.Proved
	Judgement       = facts.Judgement
	ReviewEntry     = verdict.Entry
	Proof           = facts.Proof
	ProofTest       = facts.ProofTest
	VanishedTest    = facts.VanishedTest
	Finding         = facts.Finding
	Failure         = verdict.Failure
	Rewrite         = verdict.Rewrite
)
