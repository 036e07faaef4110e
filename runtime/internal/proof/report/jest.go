package report

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

// jestReport is what `jest --json` writes, and our reporters for the other JavaScript runners.
type jestReport struct {
	TestResults []struct {
		Name, Status, Message string
		AssertionResults      []struct {
			AncestorTitles  []string
			Title, Status   string
			FailureMessages []string
		}
	}
}

var (
	jestStatuses = map[string]Status{"passed": Passed, "failed": Failed, "errored": Errored}
	jsFrame      = lazy.MustCompile(`(?m)^\s+at .*$`)
	jsHookFrame  = lazy.MustCompile(`(?m)^\s+at (async )?(_callCircusHook|callSuiteHook) `)
	jsOpener     = lazy.MustCompile(`^\s*(?:((?:before|after)(?:All|Each)?)|it|test|describe)\b[\w.]*\(`)
)

func readJest(data []byte, in Context) (Report, error) {
	var parsed jestReport
	if err := json.Unmarshal(data, &parsed); err != nil {
		return Report{}, err
	}
	if parsed.TestResults == nil {
		return Report{}, ErrNoReport
	}
	var report Report
	for _, result := range parsed.TestResults {
		file, explained := in.Find(result.Name), false
		add := func(suites []string, name string, status Status, trace string) {
			id := strings.TrimPrefix(strings.Join(slices.Concat([]string{cmp.Or(file, result.Name)}, suites, []string{name}), " > "), " > ")
			report.Tests = append(report.Tests, Test{
				ID:      id,
				Name:    name,
				Suites:  suites,
				File:    file,
				Status:  status,
				Message: jsMessage(trace),
				Trace:   trace,
			})
			explained = explained || status == Failed || status == Errored
		}
		for _, c := range result.AssertionResults {
			add(c.AncestorTitles, c.Title, cmp.Or(jestStatuses[c.Status], Skipped), strings.Join(c.FailureMessages, "\n"))
		}
		switch {
		case result.Status != "failed" || explained:
		case len(result.AssertionResults) == 0:
			report.Unloaded = append(report.Unloaded, LoadError{File: file, Message: jsMessage(result.Message)})
		default:
			add(nil, "(file)", Errored, result.Message)
		}
	}
	markHookFailures(report.Tests, in)
	return report, nil
}

func jsMessage(trace string) string {
	return firstLines(jsFrame.ReplaceAllString(strings.Replace(trace, "● Test suite failed to run", "", 1), ""))
}

// markHookFailures turns the failures of JavaScript tests whose hooks threw into errors. After an
// await, a trace no longer shows the runner's own frames, so the source is asked too.
func markHookFailures(tests []Test, in Context) {
	var file string
	var lines []string
	for i, test := range tests {
		if test.Status != Failed || !strings.Contains(test.Trace, " at ") {
			continue
		}
		if test.File != file && in.Tree != nil {
			text, _ := fs.ReadFile(in.Tree, test.File) // without it, the trace alone decides
			file, lines = test.File, strings.Split(string(text), "\n")
		}
		first := firstStack(test.Trace)
		if jsHookFrame.MatchString(first) || liesInHook(lines, outermostLine(first, test.File)) {
			tests[i].Status = Errored
		}
	}
}

// firstStack returns the frames of the first error. A hook that fails after the test did changes nothing.
func firstStack(trace string) string {
	var frames strings.Builder
	for line := range strings.Lines(trace) {
		if jsFrame.MatchString(line) {
			frames.WriteString(line)
		} else if frames.Len() > 0 {
			break
		}
	}
	return frames.String()
}

// outermostLine returns the line of the last frame in a file of that name, or 0.
func outermostLine(frames, file string) int {
	name := file[strings.LastIndex(file, "/")+1:] + ":"
	at := strings.LastIndex(frames, name)
	if at < 0 {
		return 0
	}
	digits, _, _ := strings.Cut(frames[at+len(name):], ":")
	number, _ := strconv.Atoi(digits)
	return number
}

// liesInHook says whether, going by indentation, the nearest block of a runner around a line is a hook.
func liesInHook(lines []string, number int) bool {
	if number < 1 || number > len(lines) {
		return false
	}
	depth := len(lines[number-1]) + 1
	for _, line := range slices.Backward(lines[:number]) {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		if indent >= depth || strings.TrimSpace(line) == "" {
			continue
		}
		if opener := jsOpener.FindStringSubmatch(line); opener != nil {
			return opener[1] != ""
		}
		depth = indent
	}
	return false
}

// readBun reads JUnit XML in which a hook's failure looks like the test's own.
func readBun(data []byte, in Context) (Report, error) {
	report, err := readJUnit(data, in)
	markHookFailures(report.Tests, in)
	return report, err
}
