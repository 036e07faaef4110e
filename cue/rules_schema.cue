package policy

// #Rule is a condition that every change must meet. docs/rules.md says what it can see.
#Rule: {
	enabled: *true | bool
	// Expressions over change, proof and scan. The rule applies where when holds, and then that must.
	when:  *"" | string
	that!: string & !=""
	// What to do about a change that breaks the rule.
	message!: string & !=""
	// A commit's trailer that gives a reason for breaking it, which lets the change through.
	waiver: *"" | #Trailer
	// A warning is only shown.
	severity: *"block" | "warn"
	// The brief states the rule where it is likely to apply.
	inBrief: *true | bool
}
