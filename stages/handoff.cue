package policy

// The brief, and the Initializer's seven phases. The files under .claude/ show the active intent's
// plan, so they are written again on every update of a record. The record is the master copy,
// so one that cannot be written costs a warning.
let planned = #"plan.session != """#
let page = {verb: "render", on: ["apply", "update"], needs: ["plan"], when: planned}
let view = {page, onFailure: "warn"}
let handoff = {verb: "check", on: ["apply"], when: planned}

views: true

steps: {
	work: {verb: "locate", needs: ["scan"], after: ["map", "topology"]}
	active: {verb: "resume", on: ["update"]}
	plan: {verb: "plan", on: ["apply", "update"], after: ["work", "record", "active", "planner"], commit: "plan"}
	brief: {
		verb: "render"
		needs: ["record", "work"]
		after: ["plan", "map-notes", "topology-notes", "proposal"]
		commit:   "plan"
		template: "brief"
		cap:      "brief"
	}
	"record-plan": page & {template: "plan"}
	"record-features": page & {template: "features"}

	profile: {verb: "render", needs: ["plan", "work"], when: planned, template: "profile", onFailure: "warn"}
	context: view & {template: "context"}
	"plan-view": view & {template: "plan"}
	features: view & {template: "features"}
	"state-machine": view & {template: "state-machine"}
	progress: view & {template: "progress"}
	checkpoint: view & {template: "checkpoint"}
	"context-summary": view & {template: "context-summary"}
	"next-actions": view & {template: "next-actions"}
	"group-checkpoints": view & {
		each:     "filter(plan.groups, .done)"
		template: "group-checkpoint"
	}

	"handoff-profile": handoff & {needs: ["profile"], reads: #"{{output "profile"}}"#, that: #"file.text contains "commands:""#, message: "the profile has no commands"}
	"handoff-context": handoff & {
		needs: ["context"]
		reads:   #"{{output "context"}}"#
		that:    #"file.text contains "execution_mode: two_agent""#
		message: "auto-context.yaml lacks execution_mode: two_agent"
	}
	"handoff-plan": handoff & {
		needs: ["plan-view"]
		reads:   #"{{output "plan-view"}}"#
		that:    #"all(plan.tasks, file.text contains .id)"#
		message: "the plan leaves out a task"
	}
	"handoff-features": handoff & {
		needs: ["features"]
		reads:   #"{{output "features"}}"#
		that:    #"all(plan.tasks, file.text contains "  - id: " + .id + "\n")"#
		message: "the feature list leaves out a task, or is not laid out as its readers expect"
	}
	"handoff-state": handoff & {
		needs: ["state-machine"]
		reads:   #"{{output "state-machine"}}"#
		that:    #"file.text contains "initializer_complete: true""#
		message: "the state machine lacks initializer_complete: true"
	}
	"handoff-checkpoint": handoff & {needs: ["checkpoint"], reads: #"{{output "checkpoint"}}"#, that: #"file.text contains "Key Decisions""#, message: "the first checkpoint has no Key Decisions"}
}
