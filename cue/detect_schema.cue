package policy

// #Detect holds what the scanner knows about languages, build systems and commands.
// Patterns are git's wildcards. docs/detection.md says how the tables work together.
#Detect: {
	// The percentage of the primary language's file count that another language needs to be named.
	minorShare: int & >=0 & <=100
	folders: [string]: #DetectFolders
	// Patterns of file names that are never source.
	generated: [...string]
	// AI-DLC's lists of the files that it wrote whole, which are not the project's code.
	projections: [...string]
	// Lower-case patterns of the sentences that project templates leave behind, which describe nothing.
	boilerplate: [...string]
	// The extensions of folders that stand for one file, as Xcode's projects do. A pattern may lead into one.
	bundles: [...string]
	// The files, by their names in lower case, in which people state commands for agents, and the
	// words that mark a line there as a warning.
	instructions: {files: [...string], warnings: [...string]}
	languages: [string]:  #DetectLanguage
	ecosystems: [string]: #DetectEcosystem
	frameworks: [string]: #DetectFramework
	kinds: [string]:      #DetectKind
	// By trait and value. A package gets the first value that its test command runs, else the first that it shows.
	traits: [string]: [string]: #DetectTrait
	taskRunners: [string]: {
		#DetectRow
		files: [...string]
		format: "make" | "just" | "taskfile"
		// What comes before a task's name.
		run: string
	}
	// Commands that keep running, keyed by their leading words.
	watchers: [string]: {
		#DetectRow

		// Arguments with which the command ends by itself.
		unless: [...string]
		// The argument to add otherwise.
		add: string
	}
	// Programs that do no work: a script of nothing else is a placeholder.
	idle: [...string]
	writers: [string]: #DetectWriter
	// Programs that run a file as a shell script.
	shells: [...string]
	// Programs that name another without running it.
	lookups: [...string]
	// Patterns of the arguments, and the programs, that run a script in a workspace's members.
	recursive: [...string]
	orchestrators: [...string]
	ci: {
		// The command that each GitHub Action runs, by its name in lower case.
		actions: [string]: {
			run: string
			// The inputs that hold its arguments, and the arguments if they hold none.
			inputs?: [...string]
			otherwise?: string
		}
		// Patterns of the YAML files to read, and of the names among them to leave out.
		files: [...string]
		notFiles: [...string]
		// The keys that hold shell commands.
		keys: [...string]
		// Words that mark a command as set-up, as in "pip install pytest".
		setup: [...string]
		// Patterns of arguments that aim a command at another package.
		scoping: [...string]
		// Patterns of flags whose value may be a folder, as in "--cov src".
		valueFlags: [...string]
		// Calls whose last word is a flag that leaves out the task after it.
		negations: [...string]
	}
	setup: #DetectSetup
	gates: #DetectGates
	// Corrections, by package path and kind: `commands: ".": test: "make check"`. "" removes a command.
	commands?: [string]: [string]: string
}

// Rows are tried by order, then by name.
#DetectRow: {
	enabled: *true | bool
	order:   *100 | int
}

#DetectFolders: {
	#DetectRow

	// excluded: never looked at. excludedAtRoot: the same, directly below the root only.
	// output: excluded at the root or beside a manifest. fixture: has no vote.
	// sample: has no vote, unless it lies below a source folder. 
	// assets: votes only where nothing else does. test: holds tests. source: holds code.
	role: "excluded" | "excludedAtRoot" | "output" | "fixture" | "sample" | "assets" | "test" | "source"
	// Lower-case patterns of folder names.
	names: [...string]
	// The role holds only beside a file whose name fits this pattern.
	beside?: string
	// A pattern of the files beside which the rule does not hold.
	notBeside?: string
	// Patterns of files that, in the folder itself, show that the rule does not fit it.
	unless?: [...string]
}

#DetectLanguage: {
	#DetectRow
	extensions: [...=~"^\\.[^A-Z./]+$"]
	// Another language's extensions, which this one takes where it has more files of its own.
	shared?: [...string]
	// The lexer that reads imports and symbols.
	syntax?: "js" | "python" | "go" | "rust" | "java" | "kotlin" | "csharp" | "ruby" | "php" | "swift" | "c" | "dart" | "elixir" | "scala"
	// Patterns of the names of test files.
	tests?: [...string]
	// Counts only where there is no other language.
	auxiliary?: bool
	// A file that fits one of these lower-case patterns is opened, and is no source if it starts in one of these ways.
	lookalike?: {files: [...string], starts: [...string]}
}

// A fact about a package. All the fields that are set must hold; in a list, one signal is enough.
#DetectSignal: {
	// A file, from the package's folder; its name may be a pattern. With contains, it holds that text.
	// A pattern that starts with "**/" is looked for at any depth, outside of tests.
	file?:     string
	contains?: string
	// In place of file: a pattern for the name of one of its source files, at any depth.
	source?: string
	// Text that the file must not hold.
	lacks?: string
	// A dependency of any kind. "*" stands for any text.
	dep?: string
	// A dotted key in a manifest. With prefix, its value starts with that text, in any letter case.
	key?:    string
	prefix?: string
	// The package has code, tests aside, with this extension.
	extension?: string
	// A member of this workspace has a script of this name.
	memberScript?: string
	// There are test files below the package, or in a member of it.
	tests?: bool
	// The package is a workspace with members.
	members?: bool
	// file, dep and key may also be found in the package's workspace.
	inherited?: bool
	// They may also be found in one of its members.
	inMembers?: bool
}

