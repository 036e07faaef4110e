//go:build unix

package testrun_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/runner/runtime/internal/base/process"
	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/wasm/abi"
)

var rewrite = flag.Bool("rewrite", false, "rewrite what the live runs are expected to give")

// TestLive runs real runners on the projects in testdata/live. Each starts with a command that finds
// its tools, after "required: " or, if CI may lack them, "optional: ". An entry named "$ RUNNER COMMAND"
// holds what that command gives. RUNNER is "-" if it is not known, and ends in "+" for a narrowed run.
// COMMAND may end in " #only NAME,NAME", " #race", or " #canary FILE", which runs just a canary beside that file.
func TestLive(t *testing.T) {
	names, _ := filepath.Glob("testdata/live/*.txtar")
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			needTools(t, string(archive.Comment))
			opts := project(t, archive)
			for i, entry := range archive.Files {
				fields := strings.SplitN(entry.Name, " ", 3)
				if fields[0] != "$" {
					continue
				}
				line, beside, planted := strings.Cut(fields[2], " #canary ")
				line, opts := withOptions(line, opts)
				command := testrun.Command{Kind: "test", Runner: strings.Trim(fields[1], "-+"), Run: line}
				if strings.HasSuffix(fields[1], "+") {
					command.Tests = []string{"some"}
				}
				if planted {
					opts = withCanary(t, command.Runner, beside, opts)
				}
				result, err := testrun.Run(t.Context(), command, rules, opts)
				if err != nil {
					t.Fatal(err)
				}
				got := summary(result, opts)
				if got != string(entry.Data) && !*rewrite {
					t.Errorf("%s\ngot:\n%swant:\n%soutput:\n%s", entry.Name, got, entry.Data, result.Output)
				}
				t.Logf("%s\n%s", entry.Name, result.Output)
				archive.Files[i].Data = []byte(got)
			}
			if *rewrite {
				if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func withOptions(line string, opts testrun.Options) (string, testrun.Options) {
	line, opts.Race = strings.CutSuffix(line, " #race")
	line, names, filtered := strings.Cut(line, " #only ")
	for name := range strings.SplitSeq(names, ",") {
		if filtered {
			opts.Only = append(opts.Only, report.Test{Name: name})
		}
	}
	return line, opts
}

func withCanary(t *testing.T, runner, beside string, opts testrun.Options) testrun.Options {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(opts.Root, beside))
	if err != nil {
		t.Fatal(err)
	}
	p := abi.Package{Path: ".", Ecosystem: rules.EcosystemOf(beside), Traits: map[string]string{"runner": runner}}
	file, content, test := testrun.Canary(&abi.Scan{Packages: []abi.Package{p}}, rules, beside, string(text))
	if err := os.WriteFile(filepath.Join(opts.Root, file), content, 0o644); err != nil {
		t.Fatal(err)
	}
	opts.Files, opts.Only = slices.Sorted(slices.Values(append([]string{file}, opts.Files...))), []report.Test{test}
	return opts
}

func needTools(t *testing.T, comment string) {
	t.Helper()
	live := os.Getenv("RUNNER_TEST_LIVE") == "1"
	kind, probe, _ := strings.Cut(comment, ": ")
	if kind == "optional" && !live {
		t.Skip("set RUNNER_TEST_LIVE=1 to run it")
	}
	out, err := exec.CommandContext(t.Context(), "sh", "-ec", probe).CombinedOutput()
	if err != nil && live && kind != "optional" {
		t.Fatalf("%s%v: %s", probe, err, out)
	}
	if err != nil {
		t.Skipf("%s%v", probe, err)
	}
}

func project(t *testing.T, archive *txtar.Archive) testrun.Options {
	t.Helper()
	opts := testrun.Options{Shell: process.Shell{}, Root: filepath.Join(t.TempDir(), "my shop"), Env: []string{"PYTHONDONTWRITEBYTECODE=1", "npm_config_update_notifier=false"}}
	sources := &txtar.Archive{}
	for _, file := range archive.Files {
		if !strings.HasPrefix(file.Name, "$") {
			sources.Files, opts.Files = append(sources.Files, file), append(opts.Files, file.Name)
		}
	}
	slices.Sort(opts.Files)
	if err := txtar.Write(sources, opts.Root); err != nil {
		t.Fatal(err)
	}
	return opts
}

func summary(result testrun.Result, opts testrun.Options) string {
	var lines []string
	for _, test := range result.Tests {
		frames := testrun.Frames(test.Trace, test, opts.Root, opts.Files)
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s = %s | %s%s %q %s | %s", test.ID, test.Status, test.File, test.Place, test.Suites, test.Name, strings.Join(frames, " ")))+"\n")
	}
	for _, fault := range result.Unloaded {
		lines = append(lines, fmt.Sprintf("unloaded %q\n", fault.File+fault.Place))
	}
	slices.Sort(lines)
	return strings.TrimSpace(fmt.Sprintf("%s named=%t %s", result.Outcome, result.Named, result.Missing)) + "\n" + strings.Join(lines, "")
}
