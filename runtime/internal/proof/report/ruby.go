package report

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

var (
	rspecNotLoaded = lazy.MustCompile(`(?:An error occurred while loading|While loading) (.+?\.rb)`)
	rspecInHook    = lazy.MustCompile("rspec/core/hooks.rb:\\d+:in [`'](\\S*[#.])?run_owned_hooks_for")
)

// readRSpec reads RSpec's JSON, to which the rules' formatter adds each example's groups.
func readRSpec(data []byte, in Context) (Report, error) {
	var report Report
	var run struct {
		Messages []string
		Examples []struct {
			Description, Status string
			FilePath            string `json:"file_path"`
			Groups              []string
			Exception           struct {
				Class, Message string
				Backtrace      []string
			}
		}
	}
	if err := json.Unmarshal(data, &run); err != nil {
		return report, err
	}
	for _, message := range run.Messages {
		if found := rspecNotLoaded.FindStringSubmatch(message); found != nil {
			_, cause, _ := strings.Cut(message, "Failure/Error: ")
			report.Unloaded = append(report.Unloaded, LoadError{
				File: in.Find(found[1]), Message: firstLines(cmp.Or(cause, message)),
			})
		}
	}
	for _, e := range run.Examples {
		test := Test{Name: e.Description, Suites: e.Groups, File: in.Find(e.FilePath)}
		test.ID = strings.Join(slices.Concat([]string{test.File}, e.Groups, []string{e.Description}), " > ")
		test.Status = cmp.Or(map[string]Status{"passed": Passed, "pending": Skipped}[e.Status], Failed)
		if test.Status == Failed {
			test.Message = firstLines(e.Exception.Message)
			test.Trace = e.Exception.Class + ": " + e.Exception.Message + "\n" + strings.Join(e.Exception.Backtrace, "\n")
		}
		if rspecInHook.MatchString(test.Trace) {
			test.Status = Errored
		}
		report.Tests = append(report.Tests, test)
	}
	return report, nil
}

var (
	minitestStart     = lazy.MustCompile(`^(\S.*?)#(test_.*?) = `)
	minitestEnd       = lazy.MustCompile(`\d+\.\d+ s = ([.FES])$`)
	minitestHeading   = lazy.MustCompile(`^ *(\d+\) )?(Failure|Error|Skipped):$`)
	minitestFault     = lazy.MustCompile(`^(\S.*?#test_.*?)(?: \[(.+):(\d+)\])?:$`)
	minitestFaultsEnd = lazy.MustCompile(`^(\d+ (runs|tests), |Finished in |(bin/)?rails test )`)
	minitestNumber    = lazy.MustCompile(`^test_\d{4}_`)
	rubyFrame         = lazy.MustCompile("(?m)^[ \\t]+(\\S.*?\\.rb):(\\d+):in [`']")
	rubyBlock         = lazy.MustCompile(`^\s*(?:def (\w+)|(setup|teardown|before|after|test|it|specify)[ (])`)
	rubyNotLoaded     = lazy.MustCompile(`(?m)^\S.*:\d+:in .*: (.* \([A-Z][\w:]*\))$`)
	rubyTopLevel      = lazy.MustCompile("(?m)^(?:\\s+from )?([^\\s<].*?\\.rb):\\d+:in [`']<(?:top|main|class|module)|: ([^\\s:][^:]*\\.rb):\\d+: syntax error")
)

// readMinitest reads the verbose listing, of which Rails prints the same lines.
func readMinitest(text string, in Context) Report {
	var report Report
	traces, listed := map[string][]string{}, []string{}
	traced, heading := "", false
	for line := range strings.SplitSeq(text, "\n") {
		if start := minitestStart.FindStringSubmatch(line); start != nil {
			// A spec's methods are numbered by position, so an added one would rename the rest.
			name := minitestNumber.ReplaceAllString(start[2], "")
			report.Tests = append(report.Tests, Test{
				ID: start[1] + "#" + name, Name: name, Suites: strings.Split(start[1], "::"),
			})
			listed, traced = append(listed, start[1]+"#"+start[2]), ""
		}
		end, fault := minitestEnd.FindStringSubmatch(line), minitestFault.FindStringSubmatch(line)
		switch last := len(report.Tests) - 1; {
		case end != nil && last >= 0 && report.Tests[last].Status == "":
			report.Tests[last].Status = cmp.Or(map[string]Status{".": Passed, "S": Skipped}[end[1]], Failed)
		case heading && fault != nil:
			traced = fault[1]
			traces[traced] = append(traces[traced], line)
		case minitestHeading.MatchString(line) || minitestFaultsEnd.MatchString(line):
			traced = ""
		case traced != "":
			traces[traced] = append(traces[traced], line)
		}
		heading = minitestHeading.MatchString(line)
	}
	for i := range report.Tests {
		test := &report.Tests[i]
		// A test with no result had begun when the process ended.
		test.Status = cmp.Or(test.Status, Failed)
		if lines := traces[listed[i]]; test.Status == Failed && lines != nil {
			test.Trace = strings.TrimSpace(strings.Join(lines, "\n"))
			test.Message = firstLines(rubyFrame.Split(strings.Join(lines[1:], "\n"), 2)[0])
			if inRubyHook(in, lines[0], test.Trace) {
				test.Status = Errored
			}
		}
	}
	if fault := rubyNotLoaded.FindStringSubmatch(text); fault != nil && report.Tests == nil {
		unloaded := LoadError{Message: fault[1]}
		if at := rubyTopLevel.FindStringSubmatch(text); at != nil {
			unloaded.File = in.Find(cmp.Or(at[1], at[2]))
		}
		report.Unloaded = []LoadError{unloaded}
	}
	return report
}

// inRubyHook looks at the line of a failed assertion, or else at an error's outermost frame.
func inRubyHook(in Context, heading, trace string) bool {
	at := minitestFault.FindStringSubmatch(heading)[1:]
	if frames := rubyFrame.FindAllStringSubmatch(trace, -1); at[1] == "" && frames != nil {
		at = frames[len(frames)-1]
	}
	return slices.Contains([]string{
		"setup", "teardown", "before", "after", "before_setup", "after_teardown",
	}, in.enclosing(at[1], at[2], rubyBlock))
}
