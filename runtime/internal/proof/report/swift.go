package report

import (
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

var (
	// XCTest names a test '-[Module.Class method]' on Apple's systems, and 'Class.method' elsewhere.
	xcTestResult       = lazy.MustCompile(`^Test Case '(?:-\[\w+\.)?(\w+)[ .](\w+)\]?' (passed|failed|skipped) `)
	swiftTestingResult = lazy.MustCompile(`^\S+ +Test ((\w+)\([\w:]*\)) (?:with \d+ test cases? )?(passed|failed|skipped)\b`)
	swiftIssue         = lazy.MustCompile(`^\S+ +Test (\w+\([\w:]*\)) recorded an issue|^.+\.swift:\d+: error: (?:-\[\w+\.)?(\w+)[ .](\w+)\]? : `)
	swiftCompileError  = lazy.MustCompile(`(?m)^(\S.*\.swift):\d+:\d+: error: (.*)`)
)

// readSwift reads the console, since XCTest writes XML only in a parallel run, with skipped tests as passed.
func readSwift(text string, in Context) Report {
	var report Report
	issues := map[string][]string{}
	for line := range strings.SplitSeq(text, "\n") {
		var test Test
		if issue := swiftIssue.FindStringSubmatch(line); issue != nil {
			id := issue[1] + strings.TrimPrefix(issue[2]+"."+issue[3], ".")
			issues[id] = append(issues[id], line)
			continue
		} else if result := xcTestResult.FindStringSubmatch(line); result != nil {
			test = Test{ID: result[1] + "." + result[2], Name: result[2], Suites: []string{result[1]}, Status: Status(result[3])}
		} else if result := swiftTestingResult.FindStringSubmatch(line); result != nil {
			test = Test{ID: result[1], Name: result[2], Status: Status(result[3])}
		} else {
			continue
		}
		if test.Status == Failed {
			test.Trace = strings.Join(issues[test.ID], "\n")
			test.Message = firstLines(test.Trace)
		}
		report.Tests = append(report.Tests, test)
	}
	if report.Tests == nil {
		for _, fault := range swiftCompileError.FindAllStringSubmatch(text, -1) {
			report.Unloaded = append(report.Unloaded, LoadError{File: in.Find(fault[1]), Message: fault[2]})
		}
	}
	return report
}
