package policy

// #Testing says how a test command is narrowed to some files, and how its output is read.
// docs/testing.md gives the rules. In patterns of words, "*" stands for any text.
#Testing: {
	// The time limit of one command.
	seconds: int & >0 & <=86400
	// By ecosystem, the extensions of its code. They choose between the packages of one folder.
	sources: [string]: [...string]
	// Patterns of the words that may stand before a runner in a script and can be left out.
	launchers: [...string]
	// Flags by which one of several calls of a runner may take only some of the tests.
	choosing!: [...string]
	// Commands that tests don't depend on, each as words that it holds in this order.
	asides: [...string]
	// A regular expression for what a workspace's tool puts before each line of a member's output.
	label: string
	// Variables for every command.
	env: [=~"^[A-Za-z_][A-Za-z0-9_]*$"]: string
	// Folders that may hold a Python environment. If none is active, the nearest comes first on PATH.
	virtualEnvironments: [...string]
	// Regular expressions for a line that says that a tool is not installed, with its name as the first group.
	missing: [...string]
	// The caches that a sandbox may keep a tool from writing to.
	caches: [string]: #BuildCache
	// Keyed by the values of detect.traits.runner.
	runners: [string]: #TestRunner
}

#BuildCache: {
	// A regular expression for a line that says that it cannot be written, and what to tell the user.
	match:   string
	message: string
	// Where the line has other causes too, it counts only if this folder takes no new file. The default
	// is a name in the user's cache folder.
	folder?: {variable: string, default: =~"^\\w[\\w-]*$"}
}

#TestRunner: {
	enabled: *true | bool
	// The ways in which it is called, as words in order, each with what replaces the first word
	// outside a script. {exec} is the package's way to run a program.
	calls?: [string]: string
	// A command that stands in for any wrapper which sets nothing up; {name} is the package's name.
	// It takes over only the flags that fit keep.
	standalone?: string
	keep?: [...string]
	// Patterns of flags: those that take the next word, those that never do, and those to leave out.
	valueFlags?: [...string]
	switches?: [...string]
	drop?: [...string]
	// Patterns of the arguments that are not flags and yet select no tests, so that they stay.
	operands?: [...string]
	// Patterns of the arguments with which the command cannot be narrowed.
	whole?: [...string]
	// Further asides, for this runner alone.
	asides?: [...string]
	// After another step it may run compiled copies of the tests, so that naming their sources would fail.
	compiled?: bool
	// Its command is a chain that builds first. Targets are added to the end, unless it has a word of `whole`.
	appends?: bool
	// Words that come before the targets.
	lead?: [...string]
	// How a file is named to the runner. The first that fits is taken; if none does, the file is left out.
	targets?: [string]: #TestTarget
	// A line by which a test file says that it is built only on request, and the argument that makes
	// the request. {1} is each group of the line. If new tests still do not run, the lines that fit
	// part are tried, and then the argument that requests all.
	condition?: {match: string, arg: string, part: *"" | string, all: *"" | string}
	// Makes one word of all the targets.
	join?: {prefix: string, with: string, suffix?: string}
	// Words of the call that a narrowed command spells otherwise.
	replace?: [string]: string
	// A pattern for grep that the output of a pass holds.
	expect?: =~"^[^'\"\\\\]*$"
	// The call that takes targets where the project's own command does not reach a test. It may use {exec},
	// {name}, and {path}, the package's folder from that of its test command.
	direct?: string
	// How it is told to run only some tests, and to look for data races.
	filter?: #TestFilter
	race?:   #TestFlags
	// A test that must fail, to find out whether a changed test set-up still reports failures.
	canary?: #TestCanary
	// How it is asked for the results of single tests.
	reports?: [string]: #TestReport
	// Regular expressions, each tried on every line of the output.
	signs?: {
		// A test passed; a test ran and failed; code did not build or load; there was no test to run.
		passed?: [...string]
		failed?: [...string]
		broken?: [...string]
		empty?: [...string]
		// A test was skipped; a group of tests ended well, though all of them may have been skipped.
		skipped?: [...string]
		finished?: [...string]
		// A file without tests, which the runner counts as one pass. The count is the first group of passed.
		hollow?: [...string]
		// A summary with two groups, the counts of all tests and of skipped ones: a pass if they differ.
		tally?: [...string]
		// Coverage fell short of a threshold, which is not held against a narrowed run.
		coverage?: [...string]
		// Broken code that the runner's report leaves out.
		unlisted?: [...string]
		// A failure that the report's flags keep out of the exit code, which then counts as 1.
		masked?: [...string]
	}
}

