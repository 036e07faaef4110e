//go:build external && linux

package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const insideVariable = "RUNNER_TEST_ISOLATED"

// Each agent CLI plays one story against a mock model. .ci/external installs them, and names their folder.
func TestExternalAgents(t *testing.T) {
	for name, cli := range agentCLIs {
		t.Run(name, func(t *testing.T) {
			if os.Getenv(insideVariable) == "" {
				runIsolated(t)
			} else {
				playStory(t, name, cli)
			}
		})
	}
}

// runIsolated runs the test again with no network but loopback, and none of the caller's settings or keys.
func runIsolated(t *testing.T) {
	agents := os.Getenv("RUNNER_TEST_AGENTS")
	goEnv, err := exec.Command("go", "env", "GOCACHE", "GOROOT").Output()
	if agents == "" || err != nil {
		t.Fatalf("run this through .ci/external (%v)", err)
	}
	goCache, goRoot, _ := strings.Cut(strings.TrimSpace(string(goEnv)), "\n")
	args := []string{"--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"}
	if os.Geteuid() != 0 {
		args = append(args, "--map-root-user")
	}
	args = append(args, "sh", "-c", `ip link set lo up && "$@"`, "sh", os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd := exec.CommandContext(t.Context(), "unshare", args...)
	cmd.Env = []string{insideVariable + "=1", "HOME=" + t.TempDir(), "GOCACHE=" + goCache, "PATH=" + agents + ":" + goRoot + "/bin:/usr/bin:/bin:/usr/sbin"}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

const roundingTest = `package cart

import "testing"

func TestCouponRounds(t *testing.T) {
	if got := (Coupon{Percent: 10}).Apply(995); got != 896 {
		t.Errorf("got %d, want 896", got)
	}
}
`

// story has the agent stop without a test, be sent back, do the work, and read the files that runner names.
func story(cli agentCLI, dir string) []move {
	hearing := func(m move, text string) move {
		m.hears = text
		return m
	}
	return slices.Concat([]move{
		cli.shell("git apply fix.diff"),
		{hears: "reminder 1 of 3"},
	}, cli.beforeMCP, []move{
		hearing(toolWith(cli.locate, "text")("percent of a coupon"), "Places:"),
		hearing(cli.shell("cp test.txt cart/coupon_test.go && runner verify"), "Proved: 1 test fails"),
		hearing(cli.read(dir+"/.runner/local/logs/verify.log"), "got 895"),
		hearing(cli.read(dir+"/.runner/memory/cartographer/map.md"), "project-init:structural"),
		hearing(cli.read(dir+"/.runner/local/dispatch/request.md"), "A waiting request"),
		hearing(cli.read(dir+"/aidlc/spaces/default/intents/261013-cent/aidlc-state.md"), "State Version"),
		{},
	})
}

func playStory(t *testing.T, name string, cli agentCLI) {
	if links, err := net.Interfaces(); err != nil || slices.ContainsFunc(links, isOutward) {
		t.Fatalf("this is no isolated network: %v %v", links, err)
	}
	n := arrive(t)
	n.env = append(n.env, "PATH="+os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1")
	n.shell(`git init -qb main && git add -A && git -c user.name=t -c user.email=t@example.com commit -qm Start
runner install ` + name + ` --guard --yes
printf '%s\n' fix.diff test.txt >> .git/info/exclude
git add -A && git -c user.name=t -c user.email=t@example.com commit -qm Install
runner apply scope=bugfix label=cent "MARKER: a coupon is a cent short"
sed -i 's|return \(.*\) / 100|return (\1 + 50) / 100|' cart/coupon.go && git diff > fix.diff && git checkout -q cart`)
	n.save("test.txt", roundingTest, false)
	n.save(".runner/local/dispatch/request.md", "A waiting request", false)

	home := filepath.Dir(filepath.Dir(n.dir))
	model := &mockModel{script: story(cli, n.dir)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		model.ServeHTTP(w, r)
		if len(model.heard()) == len(model.script) {
			_ = os.WriteFile(home+"/played", nil, 0o666)
		}
	}))
	defer server.Close()
	expand := strings.NewReplacer("$URL", server.URL, "$HOME", home, "$PWD", n.dir).Replace
	for file, text := range cli.settings {
		n.save("../../"+file, expand(text), false)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute)
	defer cancel()
	session := exec.CommandContext(ctx, "sh", "-ec", cli.run)
	session.Dir, session.WaitDelay = n.dir, time.Second
	session.Env = slices.Concat(n.env, strings.Fields(expand(strings.Join(cli.env, " "))))
	if out, err := session.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
	checkHeard(t, model)
	n.shell("runner check --done")
}

func isOutward(link net.Interface) bool {
	return link.Flags&net.FlagUp != 0 && link.Flags&net.FlagLoopback == 0
}

func checkHeard(t *testing.T, model *mockModel) {
	heard := model.heard()
	if len(heard) != len(model.script) {
		t.Errorf("the model was asked %d times, want %d", len(heard), len(model.script))
	}
	for i, request := range heard[:min(len(heard), len(model.script))] {
		want, before := "# Brief: MARKER", ""
		if i > 0 {
			want, before = model.script[i-1].hears, heard[i-1]
		}
		if want != "" && strings.Count(request, want) <= strings.Count(before, want) {
			file := filepath.Join(os.TempDir(), fmt.Sprintf("runner-%s-%d.json", path.Base(t.Name()), i+1))
			t.Errorf("request %d does not bring %q; it is in %s (%v)", i+1, want, file, os.WriteFile(file, []byte(request), 0o600))
		}
	}
}
