package language

// Mutation says how a language's statements look, and how to break one so that it still builds.
// In a template, %s stands for the code. Lists of words have a space on both sides of each.
// Patterns are regular expressions for a statement's tokens, with a space only between two words.
type Mutation struct {
	// Fail goes before a statement, and fails when it is reached. FailValue does so for the body of a lambda.
	Fail, FailValue string
	// Drop keeps a statement from running, and its names in use.
	Drop string
	// Never makes a condition false, and Negate inverts it.
	Never, Negate string
	True, False   string

	// Imports and Types are the first words of statements that have no behaviour.
	Imports, Types string
	// Function is the keyword of a function, and Assert that of an assertion.
	Function, Assert string

	// Indented is set where indentation makes the blocks.
	Indented bool
	// BareConditions is set where a condition needs no brackets.
	BareConditions bool
	// Expressions is set where "if" and "match" have values, and a block's last expression is its own.
	Expressions bool
	// Annotations is set where types follow a colon, and have no effect.
	Annotations bool
	// Characters is set where single quotes hold one character.
	Characters bool

	// Inert matches other statements that cannot be tried.
	Inert string
	// Plumbing matches a whole branch that only passes an error on.
	Plumbing string
	// EqualsAll matches a whole definition that makes a value equal to any other.
	EqualsAll string
	// Mismatch, where tests assert with "if got != want", matches the call that fails the test.
	Mismatch string
}
