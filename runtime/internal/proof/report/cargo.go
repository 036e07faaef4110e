package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

var (
	cargoProgram  = lazy.MustCompile(`^ +Running (?:unittests )?(.+\.rs) \((.+?)(?:\.exe)?\)$`)
	cargoResult   = lazy.MustCompile(`^test ([\pL\pN_:#]+|.+ - (?:.+ )?\(line \d+\))(?: - [a-z ]+)? \.\.\.(?: (.*))?$`)
	cargoRanSome  = lazy.MustCompile(`(?m)^running [1-9]`)
	cargoTrace    = lazy.MustCompile(`^---- (.+) stdout ----$`)
	cargoOverflow = lazy.MustCompile(`^thread '(.+)' .*has overflowed its stack`)
	doctestName   = lazy.MustCompile(`^(.+?) - (?:(.+) )?\(line (\d+)\)$`)
	rustError     = lazy.MustCompile(`(?m)^(error(?:\[E\d+\])?: .*)\n +--> (.+):\d+:\d+$`)
	rustNotBuilt  = lazy.MustCompile(`(?m)^error: (could not compile|failed to run custom build command) .*`)
	rstestCase    = lazy.MustCompile(`::case_\d+\w*$`)
)

// readCargo reads what `cargo test` or `cargo nextest run` prints. Both give a test the same ID.
func readCargo(text string, in Context) Report {
	crates := newCrates(in)
	var report Report
	if nextestStart.MatchString(text) {
		report.Tests = nextestTests(text, crates)
	}
	var program *libtest
	for line := range strings.SplitSeq(text, "\n") {
		line = strings.TrimRight(line, " \t")
		running := cargoProgram.FindStringSubmatch(line)
		switch {
		case running != nil:
			program.addTo(&report, crates)
			program = &libtest{root: crates.rootOfProgram(running[2], running[1])}
		case strings.HasPrefix(line, "   Doc-tests "):
			program.addTo(&report, crates)
			program = &libtest{}
		case program != nil:
			program.read(line)
		}
	}
	program.addTo(&report, crates)
	// Once tests run, a compiler's errors are those that a test provoked.
	if report.Tests == nil {
		report.Unloaded = append(report.Unloaded, rustErrors(text, crates)...)
	}
	// A filter that matches nothing gives an empty report. A terse run, which names no test, gives none.
	if report.Tests == nil && strings.Contains(text, "\nrunning 0 tests") && !cargoRanSome.MatchString(text) {
		report.Tests = []Test{}
	}
	return report
}

func rustErrors(text string, crates *crates) []LoadError {
	notBuilt := rustNotBuilt.FindString(text)
	if notBuilt == "" {
		return nil
	}
	var faults []LoadError
	for _, fault := range rustError.FindAllStringSubmatch(text, -1) {
		faults = append(faults, LoadError{File: crates.locate(fault[2]), Message: fault[1]})
	}
	if faults == nil {
		return []LoadError{{Message: notBuilt}}
	}
	return faults
}

// libtest follows the output of one test program.
type libtest struct {
	// root is the crate's first file, and is empty for doctests.
	root   string
	names  []string
	status map[string]Status
	traces map[string][]string
	// traced is the test whose output is being printed.
	traced string
	// open is set until the summary; listing is set once the failures are being shown.
	open, listing bool
}

func (l *libtest) read(line string) {
	result, trace, overflow := cargoResult.FindStringSubmatch(line),
		cargoTrace.FindStringSubmatch(line), cargoOverflow.FindStringSubmatch(line)
	switch {
	case !l.open:
		l.open = strings.HasPrefix(line, "running ")
	case strings.HasPrefix(line, "test result: "):
		// With --nocapture, a test's output parts it from its result. The list has named those that failed.
		for _, name := range l.names {
			l.status[name] = cmp.Or(l.status[name], Passed)
		}
		l.open, l.listing, l.traced = false, false, ""
	case line == "failures:" || line == "successes:":
		l.listing, l.traced = line == "failures:", ""
	case trace != nil:
		l.traced = trace[1]
	case l.listing && l.traced == "" && strings.HasPrefix(line, "    "):
		l.set(strings.TrimSpace(line), Failed)
	case result != nil && !l.listing:
		word, _, _ := strings.Cut(result[2], ",")
		l.set(result[1], map[string]Status{"ok": Passed, "FAILED": Failed, "ignored": Skipped}[word])
		l.traced = result[1]
		if l.status[l.traced] == "" {
			l.trace(result[2])
		}
	case overflow != nil && !l.listing:
		l.set(overflow[1], Failed)
		l.traced = overflow[1]
		l.trace(line)
	case l.listing || l.status[l.traced] == "":
		l.trace(line)
	}
}

func (l *libtest) set(name string, status Status) {
	if l.status == nil {
		l.status = map[string]Status{}
	}
	if _, known := l.status[name]; !known {
		l.names = append(l.names, name)
	}
	l.status[name] = status
}

func (l *libtest) trace(line string) {
	if l.traces == nil {
		l.traces = map[string][]string{}
	}
	l.traces[l.traced] = append(l.traces[l.traced], line)
}

func (l *libtest) addTo(report *Report, crates *crates) {
	if l == nil {
		return
	}
	if l.root == "" {
		slices.SortStableFunc(l.names, func(a, b string) int { return cmp.Compare(doctestLine(a), doctestLine(b)) })
	}
	examples, blamed := map[string]int{}, false
	for _, name := range l.names {
		var test Test
		if doc := doctestName.FindStringSubmatch(name); doc != nil {
			// An item's examples are numbered, since their lines move with any edit above them.
			file := crates.locate(doc[1])
			examples[file+" "+doc[2]]++
			title := strings.TrimSpace(fmt.Sprintf("%s (example %d)", doc[2], examples[file+" "+doc[2]]))
			test = Test{ID: file + " " + title, Name: title, File: file}
		} else {
			test = crates.test(l.root, name)
		}
		// A test with no result had begun, alone, when the program ended.
		test.Status = cmp.Or(l.status[name], Failed)
		test.Trace = strings.TrimSpace(strings.Join(l.traces[name], "\n"))
		// Another thread's overflow can be printed in the middle of this test's line.
		if l.status[name] == "" && strings.Contains(test.Trace, "has overflowed its stack") {
			test.Status = Errored
		}
		if test.Status == Failed {
			test.Message = rustMessage(test.Trace)
			blamed = blamed || l.status[name] == "" || cargoOverflow.MatchString(test.Trace)
		}
		report.Tests = append(report.Tests, test)
	}
	if l.open && !blamed {
		report.Unloaded = append(report.Unloaded, LoadError{
			File: l.root, Message: "the test program ended before all its tests had",
		})
	}
}

func doctestLine(name string) int {
	doc := doctestName.FindStringSubmatch(name)
	if doc == nil {
		return 0
	}
	line, _ := strconv.Atoi(doc[3]) // the pattern admits only digits
	return line
}

var (
	rustPanic    = lazy.MustCompile(`(?m)^thread '.*' .*panicked at .*:$\n`)
	rustAfterMsg = lazy.MustCompile(`(?m)^(stack backtrace:|note: run with |FAILED$)`)
)

// rustMessage returns the text of the first panic, or else what the test printed.
func rustMessage(trace string) string {
	if at := rustPanic.FindStringIndex(trace); at != nil {
		trace = trace[at[1]:]
	}
	return firstLines(rustAfterMsg.Split(trace, 2)[0])
}
