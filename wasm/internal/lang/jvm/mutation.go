package jvm

import "example.com/runner/wasm/internal/language"

var javaMutation = language.Mutation{
	Fail: `if (true) throw new Error("mutant"); `, Drop: "if (false) { %s }",
	Never: "(%s) && false", Negate: "!(%s)", True: "true", False: "false",
	Imports: " import package ", Characters: true,
	Inert:     `^(super|this)\(`,
	EqualsAll: `boolean equals\([^)]*\)\{return true;\}$`,
}