#DetectEcosystem: {
	#DetectRow
	languages?: [...string]
	// Keyed by a pattern of file names. The first that a folder holds names its build system.
	manifests: [string]: {
		#DetectRow
		format: "package.json" | "pnpm-workspace" | "lerna" | "deno" | "composer" | "pyproject" | "pipfile" |
			"requirements" | "setup.py" | "ini" | "go.mod" | "go.work" | "cargo" | "pom" | "gradle" |
			"gradle-catalog" | "msbuild" | "sln" | "slnx" | "gemfile" | "swiftpm" | "mix" | "pubspec" |
			"cmake" | "meson-options" | "nx" | "pixi" | "conda" | "pbxproj" | "sbt" | "opaque"
		// Is read with a package, but doesn't make one.
		companion?: bool
		// Makes no package beside this file, unless at the root.
		notBeside?: string
		// Makes a package only if it holds one of these texts, unless at the root.
		mentions?: [...string]
		// As its folder's only manifest, it makes a member of the package above, whose commands come first.
		joins?: bool
		// All its dependencies are for development.
		dev?: bool
		// Makes a package only below one that has this file, and makes it a member of that one.
		below?: string
	}
	tools: [string]: #DetectTool
	// What runs the scripts of each table in the manifest.
	scripts?: [string]: string
	// Programs by which CI, or another script, calls a script.
	programs?: [...string]
	// The usual commands, by kind and name.
	commands?: [string]: [string]: #DetectCommand
	// Only the outermost manifest makes a package, and only with code in one of the languages.
	outermost?: bool
	// Makes a package only at the root, and only if nothing else does.
	fallback?: bool
	// Its packages are mere assets at or below the folder of a framework that leads.
	assets?: bool
	// A manifest without run-time dependencies is scaffolding, not code.
	needsDependencies?: bool
	// For a build that any language can use, the names of its files in each folder. Beside another build it
	// stands for the folder only with three of them or more, and no fewer than the other has manifests.
	buildFiles?: [...string]
}

// A package's tool is the first that is declared, else locked, else its workspace's, else signalled
// by when, else the default.
#DetectTool: {
	#DetectRow

	// The name to show, if it is not the key.
	label?: string
	// The tool applies only beside one of these manifests.
	manifests?: [...string]
	declared?: [...#DetectSignal]
	locks?: [...string]
	when?: [...#DetectSignal]
	default?: bool
	// What comes before a program that the package depends on; for a build tool, the tool itself.
	// It may use {environment}, the name that a conda file gives.
	exec?: string
	// A script that replaces exec where the repository has it.
	wrapper?: string
	// What comes before a script's name, and the scripts that have a shorter form.
	run?: string
	short?: [string]: string
	// What comes between a script's name and its arguments.
	separator?: string
	// The flag of exec that installs a group of dependencies, by the manifest table that holds it.
	groupFlags?: [string]: string
}

#DetectCommand: {
	#DetectRow

	// May use {exec}, {run}, {manifest}, the package's {name}, and {found}: the name, less its extension,
	// of the file that the signal found. A word with {member} is repeated for each member.
	run: string
	// The form for a member, run in the workspace's folder. Adds {path} and {project} (":a:b").
	member?: string
	tools?: [...string]
	// With no signal, the command always applies.
	when?: [...#DetectSignal]
	// Words that, in this order in a CI command, show that CI runs this one. "$" ends the command.
	ci?: [...string]
	// The command applies only if CI runs it.
	onlyCI?: bool
	// Patterns of the arguments to take over from CI, and whether to take those that are folders.
	keep?: [...string]
	keepPaths?: bool
	// Flags to take over from CI together with the next word. With onlyCI, CI must give the first of them.
	keepValues?: [...string]
	// The arguments to give if CI gives none.
	otherwise?: string
	// Patterns of build options to turn on. A word with {switch} is repeated for each that is off.
	switches?: [...string]
}

#DetectFramework: {
	#DetectRow
	ecosystem?: string
	// Run-time dependencies, or files in the package's folder, or signals: any one shows it.
	deps?: [...string]
	files?: [...string]
	when?: [...#DetectSignal]
	// Its package stands for the folder, even if the assets beside it have more files.
	leads?: bool
}

#DetectTrait: {
	#DetectRow
	ecosystem?: string
	// Words that, in this order in the test command or in a script that it calls, show the value.
	runs?: [...string]
	// Dependencies of any kind, or signals: any one shows it.
	deps?: [...string]
	when?: [...#DetectSignal]
	// The value is the path of the file that showed it, and not the row's name.
	path?: bool
	// Only run-time dependencies show the value, and it is given with the other such values that show: "a, b".
	additive?: bool
}

#DetectKind: {
	#DetectRow

	// Names of scripts and targets, best first.
	names: [...string]
	// Patterns of further names, taken only if CI runs them, and of the exceptions.
	ciNames?: [...string]
	notNames?: [...string]
	// Scripts that may have any job. One counts as usual if it makes one of the calls.
	loose?: {names: [...string], calls: [...string]}
	// Commands, and scripts, that do another job. A script that leads to nothing else is passed over.
	others?: {names?: [...string], calls: [...string]}
	// Patterns of words that rule a script out.
	avoid?: [...string]
	// Executable files that do the job, as a last resort.
	files?: [...string]
	// The command is meant to keep running.
	longRunning?: bool
	// The command is a gate, so it must be none of the writers and lead to none.
	readOnly?: bool
}

// A command that changes files. All the fields that are set must hold.
#DetectWriter: {
	#DetectRow

	// It makes one of these calls, each given as words in order.
	calls?: [...string]
	// Patterns of arguments: it has one of with, and none of unless.
	with?: [...string]
	unless?: [...string]
	// One of these holds for its package, or for a package in a folder above.
	when?: [...#DetectSignal]
	// The argument that stops it from writing.
	add?: string
	// It is still taken where there is no other command.
	lastResort?: bool
}
