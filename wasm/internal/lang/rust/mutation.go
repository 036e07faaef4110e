package rust

import "example.com/runner/wasm/internal/language"

var mutation = language.Mutation{
	Fail: `if true { panic!("mutant") }; `, Drop: "if false { %s }",
	Never: "(%s) && false", Negate: "!(%s)", True: "true", False: "false",
	Imports: " use extern ", Types: " struct enum union type macro_rules ", Function: "fn",
	BareConditions: true, Characters: true, Expressions: true,
	Inert:     `^(pub\S* ?)?mod \w+;`,
	EqualsAll: `^fn eq\(.*bool\{(return )?true;?\}$`,
}
