package report

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Dialect mirrors #JUnitDialect: what one runner means by the parts of JUnit XML.
type Dialect struct {
	Class      string `json:"class,omitempty"`
	Nested     bool   `json:"nested,omitempty"`
	Separator  string `json:"separator,omitempty"`
	Parameters string `json:"parameters,omitempty"`
	Error      Status `json:"error,omitempty"`
	Unloaded   string `json:"unloaded,omitempty"`
	Errored    string `json:"errored,omitempty"`
}

// Validate returns the first field that is not a regular expression.
func (d Dialect) Validate() (field string, err error) {
	for _, pattern := range [][2]string{{"parameters", d.Parameters}, {"unloaded", d.Unloaded}, {"errored", d.Errored}} {
		if _, err := regexp.Compile(pattern[1]); err != nil {
			return pattern[0], err
		}
	}
	return "", nil
}

// deepestSuite is how far suites may nest.
const deepestSuite = 100

type junitCase struct {
	Name     string      `xml:"name,attr"`
	Class    string      `xml:"classname,attr"`
	File     string      `xml:"file,attr"`
	Failures []junitNote `xml:"failure"`
	Errors   []junitNote `xml:"error"`
	Skips    []junitNote `xml:"skipped"`
	Output   string      `xml:"system-out"`
}

type junitNote struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

type junitReader struct {
	Dialect
	parameters, unloaded, errored *regexp.Regexp
	find                          func(string) string
	report                        Report
}

func readJUnit(data []byte, in Context) (Report, error) {
	if field, err := in.JUnit.Validate(); err != nil {
		return Report{}, fmt.Errorf("%s: %w", field, err)
	}
	compile := func(pattern string) *regexp.Regexp { return regexp.MustCompile(cmp.Or(pattern, `[^\s\S]`)) }
	r := junitReader{
		Dialect: in.JUnit, find: in.finder(),
		parameters: compile(in.JUnit.Parameters), unloaded: compile(in.JUnit.Unloaded), errored: compile(in.JUnit.Errored),
	}
	decoder := xmlDecoder(data)
	var suites []string
	for found := false; ; {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && found:
			return r.report, nil
		case errors.Is(err, io.EOF):
			return Report{}, ErrNoReport
		case err != nil:
			return Report{}, err
		case len(suites) > deepestSuite:
			return Report{}, fmt.Errorf("suites nest deeper than %d", deepestSuite)
		}
		if end, ok := token.(xml.EndElement); ok && end.Name.Local == "testsuite" {
			suites = suites[:len(suites)-1]
		}
		start, _ := token.(xml.StartElement)
		found = found || strings.HasPrefix(start.Name.Local, "testsuite")
		switch start.Name.Local {
		case "testsuite":
			suites = append(suites, attribute(start, "name"))
		case "testcase":
			var c junitCase
			if err := decoder.DecodeElement(&c, &start); err != nil {
				return Report{}, err
			}
			r.add(c, suites)
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (r *junitReader) add(c junitCase, around []string) {
	test := r.name(c, around)
	test.Status = Passed
	var note junitNote
	switch {
	case len(c.Failures) > 0:
		test.Status, note = Failed, c.Failures[0]
	case len(c.Errors) > 0:
		test.Status, note = cmp.Or(r.Error, Errored), c.Errors[0]
	case len(c.Skips) > 0:
		test.Status, note = Skipped, c.Skips[0]
	}
	test.Trace = strings.TrimSpace(cmp.Or(note.Text, c.Output))
	// pytest's pointer to the rest of a long message means nothing outside its XML.
	message := strings.Replace(note.Message, "; full report in element text]", "]", 1)
	test.Message = firstLines(cmp.Or(message, test.Trace, note.Type))
	said := strings.Join([]string{c.Name, note.Type, note.Message, test.Trace}, "\n")
	if test.Status != Passed && r.unloaded.MatchString(said) {
		fault := LoadError{File: cmp.Or(test.File, r.find(c.Name)), Place: test.Place, Message: test.Message}
		if cause := r.unloaded.FindStringSubmatch(said); len(cause) > 1 && cause[1] != "" {
			fault.Message = firstLines(cause[1])
		}
		r.report.Unloaded = append(r.report.Unloaded, fault)
		return
	}
	if test.Status == Failed && r.errored.MatchString(said) {
		test.Status = Errored
	}
	r.report.Tests = append(r.report.Tests, test)
}

// name returns the test with what tells it from others.
func (r *junitReader) name(c junitCase, around []string) Test {
	test, owner := Test{File: r.find(c.File)}, c.Class
	if r.Nested {
		test.Suites = slices.DeleteFunc(slices.Clone(around), func(suite string) bool { return suite == c.File })
	}
	switch r.Class {
	case "class":
		outer, inner, nested := strings.Cut(strings.NewReplacer(`\`, "/", ".", "/", "+", "$").Replace(c.Class), "$")
		test.Place, test.Suites = outer, []string{path.Base(outer)}
		if nested {
			test.Suites = append(test.Suites, strings.Split(inner, "$")...)
		}
	case "module":
		test.Place, test.Suites = pythonModule(cmp.Or(c.Class, c.Name), c.File, r.find)
		// For a function, the file that is given may be a decorator's. A method may be inherited from there.
		module := r.find(test.Place + ".py")
		if len(test.Suites) == 0 || test.File == "" {
			test.File = cmp.Or(module, test.File)
		}
		if c.Class == "" {
			test.Place = cmp.Or(c.File, test.Place)
		}
		owner = strings.Join(append([]string{cmp.Or(module, test.Place+".py")}, test.Suites...), "::")
	case "path":
		test.File = cmp.Or(test.File, r.find(c.Class))
		owner = cmp.Or(test.File, c.Class)
	default:
		owner = strings.Join(slices.DeleteFunc(append([]string{test.File}, test.Suites...), func(s string) bool {
			return s == ""
		}), "::")
	}
	test.ID = strings.TrimPrefix(owner+"::"+c.Name, "::")
	test.Name = r.parameters.ReplaceAllString(c.Name, "")
	if r.Separator != "" {
		parts := strings.Split(test.Name, r.Separator)
		test.Name, test.Suites = parts[len(parts)-1], append(test.Suites, parts[:len(parts)-1]...)
	}
	if test.File != "" {
		test.Place = ""
	}
	return test
}
