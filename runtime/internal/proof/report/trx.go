package report

import (
	"cmp"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

var dotnetCompileError = lazy.MustCompile(`(?m)^\s*(\S.*\.[cf]s)\(\d+,\d+\): error ([CF]S\d+: .*?)(?: \[.*\])?$`)

// readTRX reads the files that `dotnet test` writes, one for each project and framework.
func readTRX(data []byte, _ Context) (Report, error) {
	var report Report
	type method struct {
		Class string `xml:"className,attr"`
		Name  string `xml:"name,attr"`
	}
	var run struct {
		Results []struct {
			ID      string `xml:"testId,attr"`
			Name    string `xml:"testName,attr"`
			Outcome string `xml:"outcome,attr"`
			Message string `xml:"Output>ErrorInfo>Message"`
			Stack   string `xml:"Output>ErrorInfo>StackTrace"`
		} `xml:"Results>UnitTestResult"`
		Definitions []struct {
			ID     string `xml:"id,attr"`
			Method method `xml:"TestMethod"`
		} `xml:"TestDefinitions>UnitTest"`
	}
	if err := xmlDecoder(data).Decode(&run); err != nil {
		return report, err
	}
	methods := map[string]method{}
	for _, definition := range run.Definitions {
		methods[definition.ID] = definition.Method
	}
	for _, result := range run.Results {
		// The assembly may follow the class, and a case's arguments the method.
		class, _, _ := strings.Cut(methods[result.ID].Class, ",")
		name, _, _ := strings.Cut(methods[result.ID].Name, "(")
		outermost, _, _ := strings.Cut(class, "+")
		test := Test{
			ID: class + "." + strings.TrimPrefix(result.Name, class+"."), Name: name,
			Suites: strings.Split(class[strings.LastIndex(class, ".")+1:], "+"), Place: strings.ReplaceAll(outermost, ".", "/"),
			Status: cmp.Or(trxOutcomes[result.Outcome], Errored),
		}
		if test.Status == Failed || test.Status == Errored {
			test.Message, test.Trace = firstLines(result.Message), strings.TrimSpace(result.Message+"\n"+result.Stack)
		}
		// A trace without the method is that of a constructor or a set-up method.
		if test.Status == Failed && result.Stack != "" && !strings.Contains(result.Stack, "."+name+"(") &&
			!strings.Contains(result.Stack, "<"+name+">") {
			test.Status = Errored
		}
		report.Tests = append(report.Tests, test)
	}
	return report, nil
}

func readDotnetFaults(text string, in Context) Report {
	var report Report
	for _, fault := range dotnetCompileError.FindAllStringSubmatch(text, -1) {
		report.Unloaded = append(report.Unloaded, LoadError{File: in.Find(fault[1]), Message: fault[2]})
	}
	return report
}

var trxOutcomes = map[string]Status{
	"Passed":       Passed,
	"Failed":       Failed,
	"Timeout":      Failed,
	"NotExecuted":  Skipped,
	"Inconclusive": Skipped,
}