// #TestReport says how to ask for a report, where it appears and how it is read. Its words, values and
// texts may use {report}, a fresh file; {reports}, the folder around it, all of whose files are read;
// and {temp}, the folder of the files in write.
#TestReport: {
	enabled: *true | bool
	// The format: "junit", "go" and so on. The built-in runners show them all.
	reader: string
	junit?: #JUnitDialect
	// Where a command's runner is not known, it is asked for only if the workspace has such sources.
	ecosystem?: string
	// Those of the runner's calls that give this report, if not all do.
	calls?: [...string]
	// Flags that the call must all have, and flags of which it may have none.
	when?: [...string]
	unless?: [...string]
	// It is read only where the command does not call the runner itself.
	indirect?: bool

	// Words for a command that calls the runner itself. They come last, but before any "--", or with
	// first, right after the call. Those of afterDashes come after "--".
	flags?: [...string]
	first?: bool
	afterDashes?: [...string]

	// Where no words can be added: variables to set, and to add to after a space or their separator.
	env?: [string]:        string
	append?: [string]:     string
	separators?: [string]: string
	// Likewise: a program and its first words, which get the flags when a wrapper finds it on PATH.
	intercept?: [...=~"^[\\w.-]+( |$)"]
	// Likewise: a regular expression for the path of a script that gets the flags when Node runs it.
	nodeScript?: string

	// Puts our reporters for JavaScript runners into {temp}.
	reporters?: bool
	// Files that the runner needs, by name.
	write?: [=~"^\\w[\\w.-]*$"]: string
	// The name of {report}, where the runner minds its extension.
	name?: =~"^\\w[\\w.-]*$"
	// The runner writes {report} in one go, so it can be moved aside before a wrapper's next call overwrites it.
	repeats?: bool
	// Patterns of reports in the workspace, from the command's folder. Only those that the run wrote are read.
	files?: [...string]
	// What the command prints is a report.
	output?: bool
}

// #TestFlags are flags that only some runs get. They reach the runner as those of a report do.
#TestFlags: {
	flags?: [...string]
	first?: bool
	// Regular expressions that the runner's arguments, each after a space, must and must not match.
	// Go, JavaScript and `grep -E` all read them.
	when?:   string
	unless?: string
	// Behind a wrapper: a variable to add the flags to, or as in #TestReport.
	variable?: string
	intercept?: [...=~"^[\\w.-]+( |$)"]
	nodeScript?: string
}

// #TestFilter selects tests by name. The names follow its flags. Where one cannot be given, the command runs whole.
#TestFilter: {
	#TestFlags

	// Regular expressions that a name must and must not match. If name has a group, that part is given.
	name:    string
	except?: string
	// The names of a test's suites are given too.
	suites?: bool
	// The runner reads a name as a regular expression.
	pattern?: bool
	// The word for one name, and how to make one word of them all.
	each: *"{name}" | string
	join?: {prefix: string, with: string, suffix?: string}
	// Variables that hold further arguments, to which unless also applies.
	variables?: [...string]
	// Patterns of files' names, and a regular expression for text in them that rules the filter out.
	// {names} stands for any of the names.
	conflicts?: {files: [...string], match: string}
}

// #TestCanary writes a failing test in the manner of an existing test file. Of each list, the first that fits is used.
#TestCanary: {
	// The test as the runner reports it.
	name: string
	suites?: [...string]
	// A regular expression for the part of the existing text that {header} repeats.
	header?: string
	// What when matches in the existing path, from the package's folder, is replaced by use. ${1} is a group.
	files: [...{when: string, use: string}]
	// when is tried on the existing text. use may hold {header} and {name}.
	texts: [...{when: *"" | string, use: string}]
}

// #JUnitDialect says what a runner means by the parts of JUnit XML.
#JUnitDialect: {
	// What classname holds: a class with its packages, a Python module and classes, or a file. By default, nothing of use.
	class?: "class" | "module" | "path"
	// The testsuite elements around a case are its suites.
	nested?: bool
	// What stands between the suites and the test in a case's name.
	separator?: string
	// A regular expression for the part of a name that is not declared.
	parameters?: string
	// What an error element means. By default it is a hook's fault.
	error?: "failed" | "errored"
	// Regular expressions for a case that did not pass, tried on its name, type, message and text, each on a
	// new line: it stands for code that did not load, with the cause as an optional group; it failed in a hook.
	unloaded?: string
	errored?:  string
}

#TestTarget: {
	enabled: *true | bool
	order:   *100 | int
	// A regular expression for the path from the package's folder.
	match: string
	// The words to add. They may use {file} and {dir}, from the command's folder; {stem}, the file's
	// name without its extension; and {1}, the first group of match with separator for each "/".
	args: [...string]
	separator?: string
	// A word for after "--", added only if all the targets have one, since it applies to them all.
	filter?: string
	// It also applies to a source file, whose tests lie beside it.
	source?: bool
	// A trait that the package must have, and one that it must lack.
	needs?:  string
	unless?: string
}
