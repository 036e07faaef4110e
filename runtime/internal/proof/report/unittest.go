package report

import (
	"cmp"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

var (
	// Before Python 3.11, the name in brackets stops at the class. A test made with setattr may have a hyphen in its name.
	unittestStart   = lazy.MustCompile(`([\pL\pN_.][\pL\pN_.-]*) \(([\pL\pN_.<>-]+)\)(?: \.\.\. |$)`)
	unittestFailure = lazy.MustCompile(`^(FAIL|ERROR|UNEXPECTED SUCCESS): ([\pL\pN_.-]+) \(([^ )]+)\)`)
	unittestSkip    = lazy.MustCompile(`(skipped ['"].*|expected failure)$`)
	unittestEnd     = lazy.MustCompile(`^Ran (\d+) tests? in [\d.]+s`)
	unittestHook    = lazy.MustCompile(`^(setUp|tearDown)(Class|Module)$`)
	unittestInHook  = lazy.MustCompile(`(?m)^\s+File ".*", line \d+, in ((async)?([sS]etUp|[tT]earDown)|_pre_setup|_post_teardown)$`)
)

// unittestRun gathers what one run printed: a line for each test, then a block for each failure.
type unittestRun struct {
	cases  []*unittestCase
	byName map[[2]string]*unittestCase
	// current is the case that the lines are about. inBlocks is set from the first failure's block on.
	current  *unittestCase
	inBlocks bool
	listed   bool
}

type unittestCase struct {
	name, owner string
	status      Status
	trace       strings.Builder
}

// readUnittest reads what unittest and Django print when they are verbose.
func readUnittest(data []byte, in Context) (Report, error) {
	var reports []Report
	run, previous := &unittestRun{}, ""
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSuffix(line, "\n")
		if end := unittestEnd.FindStringSubmatch(line); end == nil {
			run.take(line, previous)
		} else if run.listed || end[1] == "0" && len(run.cases) == 0 {
			reports, run = append(reports, run.report(in.finder())), &unittestRun{}
		} else {
			return Report{}, ErrNoReport
		}
		previous = strings.TrimSpace(line)
	}
	if len(reports) == 0 {
		return Report{}, ErrNoReport
	}
	return Merge(reports...), nil
}

func (r *unittestRun) take(line, previous string) {
	if failure := unittestFailure.FindStringSubmatch(line); failure != nil && strings.HasSuffix(previous, "==========") {
		r.inBlocks = true
		r.turnTo(failure[2], failure[3])
		r.current.status = Failed
		return
	}
	if r.inBlocks {
		if strings.Trim(line, "=-") != "" {
			r.current.trace.WriteString(line + "\n")
		}
		return
	}
	// A subtest's line is indented. What a test prints may look like a start, but for the dots or the repeated name.
	if strings.HasPrefix(line, "  ") {
		return
	}
	start := unittestStart.FindStringSubmatch(line)
	if start != nil && (strings.HasSuffix(start[0], " ") || strings.HasSuffix(start[2],
		"."+start[1]) || strings.HasPrefix(line, "test")) {
		r.listed = true
		r.turnTo(start[1], start[2])
	}
	if skip := unittestSkip.FindString(line); skip != "" && r.current != nil {
		r.current.status = Skipped
		r.current.trace.WriteString(skip)
	}
}

func (r *unittestRun) turnTo(name, owner string) {
	key := [2]string{name, strings.TrimSuffix(owner, "."+name)}
	if r.byName == nil {
		r.byName = map[[2]string]*unittestCase{}
	}
	if r.byName[key] == nil {
		r.byName[key] = &unittestCase{name: name, owner: key[1], status: Passed}
		r.cases = append(r.cases, r.byName[key])
	}
	r.current = r.byName[key]
}

func (r *unittestRun) report(find func(string) string) Report {
	var report Report
	for _, c := range r.cases {
		trace := c.trace.String()
		test := Test{ID: c.owner + "." + c.name, Name: c.name, Status: c.status, Message: pythonMessage(trace), Trace: trace}
		test.Place, test.Suites = pythonModule(c.owner, "", find)
		// The loader makes up a test for a module that it could not import, or that skipped itself.
		loader := strings.HasPrefix(c.owner, "unittest.loader.")
		if loader {
			test.ID, test.Place, test.Suites = c.name, strings.ReplaceAll(c.name, ".", "/"), nil
		}
		test.File = find(test.Place + ".py")
		if test.File != "" {
			test.Place = ""
		}
		switch {
		case c.status != Failed:
		case loader:
			report.Unloaded = append(report.Unloaded, LoadError{File: test.File, Place: test.Place, Message: test.Message})
			continue
		case unittestHook.MatchString(c.name) ||
			unittestInHook.MatchString(trace) && !strings.Contains(trace, ", in "+c.name+"\n"):
			test.Status = Errored
		}
		report.Tests = append(report.Tests, test)
	}
	return report
}

// pythonMessage returns what follows the frames of a trace.
func pythonMessage(trace string) string {
	rest := trace[strings.LastIndex(trace, "\n  File \"")+1:]
	for strings.HasPrefix(rest, "  ") {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return firstLines(cmp.Or(rest, trace))
}
