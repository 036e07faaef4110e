package golang

import "example.com/runner/wasm/internal/language"

var mutation = language.Mutation{
	Fail: `if true { panic("mutant") }; `, Drop: "if false { %s }",
	Never: "(%s) && false", Negate: "!(%s)", True: "true", False: "false",
	Imports: " import package ", Types: " type ", Function: "func",
	BareConditions: true, Characters: true,
	Plumbing: `^if (.*;)?\w*[eE]rr!=nil\{return\b.*[eE]rr\)?\}$`,
	Mismatch: `\.(Error|Fatal|Fail)`,
}
