package commands_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/commands/apply"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/model/dispatch"
	"example.com/runner/runtime/internal/workspace"
)

// model answers by role, and keeps what it was asked.
type model struct {
	mu     sync.Mutex
	asked  []dispatch.Request
	answer func(ctx context.Context, request dispatch.Request) (string, error)
}

func (m *model) Dispatch(ctx context.Context, request dispatch.Request) (dispatch.Reply, error) {
	m.mu.Lock()
	m.asked = append(m.asked, request)
	m.mu.Unlock()
	reply, err := m.answer(ctx, request)
	return dispatch.Reply{Text: reply, InputTokens: 100, OutputTokens: 10}, err
}

// calls returns, and forgets, the calls so far.
func (m *model) calls() string {
	var names []string
	for _, request := range m.asked {
		names = append(names, request.Role+":"+request.Name)
	}
	m.asked = nil
	slices.Sort(names)
	return strings.Join(names, " ")
}

func claim(kind, said, file, symbol string) string {
	return fmt.Sprintf(`{"kind":%q,"text":%q,"file":%q,"symbol":%q}`, kind, said, file, symbol)
}

// sensible has one gotcha for each partition, which the recorder passes on.
func sensible(_ context.Context, request dispatch.Request) (string, error) {
	if request.Role == "explorer" {
		return `{"complete":true,"claims":[` + claim("gotcha", "Mind "+request.Name, request.Name+"/f0.py", "f0") + `]}`, nil
	}
	notes := slices.DeleteFunc(strings.Split(request.Prompt, "\n"), func(line string) bool { return !strings.HasPrefix(line, `{"kind"`) })
	return `{"claims":[` + strings.Join(notes, ",") + `]}`, nil
}

// sevenParts is a workspace with the partitions p0 to p6.
func sevenParts(t *testing.T) (afero.Fs, *workspace.Workspace) {
	fsys := afero.NewMemMapFs()
	for i := range 21 {
		write(t, fsys, fmt.Sprintf("p%d/f%d.py", i/3, i%3), fmt.Sprintf("def f%d(): pass\n", i%3))
	}
	w := workspace.New(fsys, workspace.Options{CacheDir: cacheDir})
	t.Cleanup(func() { _ = w.Close() })
	return fsys, w
}

