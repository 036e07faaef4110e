package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

var (
	jvmParameters = lazy.MustCompile(`[({\[].*`)
	jvmReportPath = lazy.MustCompile(`(target/[^/]+|build/test-results/[^/]+)/[^/]+$`)
	jvmFrame      = lazy.MustCompile(`(?m)^\s+at `)
	// These end a test's body, yet leave no frame of it in the trace.
	jvmFrameless    = lazy.MustCompile(`^\S*(StackOverflowError|OutOfMemoryError|TimeoutException|TimedOutException)\b|^\S+: Expected (exception|test to throw)`)
	jvmCompileError = lazy.MustCompile(`(?m)^(?:\[ERROR\] (.+\.(?:java|kt|scala|groovy)): ?[\[(]\d+, ?\d+[\])]|(\S.*\.java):\d+: error:|e: (?:file://)?(.+\.kt):\d+:\d+) (.*)`)
	jvmNotBuilt     = lazy.MustCompile(`(?m)^(\[ERROR\] Failed to execute goal .*:(test-?)?[cC]ompile .*|Execution failed for task '\S*:compile\w*'.*)`)
	jvmCrash        = lazy.MustCompile(`The forked VM terminated without properly saying goodbye|There was an error in the forked process|There was a timeout.* in the fork|Process 'Gradle Test Executor \d+' finished with non-zero exit value \d+`)
)

// readSurefire reads a class's report, which lies in a module's target folder, or Gradle's in its build folder.
func readSurefire(data []byte, in Context) (Report, error) {
	var report Report
	classes := jvmClasses{in, map[[2]string]string{}}
	var suite struct {
		Cases []xmlCase `xml:"testcase"`
	}
	if err := xmlDecoder(data).Decode(&suite); err != nil {
		return report, fmt.Errorf("%s: %w", in.Path, err)
	}
	module := path.Clean(jvmReportPath.ReplaceAllString(in.Path, ""))
	for _, c := range suite.Cases {
		status, trace := Passed, ""
		if fault := cmp.Or(c.Failure, c.Error); fault != nil {
			status, trace = Failed, cmp.Or(fault.Text, fault.Message)
		} else if c.Skipped != nil {
			status = Skipped
		}
		report.Tests = append(report.Tests, classes.test(module, c.ClassName, c.Name, status, trace))
	}
	return report, nil
}

// xmlCase is a testcase as Surefire and PHPUnit write it.
type xmlCase struct {
	Name      string    `xml:"name,attr"`
	ClassName string    `xml:"classname,attr"`
	File      string    `xml:"file,attr"`
	Failure   *xmlFault `xml:"failure"`
	Error     *xmlFault `xml:"error"`
	Skipped   *xmlFault `xml:"skipped"`
}

type xmlFault struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// readGradle reads the lines that the rules' init script writes. Gradle's own XML will not do: it
// has a test's display name, such as "[1] a", in place of its method.
func readGradle(data []byte, in Context) (Report, error) {
	var report Report
	classes := jvmClasses{in, map[[2]string]string{}}
	for lines := json.NewDecoder(bytes.NewReader(data)); lines.More(); {
		var line struct{ Folder, Task, Class, Name, Result, Trace string }
		if err := lines.Decode(&line); err != nil {
			return report, err
		}
		status := cmp.Or(map[string]Status{"SUCCESS": Passed, "SKIPPED": Skipped}[line.Result], Failed)
		test := classes.test(cmp.Or(in.Find(line.Folder), "."), line.Class, line.Name, status, line.Trace)
		// Android and Kotlin Multiplatform run one test in several tasks.
		if line.Task != "test" {
			test.ID += " (" + line.Task + ")"
		}
		report.Tests = append(report.Tests, test)
	}
	return report, nil
}

// readJVMFaults finds in the output of Maven or Gradle why tests are missing from their reports.
func readJVMFaults(text string, in Context) Report {
	var faults []LoadError
	if notBuilt := jvmNotBuilt.FindString(text); notBuilt != "" {
		// Both tools print each error twice.
		seen := map[LoadError]bool{}
		for _, found := range jvmCompileError.FindAllStringSubmatch(text, -1) {
			fault := LoadError{File: in.Find(cmp.Or(found[1], found[2], found[3])), Message: found[4]}
			if !seen[fault] {
				faults = append(faults, fault)
			}
			seen[fault] = true
		}
		if faults == nil {
			faults = []LoadError{{Message: notBuilt}}
		}
	}
	if crash := jvmCrash.FindString(text); crash != "" {
		faults = append(faults, LoadError{Message: crash})
	}
	return Report{Unloaded: faults}
}

// jvmClasses remembers the file of each class of a module.
type jvmClasses struct {
	in    Context
	files map[[2]string]string
}

func (j jvmClasses) test(module, class, name string, status Status, trace string) Test {
	outermost, _, _ := strings.Cut(class, "$")
	test := Test{
		ID:   strings.TrimPrefix(module+" ", ". ") + class,
		Name: jvmParameters.ReplaceAllString(name, ""), Suites: strings.Split(class[strings.LastIndex(class, ".")+1:], "$"),
		Place: strings.ReplaceAll(outermost, ".", "/"), Status: status,
	}
	if test.File = j.file(module, test.Place); test.File != "" {
		test.Place = ""
	}
	// Each tool has its own name for the case that stands for a class which could not be set up.
	switch name {
	case "", class, "initializationError", "executionError", "classMethod":
		test.Name = ""
	default:
		test.ID += "#" + strings.Replace(name, "()", "", 1)
	}
	if status == Failed {
		test.Trace = strings.TrimSpace(trace)
		test.Message = firstLines(jvmFrame.Split(test.Trace, 2)[0])
		if !failedInBody(test.Name, test.Trace) {
			test.Status = Errored
		}
	}
	return test
}

// failedInBody goes by the trace, since no report says whether a hook or an extension threw.
func failedInBody(method, trace string) bool {
	return method != "" && (strings.Contains(trace,
		"."+method+"(") || strings.Contains(trace, "$"+method+"$") || strings.Contains(trace, "."+method+"$") ||
		jvmFrameless.MatchString(trace) || !jvmFrame.MatchString(trace))
}

func (j jvmClasses) file(module, place string) string {
	key := [2]string{module, place}
	if _, known := j.files[key]; !known && j.in.Tree != nil {
		j.files[key] = ""
		if found, _ := fs.Glob(j.in.Tree, path.Join(module, "src/*/*", place)+".*"); len(found) == 1 {
			j.files[key] = found[0]
		}
	}
	return j.files[key]
}
