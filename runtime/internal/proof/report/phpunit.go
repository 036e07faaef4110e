package report

import (
	"cmp"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

var (
	phpDataSet   = lazy.MustCompile(` with data set .*`)
	phpFrame     = lazy.MustCompile(`(?m)^(?:at )?(\S.*\.php):(\d+)$`)
	phpBlock     = lazy.MustCompile(`\bfunction\s+(\w+)|^\s*(beforeEach|afterEach|beforeAll|afterAll|it|test)\(`)
	phpNotLoaded = lazy.MustCompile(`(?m)^(?:PHP )?(?:Fatal|Parse) error: +(.*) in (.+\.php)(?::| on line )\d+$|^Message: +(.*)\nLocation: (.+\.php):\d+$`)
	phpSummary   = lazy.MustCompile(`(?m)^(OK \(\d| *Tests: +\d)`)
	phpHooks     = []string{
		"setUp", "tearDown", "setUpBeforeClass", "tearDownAfterClass", "beforeEach", "afterEach", "beforeAll", "afterAll",
	}
)

type phpSuite struct {
	Suites []phpSuite `xml:"testsuite"`
	Cases  []xmlCase  `xml:"testcase"`
}

// readPHPUnit reads the JUnit XML of PHPUnit and Pest.
func readPHPUnit(data []byte, in Context) (Report, error) {
	var all phpSuite
	err := xmlDecoder(data).Decode(&all)
	return Report{Tests: all.tests(in)}, err
}

// readPHPFaults finds the fatal error that kept the XML from being written.
func readPHPFaults(text string, in Context) Report {
	fault := phpNotLoaded.FindStringSubmatch(text)
	if fault == nil || phpSummary.MatchString(text) {
		return Report{}
	}
	return Report{Unloaded: []LoadError{{File: in.Find(cmp.Or(fault[2], fault[4])), Message: cmp.Or(fault[1], fault[3])}}}
}

func (s phpSuite) tests(in Context) []Test {
	var tests []Test
	for _, c := range s.Cases {
		class := strings.Split(c.ClassName, ".")
		test := Test{
			ID:     strings.Join(class, `\`) + "::" + c.Name,
			Name:   phpDataSet.ReplaceAllString(c.Name, ""),
			Suites: class[len(class)-1:],
			Status: Passed,
		}
		// Pest adds the test's name to its file, or gives no file at all.
		if file, _, _ := strings.Cut(c.File, "::"); strings.HasSuffix(file, ".php") {
			test.File = in.Find(file)
		} else {
			test.Place = strings.Join(class, "/")
		}
		switch fault := cmp.Or(c.Failure, c.Error); {
		case fault != nil && !strings.Contains(fault.Type, "RiskyTestError"):
			test.Status, test.Trace = Failed, strings.TrimSpace(fault.Text)
			heading, rest, _ := strings.Cut(test.Trace, "\n")
			test.Message = firstLines(cmp.Or(phpFrame.Split(rest, 2)[0], heading))
			frames := phpFrame.FindAllStringSubmatch(test.Trace, -1)
			if last := len(frames) - 1; last >= 0 &&
				slices.Contains(phpHooks, in.enclosing(frames[last][1], frames[last][2], phpBlock)) {
				test.Status = Errored
			}
		// A risky test does not fail the run, and checks nothing.
		case fault != nil || c.Skipped != nil:
			test.Status = Skipped
		}
		tests = append(tests, test)
	}
	for _, inner := range s.Suites {
		tests = append(tests, inner.tests(in)...)
	}
	return tests
}
