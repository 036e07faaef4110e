package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// served is a copy of the shop, with the SDK's client talking to the real command.
type served struct {
	*testing.T
	dir     string
	env     []string
	session *mcp.ClientSession
}

func serveShop(t *testing.T, cache string) *served {
	home := t.TempDir()
	s := &served{T: t, dir: filepath.Join(home, "src", "shop")}
	s.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "RUNNER_CACHE_DIR=" + cache}
	s.must(os.CopyFS(s.dir, os.DirFS("../../fixtures/shop")))
	server := s.command("mcp")
	server.Env = append(server.Env, "RUNNER_LLM=harness") // were it honoured, apply would wait for replies
	var err error
	s.session, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	s.must(err)
	t.Cleanup(func() { s.must(s.session.Close()) })
	return s
}

func (s *served) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *served) command(args ...string) *exec.Cmd {
	cmd := exec.Command("runner", args...)
	cmd.Dir, cmd.Env = s.dir, s.env
	return cmd
}

func (s *served) write(name, content string) {
	name = filepath.Join(s.dir, name)
	s.must(os.MkdirAll(filepath.Dir(name), 0o777))
	s.must(os.WriteFile(name, []byte(content), 0o666))
}

type toolArgs map[string]any

const works, fails = false, true

// call checks that a tool works or fails, within the bound, and says all that is wanted.
func (s *served) call(tool string, args toolArgs, failed bool, wanted ...string) string {
	s.Helper()
	result, err := s.session.CallTool(s.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		s.Errorf("%s: %v", tool, err)
		return ""
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError != failed || len(text) > 20<<10 {
		s.Errorf("%s: error %t, %d bytes:\n%s", tool, result.IsError, len(text), text)
	}
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			s.Errorf("%s %v lacks %q:\n%s", tool, args, want, text)
		}
	}
	return text
}

