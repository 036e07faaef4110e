package policy

// #Brief says how much of what was found reaches the brief and the plan.
#Brief: {
	// The most likely files in the brief, and the percentage of the best score that they need.
	files!: int & >=1 & <=20
	score!: int & >=0 & <=100
	// The same for the files that a task is expected to change, whose tests check it.
	taskFiles!: int & >=1 & <=20
	taskScore!: int & >=0 & <=100
	// The most tests of each such file that its command runs.
	taskTests!: int & >=1 & <=5
	// How many of the tests that were ranked for the request it runs as well.
	tests!: int & >=0 & <=5
	// The most items of a list that become tasks. The rest share the last.
	items!:     int & >=1 & <=49
	landmines!: int & >=0 & <=20
	// The most notes that it quotes.
	notes!: int & >=0 & <=20
}

// #Plan is a template for an intent's tasks. The first, by order, that the scope names or whose
// condition holds is used.
#Plan: {
	enabled: *true | bool
	order:   *50 | int
	// An expression, which can use scope and work. With none, a plan of your own is for the scopes that
	// name it or, if none does, for all work.
	when: *"" | string
	// A test that does not build on the base, because what it calls is new, counts as red.
	newCode: *false | bool
	tasks!: [#Name]: #Task
}

#Task: {
	enabled: *true | bool
	// A template, in which item is the request's title or one item of its list.
	title!: string
	size:   *"S" | "M" | "L"
	// A task that edits is made once for each item. One that only checks is made once, and only
	// if the repository has its command.
	edits: *false | bool
	needs: [...#Name]
	// The first of these that the repository supports verifies it; focus is the likely files' tests.
	// The others are test, lint, typecheck, build, the kinds in detect.gates, and any command of your own in detect.commands.
	check: [...string]
	// The command to use if it supports none.
	fallback: *"" | string
	// It must be seen failing before it can pass.
	redFirst: *false | bool
	// It cannot pass until some file has changed.
	mustChange: *false | bool
}
