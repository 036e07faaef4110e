package policy

// #Policy is everything that a team can set. It is closed, so a misspelt field is an error.
#Policy: {
	// Earlier layers, by their paths from the repository's root. Each file has a plain list of its own.
	extends?: [...string]
	// The teams whose files, .runner/teams/NAME.cue, apply to work on their paths.
	teams?: [#Name]: #Team

	// The scope of work that names none.
	defaultScope?: #Name
	scopes?: [#Name]: #Scope
	stages?: [#Name]: #Stage
	// The file of each artifact that is not NAME.md.
	artifacts?: [#Name]: string

	steps?: [#Name]: #Step
	// The points at which the steps' files are written, in order. Each is whole or absent.
	commits?: [#Name, ...#Name]
	// Whether the Initializer's views of the plan are written under .claude/.
	views?: bool
	// Which of runner's output git sees, and where the records go.
	share?:   #Share
	records?: #Records
	// Go templates by name. One named like a built-in template replaces it.
	templates?: [string]: string

	caps?: [#Name]: #Cap
	merge?:  #Merge
	label?:  #Label
	limits?: #Limits
	detect?: #Detect

	map?:         #Map
	conventions?: #Conventions
	landmines?:   #Landmines

	findings?: #Findings
	secrets?:  #Secrets

	model?: #Model
	// CUE source that defines #Reply, by name: what a model may answer to a dispatch step.
	replies?: [string]: string

	topology?: #Topology
	proposal?: #Proposal
	mentions?: #Mentions

	brief?: #Brief
	plans?: [#Name]: #Plan
	locate?:   #Locate
	affected?: #Affected
	work?:     #Work
	testing?:  #Testing
	proof?:    #Proof
	strength?: #Strength
	replay?:   #Replay
	rules?: [#Name]: #Rule
}

// Lower-case letters, digits and hyphens.
#Name: =~"^[a-z][a-z0-9-]*$"

#Team: {
	// Files and folders from the repository's root. * stands for part of a name, and ** for any folders.
	paths!: [...string]
}

#Level: "Minimal" | "Standard" | "Comprehensive"

#Scope: {
	enabled: *true | bool
	about:   *"" | string
	depth:   *"Standard" | #Level
	// The template in plans for its tasks. Only a plan of a lower order whose condition holds comes before it.
	plan: *"" | #Name
	// Without one, the test strategy follows the depth.
	testStrategy?: #Level
	// The stages that run after initialization. To adjust a stock scope, use add and drop.
	stages!: [...#Name]
	add: [...#Name]
	drop: [...#Name]
	// Words of a request that suggest this scope.
	keywords: [...string]
	// Whether the scope makes sense only where there is code already.
	existingCode: *false | bool
	// Settings that the record carries for AI-DLC.
	guardPolicy: *"off" | "relaxed" | "strict"
	ceremony: {
		sensors:             *true | bool
		learnings:           *true | bool
		summaryConfirmation: *true | bool
		planApproval:        *true | bool
		collaborators:       *false | bool
	}
}

#Stage: {
	// A stage that is turned off keeps its row in a record, as SKIP.
	enabled: *true | bool
	// Stages run in the order of their numbers: 2.3.1 comes between 2.3 and 2.4.
	number!: =~"^[0-4](\\.[0-9]{1,3}){1,3}$"
	phase!:  "initialization" | "ideation" | "inception" | "construction" | "operation"
	name:    *"" | string
	agent:   *"orchestrator" | #Name
	// An expression. When it is false, the stage is left out of the plan, with skipNote as the reason.
	when:     *"" | string
	skipNote: *"condition not met" | string
	// What the stage is for, as a sentence, and the words that follow "It is done when". `runner next` shows both.
	purpose:  *"" | string
	doneWhen: *"" | string
	// Whether the stage may be skipped once the work has reached it. If it is false in a stage of your own,
	// or you set it to false in a built-in one, `runner finish` waits for the stage's approval.
	skippable: *false | bool
	// Whether what it produces belongs to the space's codekb folder, and not to one record.
	shared: *false | bool
	// Whether the stage runs once for each unit of work.
	perUnit: *false | bool
	reads: [...#Name]
	mayRead: [...#Name]
	readsIfBrownfield: [...#Name]
	produces: [...#Name]
	mayProduce: [...#Name]
}

#Cap: {
	lines!: int & >=10 & <=10000
	// Without one, the cap in bytes is 160 for each line.
	bytes?: int & >=500 & <=10000000
	// The share of the cap that generated text aims for, which leaves room for notes.
	targetPercent: *70 | int & >=10 & <=100
}

// What happens to a section of the map on a later run.
#Merge: {
	structural!: {
		present!: "overwrite" | "preserve"
		absent!:  "mark-stale" | "remove" | "preserve"
	}
	// Text that a person or an agent has claimed is never changed.
	verified!: {
		present!: "preserve"
		absent!:  "preserve"
	}
	new!: present!: "add" | "skip"
}

// How a record is named after its request.
#Label: {
	words!: int & >=1 & <=8
	// Words that say nothing about the work, in groups; each group is one string of words.
	filler!: [#Name]: string
}

#Limits: {
	// A larger file is skipped and named.
	fileBytes!: int & >=1024 & <=67108864
	// A tree with more files is refused.
	files!: int & >=1 & <=5000000
	// A deeper folder is skipped and named.
	depth!: int & >=1 & <=256
}
