package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// walkthroughs are the pages that a reader follows from top to bottom, in one copy of the shop.
var walkthroughs = []string{"tutorial.md", "first-policy.md"}

// namedFile ends the sentence before a block that the reader is to save.
var namedFile = regexp.MustCompile("(?s)([Ss]ave|[Aa]ppend)[^\n]*(?:\n[^\n]+)?`([^`]+)`:\n\n$")

// walkThrough saves each file that a page shows, and runs each transcript in a real shell.
func walkThrough(t *testing.T, page string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	n, text := arrive(t), readAll(t, page)
	runner, _ := exec.LookPath("runner")
	n.env = append(n.env, "PATH="+filepath.Dir(runner)+string(os.PathListSeparator)+os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1")
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		n.env = append(n.env, "GIT_"+role+"_NAME=test", "GIT_"+role+"_EMAIL=test@example.com", "GIT_"+role+"_DATE=1791896398 +0000")
	}
	n.shell("git init -qb main && git add -A && git commit -qm Start")
	fresh, end := "", 0
	for _, at := range fence.FindAllStringSubmatchIndex(text, -1) {
		before, kind, shown := text[end:at[0]], text[at[2]:at[3]], text[at[4]:at[5]]
		if named := namedFile.FindStringSubmatch(before); named != nil {
			n.save(named[2], shown, strings.EqualFold(named[1], "append"))
		} else if kind == "console" {
			var runs []string
			for line := range strings.Lines(shown) {
				if command, ok := strings.CutPrefix(line, "$ "); ok && !strings.HasPrefix(command, "go ") { // runner shows what it runs in this way
					runs = append(runs, line+n.shell(command))
				}
			}
			shown = strings.Join(runs, "")
		}
		fresh, end = fresh+text[end:at[4]]+shown, at[5]
	}
	if fresh += text[end:]; fresh != text && !*update {
		t.Errorf("a transcript is out of date; run this test with -update to get:\n%s", fresh)
	} else if fresh != text {
		if err := os.WriteFile(page, []byte(fresh), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func (n newcomer) save(name, text string, appending bool) {
	n.Helper()
	if name = filepath.Join(n.dir, name); appending {
		text = readAll(n.T, name) + text
	}
	if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
		n.Fatal(err)
	}
}

// shell returns what a line prints on both streams. It must exit 0, unless its comment says "exits N".
func (n newcomer) shell(line string) string {
	n.Helper()
	cmd := exec.CommandContext(n.Context(), "sh", "-c", line)
	cmd.Dir, cmd.Env = n.dir, n.env
	out, err := cmd.CombinedOutput()
	want := "0"
	if stated := statedExit.FindStringSubmatch(line); stated != nil {
		want = stated[1]
	}
	if strconv.Itoa(cmd.ProcessState.ExitCode()) != want {
		n.Fatalf("%s: want exit code %s, got %v\n%s", line, want, err, out)
	}
	return string(out)
}
