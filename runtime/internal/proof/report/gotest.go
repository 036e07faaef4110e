package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/modfile"

	"example.com/runner/runtime/internal/base/lazy"
)

// goEvent is a line of `go test -json`.
type goEvent struct {
	Action, Package, Test, Output string
	ImportPath, FailedBuild       string
}

func parseGoEvent(line []byte) (event goEvent, ok bool) {
	ok = bytes.HasPrefix(line, []byte(`{"`)) && json.Unmarshal(line, &event) == nil
	return event, ok && event.Action != "" && (event.Package != "" || event.ImportPath != "")
}

// GoText returns the text that a line of `go test -json` stands for, if it is such a line.
func GoText(line []byte) (text string, ok bool) {
	event, ok := parseGoEvent(line)
	return event.Output, ok
}

var (
	goFraming = lazy.MustCompile(`^(=== (RUN|PAUSE|CONT|NAME) |\s*--- (PASS|FAIL|SKIP): |(PASS|FAIL)\n|FAIL\t|exit status \d+\n)`)
	goCrash   = lazy.MustCompile(`(?m)^(panic: |fatal error: )`)
	// goCulprit finds a test among the frames of a goroutine, or as its creator.
	goCulprit = lazy.MustCompile(`(?m)^(?:created by )?\S+\.((?:Test|Fuzz|Example)[\pL\pN_]*)[.( ]`)
	goTimeout = lazy.MustCompile(`panic: test timed out after .*\n\s*running tests:\n(?:\t+\S+ \(\S+\)\n)+`)
	goRunning = lazy.MustCompile(`(?m)^\t+(\S+) \((\S+)\)$`)
	// A method of a testify suite runs as a subtest under its own name.
	goMethod = lazy.MustCompile(`^Test[\p{Lu}_\d][\pL\pN_]*$`)
	goHook   = lazy.MustCompile(`\)\.(Setup|TearDown)(Suite|Test|SubTest)\(`)
)

type goTest struct {
	name string
	// status is empty until the test ends.
	status Status
	paused bool
	output strings.Builder
}

// goPackage is one run of a package's tests.
type goPackage struct {
	path   string
	tests  []*goTest
	byName map[string]*goTest
	// last is the test that was heard of last, and output what was printed outside any test.
	last   *goTest
	output strings.Builder
}

func readGo(data []byte, in Context) (Report, error) {
	var reports []Report
	running, builds, modules := map[string]*goPackage{}, map[string][]string{}, goModules(in)
	for line := range bytes.Lines(data) {
		event, ok := parseGoEvent(line)
		if !ok {
			continue
		}
		if event.Package == "" {
			builds[event.ImportPath] = append(builds[event.ImportPath], event.Output)
			continue
		}
		if running[event.Package] == nil {
			running[event.Package] = &goPackage{path: event.Package, byName: map[string]*goTest{}}
		}
		p := running[event.Package]
		if event.Test != "" || !slices.Contains([]string{"pass", "fail", "skip"}, event.Action) {
			p.take(event)
			continue
		}
		p.output.WriteString(strings.Join(builds[event.FailedBuild], ""))
		reports = append(reports, p.report(goFolder(modules, p.path), event.Action == "fail"))
		delete(running, event.Package)
	}
	if len(reports) == 0 {
		return Report{}, ErrNoReport
	}
	return Merge(reports...), nil
}

func (p *goPackage) take(event goEvent) {
	output := &p.output
	if event.Action == "run" && !strings.HasPrefix(event.Test, "Benchmark") {
		p.byName[event.Test] = &goTest{name: event.Test}
		p.tests = append(p.tests, p.byName[event.Test])
	}
	if test := p.byName[event.Test]; test != nil {
		p.last, output = test, &test.output
		switch event.Action {
		case "pause", "cont":
			test.paused = event.Action == "pause"
		case "pass":
			test.status = Passed
		case "fail":
			test.status = Failed
		case "skip":
			test.status = Skipped
		}
	}
	if !goFraming.MatchString(event.Output) {
		output.WriteString(event.Output)
	}
}

