package report

import (
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

var (
	mixModule    = lazy.MustCompile(`^([A-Z][\w.]*) \[(.+\.exs?)\]$`)
	mixResult    = lazy.MustCompile(`.*  \* (\w+ (.*)) \(([\d.]+ms|skipped|excluded|invalid)\) \[L#\d+\]$`)
	mixFailure   = lazy.MustCompile(`^ *\d+\) (?:(\w+ .*) \(([A-Z][\w.]*)\)|([A-Z][\w.]*): failure on setup_all callback.*)$`)
	mixNotLoaded = lazy.MustCompile(`(?m)^== Compilation error in file (.+) ==\n(.*)`)
)

// readMix reads what `mix test --trace` prints. A test's line is the same whether it passed or not.
func readMix(text string, in Context) Report {
	var report Report
	// traces are kept by a test's ID, or by the module whose setup_all failed.
	traces := map[string][]string{}
	var module, file, traced string
	for line := range strings.SplitSeq(text, "\n") {
		heading, result, failure := mixModule.FindStringSubmatch(line),
			mixResult.FindStringSubmatch(line), mixFailure.FindStringSubmatch(line)
		switch {
		case heading != nil:
			module, file, traced = heading[1], in.Find(heading[2]), ""
		case result != nil:
			test := Test{ID: module + " " + result[1], Name: result[2], Suites: []string{module}, File: file, Status: Passed}
			if result[3] == "skipped" || result[3] == "excluded" {
				test.Status = Skipped
			}
			report.Tests, traced = append(report.Tests, test), ""
		case failure != nil:
			traced = strings.TrimSpace(failure[2] + " " + failure[1] + failure[3])
			traces[traced] = []string{""}
		case traced != "" && (line == "" || strings.HasPrefix(line, "     ")):
			traces[traced] = append(traces[traced], strings.TrimPrefix(line, "     "))
		}
	}
	for i := range report.Tests {
		test := &report.Tests[i]
		own, shared := traces[test.ID], traces[test.Suites[0]]
		if test.Status == Skipped || own == nil && shared == nil {
			continue
		}
		test.Status, test.Trace = Failed, strings.TrimSpace(strings.Join(append(own, shared...), "\n"))
		message, _, _ := strings.Cut(test.Trace, "stacktrace:")
		test.Message = firstLines(message)
		if own == nil || strings.Contains(test.Trace, ".__ex_unit_setup_") ||
			strings.Contains(test.Trace, "ExUnit.OnExitHandler") {
			test.Status = Errored
		}
	}
	for _, fault := range mixNotLoaded.FindAllStringSubmatch(text, -1) {
		report.Unloaded = append(report.Unloaded, LoadError{File: in.Find(fault[1]), Message: fault[2]})
	}
	return report
}
