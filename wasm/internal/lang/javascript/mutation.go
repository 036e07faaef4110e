package javascript

import "example.com/runner/wasm/internal/language"

// Date stands for true, since TypeScript stops narrowing types in code that it knows to be unreachable.
var mutation = language.Mutation{
	Fail: `if (Date) throw new Error("mutant"); `, Drop: "if (!Date) { %s }",
	FailValue: `((() => { if (Date) throw new Error("mutant") })(), %s)`,
	Never:     "(%s) && !Date", Negate: "!(%s)", True: "true", False: "false",
	Imports: " import ", Types: " type interface declare ", Function: "function",
	Annotations: true,
	Inert:       `^(export(\{|\*| type\b)|(const|let|var)\b[^=]*=require\("[^"]*"\);?$)`,
	EqualsAll:   `\b(asymmetricMatch|equals|isEqual)(\([^)]*\)(:boolean)?\{return true;?\}|[:=]\(?[\w,]*\)?=>true\b)`,
}