func (p *goPackage) report(folder string, failed bool) Report {
	if failed && len(p.tests) == 0 {
		return Report{Unloaded: []LoadError{{Place: folder, Message: firstLines(p.output.String())}}}
	}
	if failed {
		p.blame()
	}
	var report Report
	for _, test := range p.tests {
		if test.status == "" && test.paused {
			continue
		}
		names, trace := strings.Split(test.name, "/"), test.output.String()
		name, status := names[0], cmp.Or(test.status, Errored)
		if len(names) > 1 && goMethod.MatchString(names[1]) {
			name = names[1]
		}
		if status == Failed && goHook.MatchString(trace) {
			status = Errored
		}
		message, _, _ := strings.Cut(trace, "\ngoroutine ")
		if test.status == "" {
			message = "the run ended before this test did"
		}
		report.Tests = append(report.Tests, Test{
			ID: p.path + "." + test.name, Name: name, Place: folder, Status: status, Message: firstLines(message), Trace: trace,
		})
	}
	return report
}

// blame finds the test that ended a failed package's process, for which go reports no result.
func (p *goPackage) blame() {
	said := p.output.String()
	if p.last != nil {
		said = p.last.output.String() + said
	}
	if p.blameTimeout() {
		return
	}
	suspect := p.last
	if at := goCrash.FindStringIndex(said); at != nil {
		said = said[at[0]:]
		// Output goes to the test that spoke last, but the trace knows whose goroutine it was.
		found := goCulprit.FindStringSubmatch(said)
		if found != nil && p.byName[found[1]] != nil && !strings.HasPrefix(suspect.name, found[1]+"/") {
			suspect = p.byName[found[1]]
			suspect.status, suspect.paused = "", false
		}
	}
	if suspect.status != "" || suspect.paused {
		// After a subtest has ended, its parent is running again.
		for _, test := range p.tests {
			if test.status == "" && strings.HasPrefix(p.last.name, test.name+"/") {
				suspect = test
			}
		}
	}
	if suspect.status == "" && !suspect.paused {
		if suspect != p.last {
			suspect.output.WriteString(said)
		} else {
			suspect.output.WriteString(p.output.String())
		}
		for _, test := range p.tests {
			if test == suspect || strings.HasPrefix(suspect.name, test.name+"/") {
				test.status = Failed
			}
		}
	}
	if !slices.ContainsFunc(p.tests, func(test *goTest) bool { return test.status == Failed }) {
		main := &goTest{name: "TestMain", status: Errored}
		main.output.WriteString(p.output.String())
		p.tests = append(p.tests, main)
	}
}

// blameTimeout fails the test that had run longest when -timeout ended the process, and those around it.
func (p *goPackage) blameTimeout() bool {
	said := p.output.String()
	for _, test := range p.tests {
		said += test.output.String()
	}
	at := goTimeout.FindStringIndex(said)
	if at == nil {
		return false
	}
	running := goRunning.FindAllStringSubmatch(said[at[0]:at[1]], -1)
	var hung []string
	var longest time.Duration
	for _, entry := range running {
		waitsForSubtest := slices.ContainsFunc(running, func(other []string) bool {
			return strings.HasPrefix(other[1], entry[1]+"/")
		})
		elapsed, err := time.ParseDuration(entry[2])
		if err != nil || waitsForSubtest || elapsed < longest || p.byName[entry[1]] == nil {
			continue
		}
		if elapsed > longest {
			hung, longest = nil, elapsed
		}
		hung = append(hung, entry[1])
	}
	for _, test := range p.tests {
		if !slices.ContainsFunc(hung, func(name string) bool { return strings.HasPrefix(name+"/", test.name+"/") }) {
			continue
		}
		test.status = Failed
		if !goTimeout.MatchString(test.output.String()) {
			test.output.WriteString(said[at[0]:])
		}
	}
	return len(hung) > 0
}

// goModules returns the folders of the workspace's modules by their paths.
func goModules(in Context) map[string]string {
	modules := map[string]string{}
	for _, file := range slices.Concat(in.Files, []string{"go.mod", path.Join(in.Dir, "go.mod")}) {
		if in.Tree == nil || path.Base(file) != "go.mod" {
			continue
		}
		if text, err := fs.ReadFile(in.Tree, file); err == nil {
			modules[modfile.ModulePath(text)] = path.Dir(file)
		}
	}
	return modules
}

// goFolder returns the folder of a package, or "" if it is in none of the modules.
func goFolder(modules map[string]string, importPath string) string {
	for module := importPath; module != path.Dir(module); module = path.Dir(module) {
		if folder, found := modules[module]; found {
			return path.Join(folder, strings.TrimPrefix(importPath, module))
		}
	}
	return ""
}
