package policy

// #Findings says how to read what a linter, a formatter or a type checker reports.
// Its values are regular expressions, each tried on every line of the output, without colour.
#Findings: {
	// For each line, the first by name that fits is taken.
	formats: [#Name]: #FindingFormat
	// Lines that look like findings and are none, by name.
	notes: [#Name]: string
	// Signs that the tool could not do its job, by name. With one, the output has no findings.
	crashes: [#Name]: string
	// Parts of a message whose numbers change when lines move, by name.
	positions: [#Name]: string
	// What a workspace's tool puts before each line of a member's output.
	label: string
}

// The expressions of a format have, between them, a group named file, and may have line and text.
#FindingFormat: {
	enabled: *true | bool
	match!:  string
	// The line just before must fit this.
	previous?: string
	// The nearest line above that fits this gives the groups that match lacks.
	heading?: string
	// Some part of the output must fit this.
	needs?: string
	// Its findings count only beside those of another format, or where the command printed nothing else.
	weak?: bool
	// The message, where there is no group named text.
	text?: string
}
