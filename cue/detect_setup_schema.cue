package policy

// #DetectSetup says how to find what `runner setup` runs and names. Whatever stands here, it runs no
// command that docs/setup.md rules out. A call is words in order, and each may be a pattern.
#DetectSetup: {
	// A package that is no workspace's member takes the first row that fits.
	installs: [string]: {
		#DetectRow
		ecosystem: string
		tools?: [...string]
		// The signal that holds is the evidence. With none, the row always fits.
		when?: [...#DetectSignal]
		// {groups} stands for groupFlags; {requirements} for pip's arguments, which include those.
		// A command whose {requirements} are empty is left out, with the rest of its row.
		run: [...string]
		// The tools that the commands take for granted.
		needs?: [...string]
		// The flag that installs a group of dependencies, by the manifest table that holds it.
		groupFlags?: [string]: string
		// Patterns of the requirements files to install, unless CI names some.
		requirements?: [...string]
		// Programs to install if the package's commands call them. A group that lists one is installed.
		programs?: [...string]
	}
	// Patterns of the names of the groups and extras that tests need. The first that fits any is taken.
	groups: [...string]
	tools: [string]: {
		#DetectRow

		// The program and the argument that make it print its version.
		ask: string
		// Its other names in files that pin versions, in lower case.
		names?: [...string]
		// Dotted keys of a manifest that hold its version. "NAME@" may come before that.
		keys?: [...string]
		// By a JSON file at or above the package, the dotted key that holds the lowest version that will do.
		atLeast?: [string]: string
		// The GitHub Actions that install it, and their input for its version.
		actions?: [...string]
		input?: string
	}
	// By ecosystem, the calls that mark CI's test job.
	tests: [string]: [...string]
	// Of what that job does before the tests: the calls to run. Any other is only shown.
	prepares: [...string]
	// The calls that touch a database, and those, from a command's first word, that only seem to.
	// A step that leads to one runs only in CI, or if the user names it.
	databases: [...string]
	notDatabases: [...string]
	// The scripts that a package manager runs when it installs.
	installHooks: [...string]
	// The calls that an install stands for, or that do nothing of use. They are left out.
	covered: [...string]
	// Patterns of words that mark a command as a check, which is left out too.
	checks: [...string]
	// The calls that install system packages.
	system: [...string]
	// Patterns of Compose files. A service there is a need, unless it runs the repository's own code.
	compose: [...string]
	// Patterns of CI's variables that tests do not need.
	notVariables: [...string]
	// What a change needs, if one of the signals holds for a package or, for a file, at the root.
	// With one of the signals in demanded, the project insists on it.
	contributing: [string]: {#DetectRow, text: string, when: [...#DetectSignal], demanded?: [...#DetectSignal]}
}