func TestMCP(t *testing.T) {
	cache := warmCache(t)
	const request = "The cart total is a cent short when a coupon applies"
	work := toolArgs{"request": request, "scope": "bugfix"}

	t.Run("the plan changes, and nothing runs", func(t *testing.T) {
		s := serveShop(t, cache)
		s.call("apply", work, works, "Intent created")
		s.call("task_edit", toolArgs{"task": "1", "command": "echo > ran.go"}, works, "Edited task-001: command")
		s.call("task_add", toolArgs{"title": "Refunds", "needs": []string{"1"}}, works, "Added task-")
		s.call("task_drop", toolArgs{"task": "1"}, fails, "say why")
		s.call("replan", toolArgs{}, works, "check: echo > ran.go", "Refunds")
		s.call("graph", toolArgs{"path": "ran.go"}, fails, "ran.go")
	})

	t.Run("a note reaches the brief", func(t *testing.T) {
		s := serveShop(t, cache)
		s.call("note", toolArgs{"text": "Halves go up", "files": []string{"cart/gone.go"}}, fails, "cart/gone.go")
		s.call("note", toolArgs{"text": "Halves go up", "files": []string{"cart/coupon.go"}}, works, "Noted in")
		s.call("apply", work, works, "Intent created")
		s.call("brief", toolArgs{}, works, "Halves go up")
	})

	t.Run("the tools that write say so", func(t *testing.T) {
		s := serveShop(t, cache)
		var names []string
		for tool, err := range s.session.Tools(t.Context(), nil) {
			s.must(err)
			names = append(names, tool.Name)
			if writes := tool.Name == "apply" || tool.Name == "replan" || tool.Name == "note" || strings.HasPrefix(tool.Name, "task_"); tool.Annotations.ReadOnlyHint == writes {
				t.Errorf("%s has the wrong read-only hint", tool.Name)
			}
			if tool.InputSchema.(map[string]any)["properties"] == nil {
				t.Errorf("%s has a schema with no properties", tool.Name)
			}
		}
		if got := strings.Join(names, " "); got != "affected apply brief graph locate module note replan status task_add task_claim task_drop task_edit task_release tasks" {
			t.Errorf("the tools are %s", got)
		}
		s.call("status", toolArgs{}, works, "No active intent")
		for _, tool := range []string{"brief", "tasks", "module"} {
			s.call(tool, toolArgs{}, fails, "runner apply")
		}
		s.call("locate", toolArgs{"text": request}, works, "cart/coupon.go")
		s.call("locate", toolArgs{}, fails, "text")
		one, all := s.call("locate", toolArgs{"text": request, "limit": 1}, works), s.call("locate", toolArgs{"text": request}, works)
		if zero := s.call("locate", toolArgs{"text": request, "limit": 0}, works); len(one) >= len(all) || zero != all {
			t.Errorf("limit 1, then none, then 0 gave:\n%s\n%s\n%s", one, all, zero)
		}
		s.call("graph", toolArgs{"path": "money"}, works, "is imported by", "cart/")
		s.call("graph", toolArgs{"path": ".."}, fails, "starts from its root")
		s.call("apply", toolArgs{}, fails, "give a request")
		for _, key := range []string{"directory", "policy", "llm", "neighbors", "memory"} {
			s.call("apply", toolArgs{"request": request, key: "x"}, fails, key)
		}
		s.call("apply", toolArgs{"request": request, "dryRun": true}, works, "nothing was written", "[Cut: ")
		if left, _ := filepath.Glob(filepath.Join(s.dir, "[.a]*")); len(left) > 0 {
			t.Errorf("wrote %v", left)
		}
	})

	t.Run("a piece of work", func(t *testing.T) {
		s := serveShop(t, cache)
		s.call("apply", work, works, "Intent created", "INITIALIZER_COMPLETE")
		s.call("apply", work, works, "Intent resumed")
		for _, tool := range []string{"brief", "status", "tasks", "graph"} {
			printed, err := s.command(tool).CombinedOutput()
			s.must(err)
			if got := s.call(tool, toolArgs{}, works); got != string(printed) {
				t.Errorf("the tool %s says\n%s\nbut the command says\n%s", tool, got, printed)
			}
		}
		for _, name := range []string{"cart", "CART", "./cart/", "cart/coupon.go", "modules/cart.md"} {
			s.call("module", toolArgs{"name": name}, works, "**Path:** `cart")
		}
		s.call("module", toolArgs{"name": "conventions"}, works, "Conventions")
		s.write("../private.md", "private")
		s.must(os.Symlink(filepath.Join(s.dir, "../private.md"), filepath.Join(s.dir, ".runner/memory/cartographer/modules/link.md")))
		for _, name := range []string{"nothing", "link", "../private.md", "../../../../private"} {
			s.call("module", toolArgs{"name": name}, fails, "landmines", "modules/cart")
		}
		s.write(".runner/memory/cartographer/landmines.md", strings.Repeat("a trap\n", 9000))
		s.call("module", toolArgs{"name": "landmines"}, works, "a trap\n[Cut: 6429 more lines", ".runner/memory/cartographer/")
	})

	t.Run("the next call sees a policy edit", func(t *testing.T) {
		s := serveShop(t, cache)
		hotfix := toolArgs{"request": request, "scope": "hotfix"}
		s.call("apply", hotfix, fails, "hotfix")
		s.write(".runner/policy.cue", "scopse: 1\n")
		s.call("apply", hotfix, fails, ".runner/policy.cue:1")
		s.write(".runner/policy.cue", `scopes: hotfix: {depth: "Minimal", stages: ["code-generation", "build-and-test"]}`)
		s.call("apply", hotfix, works, "hotfix scope")
	})

	t.Run("a note stays with its call", func(t *testing.T) {
		s := serveShop(t, cache)
		var calls sync.WaitGroup
		for range 4 {
			calls.Go(func() { s.call("locate", toolArgs{"text": "zzyzx"}, works, "Note: no file matches") })
			calls.Go(func() {
				if text := s.call("status", toolArgs{}, works); strings.Contains(text, "Note:") {
					t.Errorf("status got another call's note:\n%s", text)
				}
			})
		}
		calls.Wait()
	})

	t.Run("confirmed neighbours are left alone", func(t *testing.T) {
		s := serveShop(t, cache)
		s.write("../billing/go.mod", "module example.com/billing\n")
		s.write("../billing/main.go", "package main\n")
		s.must(s.command("map", "neighbors=billing").Run())
		topology := filepath.Join(s.dir, ".runner/memory/topology/neighbors.json")
		before, err := os.ReadFile(topology)
		s.must(err)
		s.call("apply", work, works, "stays inside its workspace")
		if after, _ := os.ReadFile(topology); string(after) != string(before) {
			t.Errorf("the topology became:\n%s", after)
		}
		if printed, _ := s.command("map").Output(); !strings.Contains(string(printed), "Topology:") {
			t.Errorf("the user's choice is forgotten:\n%s", printed)
		}
	})
}
