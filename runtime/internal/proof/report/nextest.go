package report

import (
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

var (
	nextestStart  = lazy.MustCompile(`(?m)^ +Starting \d+ tests? across `)
	nextestResult = lazy.MustCompile(`^ *(?:TRY \d+ )?([A-Z][A-Z+ -]*[A-Z]|SIG ?\d+) \[[ \d.s]*\] (?:\([^)]*\) )?(\S+) +(\S+)$`)
	// nextest runs each test in a program of its own, whose listing says nothing new.
	nextestNoise = lazy.MustCompile(`^(  std(out|err) ───|─+$|    (running 1 test|test result: .*|failures:|test \S+ \.\.\. FAILED|    [\w:]+)$)`)
)

// nextestTests reads the status lines. Of a test's tries, the last one counts.
func nextestTests(text string, crates *crates) []Test {
	var tests []Test
	at, traces, last := map[string]int{}, map[int][]string{}, -1
	for line := range strings.SplitSeq(text, "\n") {
		result := nextestResult.FindStringSubmatch(line)
		if result == nil || result[1] == "START" || result[1] == "SLOW" || result[1] == "RETRY" || result[1] == "TERMINATING" {
			if strings.HasPrefix(line, "     Summary [") || strings.HasPrefix(line, "error: ") {
				last = -1
			} else if !nextestNoise.MatchString(line) {
				traces[last] = append(traces[last], strings.TrimPrefix(line, "    "))
			}
			continue
		}
		test := crates.test(crates.rootOfBinary(result[2]), result[3])
		switch result[1] {
		case "PASS", "LEAK":
			test.Status = Passed
		case "SKIP":
			test.Status = Skipped
		case "XFAIL":
			test.Status = Errored // the program could not be started
		default:
			test.Status = Failed
		}
		if _, known := at[test.ID]; !known {
			at[test.ID] = len(tests)
			tests = append(tests, test)
		}
		last = at[test.ID]
		tests[last] = test
	}
	for i := range tests {
		if tests[i].Status == Failed {
			tests[i].Trace = strings.TrimSpace(strings.Join(traces[i], "\n"))
			tests[i].Message = rustMessage(tests[i].Trace)
		}
	}
	return tests
}
