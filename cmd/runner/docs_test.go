package main

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
)

var (
	fence       = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	runnerLine  = regexp.MustCompile(`(?m)^((?:\w+=\S+ )*)runner (.*?)(?: [|>] [^#\n]*)?(?: +# (.*))?$`)
	statedExit  = regexp.MustCompile(`exits (\d)`)
	link        = regexp.MustCompile(`\]\(([^):]*?)(?:#([^)]*))?\)`)
	headingLine = regexp.MustCompile(`(?m)^#+ (.*)$`)
)

func manualPages() []string {
	pages, _ := filepath.Glob("../../docs/*.md")
	return append(pages, "../../README.md")
}

// A newcomer has a copy of the shop, a sibling, an empty home, and no real program but sh and go.
type newcomer struct {
	*testing.T
	dir string
	env []string
}

func arrive(t *testing.T) newcomer {
	t.Helper()
	home, bin := t.TempDir(), t.TempDir()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"shop", "billing"} {
		must(os.CopyFS(filepath.Join(home, "src", name), os.DirFS("../../fixtures/shop")))
		must(os.Mkdir(filepath.Join(home, "src", name, ".git"), 0o777))
	}
	for _, name := range []string{"sh", "go"} {
		program, err := exec.LookPath(name)
		must(err)
		must(os.Symlink(program, filepath.Join(bin, name)))
	}
	// Even a dry run looks for the back end's program.
	must(os.WriteFile(filepath.Join(bin, "claude"), []byte("#!/bin/sh\nexit 1\n"), 0o777))
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	must(err)
	return newcomer{t, filepath.Join(home, "src", "shop"), []string{
		"HOME=" + home, "PATH=" + bin, "RUNNER_CACHE_DIR=" + warmCache(t), "SOURCE_DATE_EPOCH=1791896398",
		"GOCACHE=" + strings.TrimSpace(string(goCache)), "GOTOOLCHAIN=local", "GOPROXY=off", nativeEngine,
	}}
}

// run runs one shown line, up to any pipe. It must exit 0, unless its comment says "exits N".
func (n newcomer) run(line string) string {
	n.Helper()
	parts := runnerLine.FindStringSubmatch(line)
	if parts == nil {
		n.Fatalf("%s: not a runner command", line)
	}
	args, err := shellquote.Split(parts[2])
	if err != nil {
		n.Fatalf("%s: %v", line, err)
	}
	if strings.Contains(line, "llm=") && !slices.Contains(args, "llm=harness") {
		args = append(args, "--dry-run")
	}
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(n.Context(), "runner", args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = n.dir, slices.Clone(n.env), &stdout, &stderr
	for setting := range strings.FieldsSeq(parts[1]) {
		if name, _, _ := strings.Cut(setting, "="); strings.HasSuffix(name, "_URL") {
			setting = name + "=" + n.unusedServer()
		}
		cmd.Env = append(cmd.Env, setting)
	}
	want := "0"
	if stated := statedExit.FindStringSubmatch(parts[3]); stated != nil {
		want = stated[1]
	}
	if err := cmd.Run(); strconv.Itoa(cmd.ProcessState.ExitCode()) != want {
		n.Fatalf("%s: want exit code %s, got %v\n%s%s", line, want, err, &stdout, &stderr)
	}
	return stdout.String()
}

// unusedServer stands in for an address that a page shows, where the reader may have a real model.
func (n newcomer) unusedServer() string {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { n.Error("a dry run called the model") }))
	n.Cleanup(server.Close)
	return server.URL
}

// Each sh block starts from a shop with an active intent, and each transcript from a bare one.
func TestManualCommandsRun(t *testing.T) {
	t.Parallel()
	for _, page := range manualPages() {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			if slices.Contains(walkthroughs, filepath.Base(page)) {
				walkThrough(t, page)
				return
			}
			text := readAll(t, page)
			for _, block := range fence.FindAllStringSubmatch(text, -1) {
				switch kind, lines := block[1], runnerLine.FindAllString(block[2], -1); {
				case kind == "console":
					fresh := arrive(t).transcript(block[2])
					if fresh != block[2] && !*update {
						t.Errorf("the transcript is out of date; run this test with -update to get:\n%s", fresh)
					}
					text = strings.Replace(text, block[0], "```console\n"+fresh+"```", 1)
				case len(lines) > 0 && kind != "sh":
					t.Errorf("%s: put it in an sh block, so that it is run", lines[0])
				case len(lines) > 0:
					n := arrive(t)
					n.run(`runner apply scope=bugfix "A coupon is a cent short"`)
					for _, line := range lines {
						n.run(line)
					}
				}
			}
			if *update && text != readAll(t, page) {
				if err := os.WriteFile(page, []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

// transcript runs the commands of a shown transcript, and gives today's.
func (n newcomer) transcript(shown string) string {
	var runs []string
	for line := range strings.Lines(shown) {
		if command, ok := strings.CutPrefix(line, "$ "); ok {
			runs = append(runs, line+n.run(strings.TrimSpace(command)))
		}
	}
	return strings.Join(runs, "\n")
}

func TestManualLinksResolve(t *testing.T) {
	prose := func(page string) string { return fence.ReplaceAllString(readAll(t, page), "") }
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, page := range manualPages() {
		if name := filepath.Base(page); name != "README.md" && !strings.Contains(prose("../../README.md"), "(docs/"+name+")") {
			t.Errorf("README.md does not link to %s", name)
		}
		for _, to := range link.FindAllStringSubmatch(prose(page), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(to[1], filepath.Base(page)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if to[2] != "" && !slices.ContainsFunc(headingLine.FindAllStringSubmatch(prose(target), -1), func(heading []string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-") == to[2]
			}) {
				t.Errorf("%s: %s has no heading #%s", page, target, to[2])
			}
		}
	}
}

func TestCommandsPageListsWhatHelpHas(t *testing.T) {
	t.Parallel()
	page, n := readAll(t, "../../docs/commands.md"), arrive(t)
	var visit func(command string)
	visit = func(command string) {
		help := n.run("runner " + command + " --help")
		where := page
		if strings.Contains(help, " [command]\n") {
			names := strings.Fields(n.run("runner __completeNoDesc " + command + ` ""`))
			for _, name := range names[:len(names)-1] { // the last is a directive for the shell
				if name != "help" && name != "completion" {
					visit(strings.TrimSpace(command + " " + name))
				}
			}
		} else {
			if where = regexp.MustCompile("(?m)^\\| (`[^|]*)?`" + command + "[` ].*").FindString(page); where == "" {
				t.Errorf("docs/commands.md has no row for %s", command)
			} else if strings.Contains(where, "[Below]") {
				_, where, _ = strings.Cut(page, "\n## apply\n")
			}
		}
		own, _, _ := strings.Cut(help, "Global Flags:")
		for _, flag := range regexp.MustCompile(`(?m)^ +(?:-\w, )?--([\w-]+)`).FindAllStringSubmatch(own, -1) {
			if name := flag[1]; name != "help" && !strings.Contains(where, "--"+name+"`") && !strings.Contains(where, "`"+name+"=") {
				t.Errorf("docs/commands.md does not give --%s for %q", name, command)
			}
		}
	}
	visit("")
}
