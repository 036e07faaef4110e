package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"github.com/kballard/go-shellquote"

	"example.com/runner/fixtures/released"
)

const releasedDir = "../../fixtures/released/"

func TestReleasedTools(t *testing.T) {
	t.Parallel()
	s, today := serveShop(t, warmCache(t)), released.Surface{}
	for tool, err := range s.session.Tools(t.Context(), nil) {
		s.must(err)
		var schema struct {
			Required   []string
			Properties map[string]struct{ Type any }
		}
		data, err := json.Marshal(tool.InputSchema)
		s.must(err)
		s.must(json.Unmarshal(data, &schema))
		today.Add("%s requires %v", tool.Name, schema.Required)
		for name, property := range schema.Properties {
			today.Add("%s %s %v", tool.Name, name, property.Type)
		}
	}
	today.Keeps(t, releasedDir+"mcp.txt")
}

func TestReleasedPolicyFields(t *testing.T) {
	t.Parallel()
	command := exec.Command("runner", "policy", "schema")
	source, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	today := released.Surface{}
	addPolicy(today, "policy", cuecontext.New().CompileBytes(source))
	today.Keeps(t, releasedDir+"policy.txt")
}

// addPolicy gives each kind of value that a path takes a line of its own, so that a field may come to take more.
func addPolicy(s released.Surface, path string, value cue.Value) {
	const deepest = 8 // ends a schema that refers to itself
	if strings.Count(path, ".") > deepest {
		return
	}
	op, choices := value.Eval().Expr()
	if op == cue.OrOp {
		for _, choice := range choices {
			addPolicy(s, path, choice)
		}
		return
	}
	if _, hasDefault := value.Default(); hasDefault && op == cue.NoOp && len(choices) == 1 {
		value = choices[0] // the choice that the default is a case of
	}
	for _, kind := range []cue.Kind{cue.BoolKind, cue.IntKind, cue.FloatKind, cue.StringKind, cue.ListKind, cue.StructKind} {
		if value.IncompleteKind()&kind != 0 {
			s.Add("%s %s", path, kind)
		}
	}
	if element := value.LookupPath(cue.MakePath(cue.AnyIndex)); element.Exists() {
		addPolicy(s, path+"[]", element)
	}
	fields, err := value.Fields(cue.Optional(true), cue.Patterns(true))
	for err == nil && fields.Next() {
		switch selector := fields.Selector(); {
		case selector.LabelType() == cue.IndexLabel:
		case selector.ConstraintType() == cue.PatternConstraint:
			// CUE refuses fields beside an embedded definition in a bare pattern, so look at a real member if one fits.
			name := cue.ParsePath("example")
			member := value.FillPath(name, cuecontext.New().CompileString("_")).LookupPath(name)
			if member.IncompleteKind() == cue.BottomKind {
				member = fields.Value()
			}
			addPolicy(s, path+".*", member)
		default:
			addPolicy(s, path+"."+selector.Unquoted(), fields.Value())
		}
	}
}

// The commands run in this order in the released workspace. Keys that these runs leave out as empty
// are held by the tags in api.txt.
var jsonRuns = []string{
	"status", "brief", "tasks", "next", "check", "scan --files", "graph", "graph price", "locate discount",
	"policy vet", "policy show caps.map", "policy show scopes", "policy schema", "policy schema -o ../schema.cue", "policy init team=web",
	"wasm -o ../runner.wasm", "install claude --yes", "verify task-001 skip=later", "propose",
	"stage reject reason=again", "stage skip reason=known", "stage approve", "reclassify brownfield", "intent rescope refactor",
	"intent list", "intent archive", "intent unarchive 261013-discount-cent-short", "intent switch 261013-discount-cent-short",
	"map --dry-run", "map llm=harness", `apply scope=feature "Add a discount for members"`, "apply scope=unknown",
}

func TestReleasedJSON(t *testing.T) {
	t.Parallel()
	home, today := t.TempDir(), released.Surface{}
	dir := filepath.Join(home, "src", "till")
	if err := os.CopyFS(dir, os.DirFS(releasedDir+"workspace")); err != nil {
		t.Fatal(err)
	}
	// It gives check something to find.
	if err := os.WriteFile(filepath.Join(dir, "CLAUDE.md"), []byte("Prices are in `price/gone.go`.\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	// It gives the map a convention.
	if err := os.WriteFile(filepath.Join(dir, "rustfmt.toml"), []byte("max_width = 80\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	// The stage that is approved needs its files.
	written := &fstest.MapFile{Data: []byte("Agreed.\n")}
	stage := filepath.Join(dir, "aidlc/spaces/default/intents/261013-discount-cent-short/inception/requirements-analysis")
	if err := os.CopyFS(stage, fstest.MapFS{"requirements.md": written, "requirements-analysis-questions.md": written}); err != nil {
		t.Fatal(err)
	}
	for _, run := range jsonRuns {
		args, _ := shellquote.Split(run + " --json")
		cmd := exec.CommandContext(t.Context(), "runner", args...)
		cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, nativeEngine, "SOURCE_DATE_EPOCH=1791900000"}
		printed, exit := cmd.Output()
		var object map[string]any
		if err := json.Unmarshal(printed, &object); err != nil {
			t.Fatalf("%s: %v, %v:\n%s", run, exit, err, printed)
		}
		if object["error"] != nil {
			t.Logf("%s: %v", run, object["error"])
		}
		addJSON(today, run+": ", object)
	}
	today.Keeps(t, releasedDir+"json.txt")
}

func addJSON(s released.Surface, path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			addJSON(s, path+"."+key, member)
		}
	case []any:
		s.Add("%s array", path)
		for _, element := range value {
			addJSON(s, path+"[]", element)
		}
	case float64:
		s.Add("%s number", path)
	case string, bool:
		s.Add("%s %T", path, value)
	}
}
