package policy

brief: {files: 5, score: 35, taskFiles: 3, taskScore: 70, taskTests: 2, tests: 3, items: 30, landmines: 4, notes: 6}

// The checks of a project's CI that read documents too.
let textGates = {
	"suite-format": {title: "The format is as CI wants it", needs: ["change"], check: ["format"]}
	"suite-spelling": {title: "The spelling check finds nothing", needs: ["change"], check: ["spelling"]}
}

// The gates that follow the work itself.
let gates = textGates & {
	"suite-generated": {title: "Generated files are current", needs: ["change"], check: ["generated"]}
	"suite-types-second": {title: "The second type checker finds nothing", needs: ["change"], check: ["types"]}
	suite: {title: "The whole test suite passes", needs: ["change"], check: ["test"]}
	"suite-lint": {title: "The linter finds nothing", needs: ["change"], check: ["lint"]}
	"suite-types": {title: "The types check", needs: ["change"], check: ["typecheck"]}
}

// The condition of a plan that is only for the scopes that name it.
let onlyByName = "false"

plans: {
	words: {
		order: 10
		when:  "work.prose"
		tasks: textGates & {change: {title: "{{.item}}", edits: true, mustChange: true, check: ["lint"], fallback: "git diff --check"}}
	}
	fix: {
		order: 20
		when:  onlyByName
		tasks: gates & {change: {title: "Show with a failing test, then fix: {{.item}}", size: "M", edits: true, redFirst: true, check: ["focus"]}}
	}
	research: {
		order: 30
		when:  #"work.type == "RESEARCH""#
		tasks: change: {title: "Find out, and write the answer down: {{.item}}", size: "M", edits: true, mustChange: true, fallback: "git diff --check"}
	}
	rework: {
		order: 40
		when:  onlyByName
		tasks: gates & {change: {title: "With the tests kept green: {{.item}}", size: "M", edits: true, mustChange: true, check: ["focus", "build", "lint"]}}
	}
	build: {
		order:   100
		newCode: true
		tasks: gates & {change: {title: "Write a failing test, then build: {{.item}}", size: "M", edits: true, redFirst: true, check: ["focus"]}}
	}
}
