package policy

// #DetectGates says which of the checks that CI runs on pull requests become gates.
#DetectGates: {
	// By the kind of command that a package gets.
	kinds: [string]: {
		#DetectRow

		// Names of scripts that are taken to make this check, whatever program they run.
		names: [...string]
		// Calls that make it, each with the dependency that supplies the tool, or "" if the toolchain does.
		tools: [string]: string
	}
	// The events of a workflow that checks pull requests, and the CI files that name none and check every change.
	events: [...string]
	everyChange: [...string]
	// Keys that make a job or a step conditional or optional, or give it a service.
	notKeys: [...string]
	// Patterns of values that rule out the job which holds them.
	notJobs: [...string]
	// The words that may come before a tool or a script's name.
	launchers: [...string]
	// Patterns of words that rule out a command, in any script that it reaches too.
	avoid: [...string]
}
