package report

import (
	"cmp"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

var (
	ctestResult = lazy.MustCompile(`^ *\d+/\d+ +Test +#\d+: (.+?) \.*(?:   |\*\*\*)(\S.*?) +[\d.]+ sec$`)
	ctestBreak  = lazy.MustCompile(`^ +Start +\d+: |^\d+% tests passed`)
	// A parameterised test is Instance/Suite.Name/Case, and a typed one Suite.Name<Type>.
	googleTestName = lazy.MustCompile(`^(?:\w+/)?(\w+)(?:/\d+)?\.(\w+)(?:[/<].*)?$`)
	buildStopped   = lazy.MustCompile(`(?m)^(g?make\S*: \*\*\* .*CMakeFiles|ninja: build stopped)`)
	cCompileError  = lazy.MustCompile(`(?m)^(\S.*\.(?:c|cc|cpp|cxx|h|hpp)):\d+:\d+: (?:fatal )?error: (.*)|(undefined reference to .*)`)
)

// readCTest reads the console, which is the same behind `make test` and in every version.
func readCTest(text string, in Context) Report {
	var report Report
	outputs, missing, last := map[int][]string{}, map[string]bool{}, -1
	for line := range strings.SplitSeq(text, "\n") {
		result := ctestResult.FindStringSubmatch(line)
		switch {
		case ctestBreak.MatchString(line):
			last = -1
		case strings.HasPrefix(line, "Unable to find executable: "):
			if !missing[line] {
				report.Unloaded = append(report.Unloaded, LoadError{Message: line})
			}
			missing[line] = true
		case result != nil:
			last = len(report.Tests)
			report.Tests = append(report.Tests, ctestTest(result[1], result[2]))
		case last >= 0:
			outputs[last] = append(outputs[last], line)
		}
	}
	for i, lines := range outputs {
		if test := &report.Tests[i]; test.Status == Failed {
			test.Trace = strings.TrimSpace(strings.Join(lines, "\n"))
			_, message, ran := strings.Cut(test.Trace, "[ RUN      ] "+test.ID)
			if !ran {
				message = test.Trace
			}
			message, _, _ = strings.Cut(message, "[  FAILED  ]")
			test.Message = cmp.Or(firstLines(message), test.Message)
		}
	}
	if report.Tests == nil && buildStopped.MatchString(text) {
		for _, fault := range cCompileError.FindAllStringSubmatch(text, -1) {
			report.Unloaded = append(report.Unloaded, LoadError{File: in.Find(fault[1]), Message: fault[2] + fault[3]})
		}
	}
	return report
}

func ctestTest(name, result string) Test {
	test := Test{ID: name, Name: name}
	if parts := googleTestName.FindStringSubmatch(name); parts != nil {
		test.Name, test.Suites = parts[2], []string{parts[1]}
	}
	switch result {
	case "Passed":
		test.Status = Passed
	case "Skipped", "Not Run (Disabled)":
		test.Status = Skipped
	// Its program is missing, or a fixture failed.
	case "Not Run":
		test.Status, test.Message = Errored, result
	default:
		test.Status, test.Message = Failed, result
	}
	return test
}
