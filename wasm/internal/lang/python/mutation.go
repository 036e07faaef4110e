package python

import "example.com/runner/wasm/internal/language"

var mutation = language.Mutation{
	Fail: `raise BaseException("mutant")`, Drop: "if False: %s",
	Never: "(%s) and False", Negate: "not (%s)", True: "True", False: "False",
	Imports: " import from __all__ ", Function: "def",
	Indented: true, BareConditions: true, Annotations: true,
	Inert:     `^(if (\w+\.)?TYPE_CHECKING:|pass$|\.\.\.$|global |nonlocal |@(\w+\.)?overload|\w+=(\w+\.)?(TypeVar|ParamSpec|NewType)\()`,
	EqualsAll: `^def __(eq__[^)]*\)[^:]*:(".*")?return True|ne__[^)]*\)[^:]*:return False)$|__eq__"?[=:]lambda[^:]*:True`,
	Assert:    "assert",
}
