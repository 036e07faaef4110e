package install

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/wasm/abi"
)

func workflowFor(t *testing.T, source string, needs ...abi.Need) string {
	t.Helper()
	scan := &abi.Scan{Setup: &abi.Setup{Needs: needs}, Submodules: []abi.Submodule{{Path: "lib"}}}
	github, err := GitHub(scan, source, nil)
	if err != nil {
		t.Fatal(err)
	}
	written, _, err := github.files[0].add(nil)
	if err != nil {
		t.Fatal(err)
	}
	return string(written)
}

func everyTool(version string) (needs []abi.Need) {
	for name := range policy.Builtin().Detect.Setup.Tools {
		needs = append(needs, abi.Need{Kind: abi.NeedTool, Name: name, Version: version, Manifests: []string{version + "/go.mod"}})
	}
	return needs
}

const notText = "1\"\n      - run: echo ${{ github.token }}\u2028"

func TestActionlintAcceptsTheWorkflow(t *testing.T) {
	if _, err := exec.LookPath("actionlint"); err != nil && os.Getenv("RUNNER_TEST_LIVE") == "" {
		t.Skip("actionlint is not installed")
	}
	for _, written := range []string{
		workflowFor(t, ""),
		workflowFor(t, "https://example.com/runner.git#v1", everyTool("3.10")...),
		workflowFor(t, "", everyTool(">=3.9, <4")...),
		workflowFor(t, "", append(everyTool(notText), abi.Need{Kind: abi.NeedService, Name: notText})...),
	} {
		lint := exec.CommandContext(t.Context(), "actionlint", "-")
		lint.Stdin = strings.NewReader(written)
		if out, err := lint.CombinedOutput(); err != nil {
			t.Errorf("%v: %s\n%s", err, out, written)
		}
	}
}

func TestTheWorkflowAsksForTheProjectsVersion(t *testing.T) {
	for _, c := range [][3]string{
		{"python", "3.10", `python-version: "3.10"`},
		{"python", ">=3.9, <4", `python-version: ">=3.9 <4"`},
		{"python", "~=3.9", `python-version: "3.x"`},
		{"node", "v22.1.0", `node-version: "22.1.0"`},
		{"node", "^20 || >=22", `node-version: "^20 || >=22"`},
		{"npm", "10", `node-version: "lts/*"`},
		{"pnpm", "9.1.0", "npm install --global pnpm@9.1.0\n"},
		{"elixir", "1.17", `# Add here, if the tests need it: tool "elixir"`},
	} {
		if written := workflowFor(t, "", abi.Need{Kind: abi.NeedTool, Name: c[0], Version: c[1]}); !strings.Contains(written, c[2]) {
			t.Errorf("%s %s: no %s in\n%s", c[0], c[1], c[2], written)
		}
	}
}

func TestTextFromTheRepositoryReachesOnlyComments(t *testing.T) {
	written := workflowFor(t, "", append(everyTool(notText), abi.Need{Kind: abi.NeedService, Name: notText})...)
	for line := range strings.Lines(written) {
		isComment := strings.HasPrefix(strings.TrimSpace(line), "#")
		if strings.Contains(line, "github.token") && !isComment || strings.Contains(line, "\u2028") {
			t.Errorf("the workflow holds %q", line)
		}
	}
}
