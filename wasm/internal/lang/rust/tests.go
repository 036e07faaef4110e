package rust

import (
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

const testAttributes = " test rstest test_case quickcheck wasm_bindgen_test "

// findTests looks at every run of attributes, since macros such as proptest! hold tests too.
func findTests(r *outline.Reader) {
	var modules outline.Suites
	testOnlyEnd := 0
	for i := 0; i < len(r.Code); i++ {
		modules = modules.At(i)
		switch {
		case r.Word(i) == "mod" && r.Mark(i+2) == '{' && len(modules) < outline.MaxNesting:
			modules = append(modules, outline.Suite{Name: r.Word(i + 1), End: r.Next(i + 2)})
		case r.Separator(i, "#!") && len(modules) == 0 && testOnlyEnd < len(r.Code) && needsTest(r, i+2):
			testOnlyEnd = len(r.Code)
			r.TestOnly = append(r.TestOnly, r.Lines(0, testOnlyEnd))
		case r.Separator(i, "#["):
			item, testOnly := i, false
			for ; r.Separator(item, "#["); item = r.Next(item + 1) {
				testOnly = testOnly || needsTest(r, item+1)
			}
			if testOnly && i >= testOnlyEnd {
				testOnlyEnd = itemEnd(r, item)
				r.TestOnly = append(r.TestOnly, r.Lines(i, testOnlyEnd))
			}
			if fn := afterModifiers(r, item); r.Word(fn) == "fn" &&
				r.Word(fn+1) != "" && r.HasAttribute(i, item, testAttributes) {
				item = itemEnd(r, item)
				r.Tests = append(r.Tests, modules.Test(r.Word(fn+1), false, r.Lines(i, item)))
			}
			i = item - 1
		}
	}
}

// needsTest reports whether the attribute in the bracket at an index is cfg(test) or cfg(all(test, …)).
func needsTest(r *outline.Reader, bracket int) bool {
	if r.Word(bracket+1) != "cfg" {
		return false
	}
	list := bracket + 2
	if r.Word(list+1) == "all" {
		list += 2
	}
	for i := list + 1; i < r.Next(list); i = r.Next(i) {
		if r.Word(i) == "test" {
			return true
		}
	}
	return false
}

func afterModifiers(r *outline.Reader, i int) int {
	for outline.Among(r.Word(i), " pub async unsafe extern ") || r.Mark(i) == '(' && r.Word(i-1) == "pub" || r.Is(i, lex.String) {
		i = r.Next(i)
	}
	return i
}

// itemEnd returns the end of the item, statement or field that starts at an index.
func itemEnd(r *outline.Reader, i int) int {
	i = afterModifiers(r, i)
	hasBlock := outline.Among(r.Word(i), " fn mod impl struct enum union trait ") || r.Word(i+1) == "fn"
	hasValue := !hasBlock && outline.Among(r.Word(i), " use const static type let ")
	for ; i < len(r.Code) && !r.MarkIn(i, "})]"); i = r.Next(i) {
		switch {
		case r.Mark(i) == '<' && !hasValue:
			i = r.AfterAngles(i) - 1
		case r.Mark(i) == ';', r.Mark(i) == ',' && !hasBlock && !hasValue, r.Mark(i) == '{' && !hasValue:
			return r.Next(i)
		}
	}
	return i
}
