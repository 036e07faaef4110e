package prove

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/runtime/internal/base/process"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/setup"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/wasm/abi"
)

const (
	// mostTrials is how many files of a suite are tried, since the tests of one may all be skipped.
	mostTrials = 3
	// mostOutlined is how many files of a suite are read in search of those.
	mostOutlined = 50
)

// Trial is a run of one small test file, which shows whether a suite's tests can run.
type Trial struct {
	// Suite is the package's test command. File is the test file, and is empty if none could be run alone.
	Suite testrun.Command `json:"suite"`
	File  string          `json:"file"`
	// Outcome is empty if nothing was run.
	Outcome testrun.Outcome `json:"outcome"`
	// Problem says why the tests cannot run, and Output is then the end of what was printed.
	Problem string `json:"problem"`
	Output  string `json:"output"`
}

// trySuite runs the suite's smallest test files until one shows that tests run.
func trySuite(ctx context.Context, session *proof.Session, suite testrun.Command) (Trial, error) {
	trial, scan := Trial{Suite: suite}, session.Scanned()
	files, err := smallTestFiles(ctx, session, suite)
	if err != nil {
		return trial, err
	}
	for _, file := range files {
		command := testrun.Cover(scan, session.Testing, []string{file.Path}, nil, 1)[0]
		only := namedTests(file)
		if len(command.Tests) == 0 && (len(only) == 0 || !hasFilter(scan, session.Testing, suite)) {
			continue
		}
		output, finished := session.Announce(command, "")
		opts := testrun.Options{Root: session.Root, Files: scan.Files, Only: only, Shell: process.Shell{}}
		opts.Limit, opts.Live = session.Limit, output
		result, err := testrun.Run(ctx, command, session.Testing, opts)
		finished()
		if err != nil {
			return trial, err
		}
		trial = Trial{Suite: suite, File: file.Path, Outcome: result.Outcome, Problem: whyNoTestRan(result)}
		if trial.Problem != "" {
			trial.Output = session.Redact(result.Output)
		}
		mayBeThisFile := result.Outcome == testrun.Broken && result.Missing == "" && result.Blocked == ""
		if result.Outcome != testrun.Empty && (trial.Problem == "" || !mayBeThisFile) {
			return trial, nil
		}
	}
	if missing := missingTools(session, suite); trial.File == "" && len(missing) > 0 {
		trial.Problem = missing[0] + " is not installed"
	}
	return trial, nil
}

func whyNoTestRan(result testrun.Result) string {
	ran := func(test report.Test) bool { return test.Status == report.Passed || test.Status == report.Failed }
	switch {
	case result.Missing != "":
		return result.Missing + " is not installed"
	case result.Blocked != "":
		return result.Blocked
	case result.Outcome == testrun.TimedOut:
		return "the time limit was reached"
	case result.Outcome == testrun.Broken && !slices.ContainsFunc(result.Tests, ran):
		return "the command failed before a test ran"
	}
	return ""
}

// smallTestFiles returns the first few of the suite's files that declare tests, the smallest first.
func smallTestFiles(ctx context.Context, session *proof.Session, suite testrun.Command) ([]abi.FileOutline, error) {
	scan, rules := session.Scanned(), session.Testing
	var names []string
	sizes := map[string]int64{}
	for _, name := range scan.Files {
		inTests := slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
			return paths.Match(session.Replay.Tests, part)
		})
		// Rust keeps tests in its sources.
		if !rules.IsCode(name) || !inTests && rules.EcosystemOf(name) != "rust" {
			continue
		}
		gate := testrun.Gate(scan, rules, suite.Kind, name)
		if gate.Run != suite.Run || gate.Dir != suite.Dir {
			continue
		}
		if info, err := session.Disk.Stat(name); err == nil && info.Size() > 0 {
			names, sizes[name] = append(names, name), info.Size()
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(sizes[a], sizes[b]) })
	var found []abi.FileOutline
	for batch := range slices.Chunk(names, mostOutlined) {
		outlines, err := session.Outline(ctx, session.Disk, abi.OutlineRequest{Paths: batch})
		if err != nil {
			return nil, err
		}
		found = slices.DeleteFunc(outlines.Files, func(file abi.FileOutline) bool { return len(file.Tests) == 0 })
		if len(found) > 0 {
			break
		}
	}
	slices.SortStableFunc(found, func(a, b abi.FileOutline) int { return cmp.Compare(sizes[a.Path], sizes[b.Path]) })
	return found[:min(len(found), mostTrials)], nil
}

// namedTests returns those of a file's tests whose names are known before they run.
func namedTests(file abi.FileOutline) []report.Test {
	var tests []report.Test
	for _, test := range file.Tests {
		if !test.Dynamic {
			tests = append(tests, report.Test{Name: test.Name, Suites: test.Suites, File: file.Path})
		}
	}
	return tests
}

// hasFilter says whether the runner of the suite's package can select tests by name.
func hasFilter(scan *abi.Scan, rules *testrun.Rules, suite testrun.Command) bool {
	return slices.ContainsFunc(scan.Packages, func(p abi.Package) bool {
		return setup.Owns(p, suite) && rules.Runners[p.Traits["runner"]].Filter != nil
	})
}

func missingTools(session *proof.Session, command testrun.Command) []string {
	return setup.MissingTools(session.Root, command.Dir, command.Run, session.Testing.VirtualEnvironments)
}

// missingGateTools names the programs that the gates in the suites' folders lack or, with no suite, all gates.
func missingGateTools(root string, p *policy.Policy, scan *abi.Scan, suites []testrun.Command) []Need {
	var needs []Need
	for _, pkg := range scan.Packages {
		inPackage := func(suite testrun.Command) bool { return paths.Contains(pkg.Path, suite.Dir) || setup.Owns(pkg, suite) }
		if len(suites) > 0 && !slices.ContainsFunc(suites, inPackage) {
			continue
		}
		for _, kind := range append([]string{"lint", "typecheck"}, p.TeamGates()...) {
			gate := pkg.Commands[kind]
			for _, tool := range setup.MissingTools(root, cmp.Or(gate.Dir, pkg.Path), gate.Run, p.Testing.VirtualEnvironments) {
				needs = append(needs, Need{Kind: abi.NeedTool, Name: tool, Evidence: gate.Evidence, Status: setup.Missing})
			}
		}
	}
	return needs
}
