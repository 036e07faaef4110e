package policy

// #Conventions says which habits are measured. docs/map.md shows how to add one.
#Conventions: {
	// The order of the sections. A rule may name another topic, which then comes last.
	topics!: [...string]
	// The fewest files that make a habit. A naming style needs twice as many names.
	evidence!: int & >=1
	// The files that have no vote.
	generated!: [...#Sign]
	// By syntax, the kinds of name whose style the language leaves open.
	naming: [string]: [..."file" | "function" | "type" | "constant"]
	// Likewise, the style that goes without saying.
	usualStyles: [string]: [string]: string
	rules: [#Name]: {
		#DetectRow
		topic!: string & !=""
		text!:  #SignText
		// If the first sign reads source files, the rule needs its evidence; otherwise one file will do.
		when!: [#Sign, ...#Sign]
		// The percentage of the code files, of the first sign's syntaxes, that must show it.
		share?: int & >=0 & <=100
		// Dotted keys to quote from the file that was found, below the sign's key.
		settings?: [...string]
		// Keeps it off the page unless the file sets one of them.
		needsSettings?: bool
	}
}

// Sentences, with names in backticks. They may use {count} (occurrences), {files} ("3 files"),
// {uses} ("7 uses in 3 files"), {paths}, {folders}, {names} (what was captured), {top} (the
// commonest names, with counts), {common} (those without counts), {busiest} (the files with most
// occurrences), {series} (every folder, less the numbered ones inside it) and {tool} (the package's).
#SignText: string & !=""

// #Sign selects places. All the fields that are set must hold; in a list, one entry is enough.
#Sign: {
	// Git's wildcards, from the root. One without a "/" fits a name at any depth.
	files?: [...string & !=""]
	// Patterns from the root and from each package's folder; with tools, only of packages that use one.
	config?: [...string & !=""]
	tools?: [...string]
	// The files that have this attribute in the root's .gitattributes.
	attribute?: string
	// Patterns of files to leave out.
	not?: [...string & !=""]
	// Which source files count: code (the default), tests, both, or all, which adds samples and fixtures.
	in?: "code" | "tests" | "both" | "all"

	// For the files named above: text on a line that is no comment (a final NAME captures the next
	// word), and a dotted key that is not false. Environment and key files are never read.
	contains?: [...string & !=""]
	key?: string

	// The rest read source files, of these syntaxes if any are given.
	syntax?: [...string]
	// Runs of tokens, outside comments and strings. a|b is either word, WORD any word, NAME a word
	// to capture, TEXT a string to capture, STRING any string, and "text" a string that holds the text.
	code?: [...string & !=""]
	// Lower-case text on a line of the opening comments. "*" is any text; "^" starts the line.
	// With files, it is also looked for in files that are no source.
	header?: [...string & !=""]
	// The start of a comment, with its marker. The rest is captured.
	comment?: [...string & !=""]
	// Imported packages, or their parents. The entry is captured.
	imports?: [...string & !=""]
	// Patterns that the captured name must fit, and must not. "*" is any text.
	named?: [...string & !=""]
	notNamed?: [...string & !=""]
}
