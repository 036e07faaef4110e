package javascript

import (
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

const (
	suiteFunctions = " describe context suite fdescribe xdescribe xcontext "
	testFunctions  = " it test specify fit xit xtest "
	// flags may follow those after a dot; the others take an argument of their own first.
	flags      = " skip only todo concurrent sequential serial parallel shuffle failing fails fixme fail "
	conditions = " skipIf runIf todoIf if "
	tables     = " each for "
)

// findTests reads the calls that jest, vitest, mocha, node:test, bun and Playwright share.
func findTests(r *outline.Reader) {
	var suites outline.Suites
	for i := 0; i < len(r.Code); i++ {
		word := r.Word(i)
		if !outline.Among(word, suiteFunctions) && !outline.Among(word, testFunctions) ||
			r.Mark(i-1) == '.' && r.Word(i-2) != "Deno" {
			continue
		}
		open, isSuite, fromTable := readCallee(r, i)
		end := r.Next(open)
		if r.Mark(open) != '(' || r.Mark(end) == '{' && !r.StartsLine(end) || r.Word(i-1) == "function" {
			continue
		}
		comma := r.ArgumentEnd(open+1, end-1)
		// Without a string for a title, it may be a condition, as in test.skip(slow, "why"), or no test at all.
		hasBody := comma < end-1 && !r.Is(comma+1, lex.String)
		if titled := r.Is(open+1, lex.String); !titled && (!hasBody || !r.TestFile) {
			continue
		}
		if !r.TestFile && !startsFunction(r, comma+1) {
			continue
		}
		title, constant := r.Title(open+1, comma)
		dynamic := !constant || fromTable
		suites = suites.At(i)
		if isSuite && len(suites) < outline.MaxNesting {
			suites = append(suites, outline.Suite{Name: title, Dynamic: dynamic, End: end})
			i = comma
			continue
		}
		if !isSuite {
			r.Tests = append(r.Tests, suites.Test(title, dynamic, r.Lines(i, end)))
		}
		i = end - 1
	}
}

// readCallee steps over a chain such as test.concurrent.each(table).
func readCallee(r *outline.Reader, i int) (end int, isSuite, fromTable bool) {
	isSuite = outline.Among(r.Word(i), suiteFunctions)
	for end = i + 1; r.Mark(end) == '.'; {
		switch word := r.Word(end + 1); {
		case word == "describe":
			isSuite, end = true, end+2
		case outline.Among(word, flags):
			end += 2
		case outline.Among(word, conditions), outline.Among(word, tables):
			fromTable = fromTable || outline.Among(word, tables)
			end = r.Next(r.AfterAngles(end + 2))
		default:
			return end, isSuite, fromTable
		}
	}
	return r.AfterAngles(end), isSuite, fromTable
}