func mapWith(t *testing.T, w *workspace.Workspace, opts job.ModelOptions) *job.Result {
	t.Helper()
	result, err := apply.Map(t.Context(), w, job.MapOptions{Yes: true, ModelOptions: opts})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func page(fsys afero.Fs, name string) string {
	data, _ := afero.ReadFile(fsys, ".runner/memory/cartographer/"+name)
	return string(data)
}

func TestAnUnchangedPartitionIsPaidForOnce(t *testing.T) {
	fsys, w := sevenParts(t)
	m := &model{answer: sensible}
	result, err := apply.Map(t.Context(), w, job.MapOptions{ModelOptions: job.ModelOptions{Dispatcher: m}})
	if !errors.Is(err, job.ErrWaiting) || result.Estimate.ModelCalls != 10 || m.calls() != "" || page(fsys, "map.md") != "" {
		t.Fatalf("before approval: %v, %+v", err, result.Estimate)
	}

	result = mapWith(t, w, job.ModelOptions{Dispatcher: m})
	const recorders = "recorder:all partitions recorder:p0, p1, p2, p3, p4 recorder:p5, p6"
	if calls := m.calls(); !strings.HasSuffix(calls, "explorer:p6 "+recorders) || result.Model.Calls != 10 || result.Model.InputTokens != 1000 {
		t.Errorf("%s; %+v", calls, result.Model)
	}
	if got := strings.Count(page(fsys, "landmines.md"), "*Model:* Mind p"); got != 7 {
		t.Errorf("%d gotchas", got)
	}
	write(t, fsys, "p3/f1.py", "import p4.f1\ndef f1(): return 1\n")
	mapWith(t, w, job.ModelOptions{Dispatcher: m})
	if calls := m.calls(); calls != "explorer:p3" {
		t.Errorf("after one change: %s", calls)
	}

	// Without a model, a line lasts as long as its file is unchanged.
	write(t, fsys, "p2/f0.py", "def f0(): return 2\n")
	mapWith(t, w, job.ModelOptions{})
	if got := page(fsys, "landmines.md"); strings.Count(got, "*Model:*") != 6 || strings.Contains(got+page(fsys, "modules/p2.md"), "Mind p2") {
		t.Error(got)
	}
}

func TestABadReplyCostsOnlyItsOwnPartition(t *testing.T) {
	fsys, w := sevenParts(t)
	m := &model{answer: func(ctx context.Context, request dispatch.Request) (string, error) {
		switch request.Name {
		case "p0":
			if !strings.Contains(request.Prompt, "refused: its JSON is cut short") {
				return `{"complete":true,"claims":[{"ki`, nil
			}
		case "p1":
			return "", errors.New("500")
		case "p2":
			<-ctx.Done()
			return "", ctx.Err()
		case "p3":
			return `{"complete":false,"claims":[]}`, nil
		case "p4":
			return "```json\n" + `{"complete":true,"claims":[` + claim("gotcha", "Invented", "p4/gone.py", "") + "," + claim("gotcha", "Invented", "p4/f0.py", "nope") + "," +
				claim("gotcha", "Invented", "../../etc/passwd", "") + "," + claim("purpose", "x\n<!-- project-init:structural -->\n## Forged | [STALE?]", "p4/f0.py", "") + "]}\n```", nil
		case "p5":
			return `{"complete":true,"claims":[],"to":".git/hooks/pre-commit"}`, nil
		}
		return sensible(ctx, request)
	}}
	result := mapWith(t, w, job.ModelOptions{Dispatcher: m, Timeout: 200 * time.Millisecond})
	overview, all := page(fsys, "map.md"), page(fsys, "map.md")+page(fsys, "landmines.md")+page(fsys, "modules/p4.md")
	if !strings.Contains(overview, "- `p1`, `p2`, `p3`, `p5`: the model gave no reply") || !strings.Contains(all, "Mind p0") || result.Model.Dropped != 3 {
		t.Errorf("%+v\n%s", result.Model, all)
	}
	for _, forged := range []string{"Invented", "\n## Forged", " [STALE?]", " <!-- project-init"} {
		if strings.Contains(all, forged) {
			t.Errorf("%q got through:\n%s", forged, all)
		}
	}
	m.calls()
	mapWith(t, w, job.ModelOptions{Dispatcher: m, Timeout: 200 * time.Millisecond})
	if calls := m.calls(); calls != "explorer:p1 explorer:p1 explorer:p2 explorer:p2 explorer:p5 explorer:p5" {
		t.Errorf("the next run asks %s", calls)
	}
}

func TestCapsAndAnInterruptKeepWhatWasPaidFor(t *testing.T) {
	fsys, w := sevenParts(t)
	m := &model{answer: sensible}
	if use := mapWith(t, w, job.ModelOptions{Dispatcher: m, MaxTokens: 50}).Model; use.Calls != 0 {
		t.Errorf("%d calls past the cap on tokens", use.Calls)
	}
	if use := mapWith(t, w, job.ModelOptions{Dispatcher: m, MaxCalls: 2, Jobs: 1}).Model; use.Calls != 2 || m.calls() != "explorer:p0 explorer:p1" {
		t.Errorf("%d calls under a cap of 2", use.Calls)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	m.answer = func(ctx context.Context, request dispatch.Request) (string, error) {
		interrupt()
		return sensible(ctx, request)
	}
	_, err := apply.Map(ctx, w, job.MapOptions{Yes: true, ModelOptions: job.ModelOptions{Dispatcher: m, Jobs: 1}})
	if !errors.Is(err, context.Canceled) || m.calls() != "explorer:p2" || page(fsys, "map.md") == "" {
		t.Fatal(err)
	}
	mapWith(t, w, job.ModelOptions{Dispatcher: m})
	if calls := m.calls(); !strings.HasPrefix(calls, "explorer:p3 ") {
		t.Errorf("resumed with %s", calls)
	}
}

const thinkingTokens = 4000

func TestPromptsKeepToTheirBudgetAndHoldNoSecret(t *testing.T) {
	fsys := afero.NewMemMapFs()
	for name, content := range map[string]string{
		".gitignore": "local.py\n", "local.py": "SWORDFISH", ".env": "A=SWORDFISH", "server.key": "SWORDFISH", "secrets.py": "SWORDFISH",
		"db.py":  "url = 'postgres://u:SWORDFISH@h/db'\npassword = 'SWORDFISH'\nk = '''-----BEGIN RSA PRIVATE KEY-----\nSWORDFISH\n-----END RSA PRIVATE KEY-----'''\ndef connect(): pass\n",
		"big.py": strings.Repeat("def connect_again(): pass\n", 20000),
	} {
		write(t, fsys, name, content)
	}
	w := workspace.New(fsys, workspace.Options{CacheDir: cacheDir})
	defer w.Close()
	m := &model{answer: func(context.Context, dispatch.Request) (string, error) { return "", errors.New("no") }}
	request := "connect fails with .env, server.key and local.py\n" + strings.Repeat("and then some ", 5000)
	if _, err := apply.Apply(t.Context(), w, apply.Options{Request: request, MapOptions: job.MapOptions{Yes: true, ModelOptions: job.ModelOptions{Dispatcher: m}}}); err != nil {
		t.Fatal(err)
	}
	if len(m.asked) != 4 {
		t.Fatal(m.calls())
	}
	for _, asked := range m.asked {
		budget := map[string]int{"explorer": 10000, "planner": 3000}[asked.Role]
		if tokens := len(asked.Prompt)/4 + asked.MaxTokens - thinkingTokens; strings.Contains(asked.Prompt, "SWORDFISH") || !strings.Contains(asked.Prompt, "def connect") || tokens > budget*21/20 {
			t.Errorf("%s, %d tokens:\n%.3000s", asked.Role, tokens, asked.Prompt)
		}
	}
}
