package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/runner/runtime"
)

const releasedDir = "../../fixtures/released/"

var pin = flag.Bool("pin", false, "at a release, add what this tree offers to the lists in fixtures/released")

// surface is what users can rely on, as a set of lines that each state one thing.
type surface map[string]bool

func (s surface) add(format string, args ...any) { s[fmt.Sprintf(format, args...)] = true }

func released(t *testing.T, list string) surface {
	t.Helper()
	lines := surface{}
	for line := range strings.Lines(readAll(t, releasedDir+list)) {
		lines[strings.TrimSpace(line)] = true
	}
	return lines
}

// keeps fails for each released line that is no longer true. Pinning only ever adds lines.
func (s surface) keeps(t *testing.T, list string) {
	t.Helper()
	pinned := released(t, list)
	if len(s) == 0 || len(pinned) == 0 && !*pin {
		t.Fatalf("%s has %d lines, and this tree gives %d", list, len(pinned), len(s))
	}
	for _, line := range slices.Sorted(maps.Keys(pinned)) {
		// A field that was promoted may become the struct's own. The reverse breaks composite literals.
		if !s[line] && !s[strings.Replace(line, " promoted ", " field ", 1)] {
			t.Errorf("released, and now missing or changed: %s", line)
		}
	}
	if *pin {
		maps.Copy(pinned, s)
		if err := os.WriteFile(releasedDir+list, []byte(strings.Join(slices.Sorted(maps.Keys(pinned)), "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestReleasedCommands(t *testing.T) {
	root, today := new(cli).root(), surface{}
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		name := cmd.CommandPath()
		for _, args := range [][]string{{}, {"a"}, {"a", "b"}} {
			if cmd.Runnable() && cmd.ValidateArgs(args) == nil {
				today.add("%s takes %s", name, count(len(args), "argument"))
			}
		}
		describe := func(flag *pflag.Flag) {
			today.add("%s --%s %s", name, flag.Name, flag.Value.Type())
			if flag.Shorthand != "" {
				today.add("%s -%s is --%s", name, flag.Shorthand, flag.Name)
			}
			if args, err := expandKeys(root, append(strings.Fields(name)[1:], flag.Name+"=x")); err == nil {
				today.add("%s %s=x is %s", name, flag.Name, args[len(args)-1])
			}
		}
		cmd.LocalFlags().VisitAll(describe)
		cmd.InheritedFlags().VisitAll(describe)
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(root)
	today.keeps(t, "commands.txt")
}

func TestReleasedTools(t *testing.T) {
	t.Parallel()
	s, today := serveShop(t, warmCache(t)), surface{}
	for tool, err := range s.session.Tools(t.Context(), nil) {
		s.must(err)
		var schema struct {
			Required   []string
			Properties map[string]struct{ Type any }
		}
		data, err := json.Marshal(tool.InputSchema)
		s.must(err)
		s.must(json.Unmarshal(data, &schema))
		today.add("%s requires %v", tool.Name, schema.Required)
		for name, property := range schema.Properties {
			today.add("%s %s %v", tool.Name, name, property.Type)
		}
	}
	today.keeps(t, "mcp.txt")
}

func TestReleasedPolicyFields(t *testing.T) {
	t.Parallel()
	source, err := runtime.PolicySchema()
	if err != nil {
		t.Fatal(err)
	}
	today := surface{}
	today.addPolicy("policy", cuecontext.New().CompileBytes(source))
	today.keeps(t, "policy.txt")
}

// addPolicy gives each kind of value that a path takes a line of its own, so that a field may come to take more.
func (s surface) addPolicy(path string, value cue.Value) {
	const deepest = 8 // ends a schema that refers to itself
	if strings.Count(path, ".") > deepest {
		return
	}
	op, choices := value.Eval().Expr()
	if op == cue.OrOp {
		for _, choice := range choices {
			s.addPolicy(path, choice)
		}
		return
	}
	if _, hasDefault := value.Default(); hasDefault && op == cue.NoOp && len(choices) == 1 {
		value = choices[0] // the choice that the default is a case of
	}
	for _, kind := range []cue.Kind{cue.BoolKind, cue.IntKind, cue.FloatKind, cue.StringKind, cue.ListKind, cue.StructKind} {
		if value.IncompleteKind()&kind != 0 {
			s.add("%s %s", path, kind)
		}
	}
	if element := value.LookupPath(cue.MakePath(cue.AnyIndex)); element.Exists() {
		s.addPolicy(path+"[]", element)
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
			s.addPolicy(path+".*", member)
		default:
			s.addPolicy(path+"."+selector.Unquoted(), fields.Value())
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
	home, today := t.TempDir(), surface{}
	dir := filepath.Join(home, "src", "till")
	if err := os.CopyFS(dir, os.DirFS(releasedDir+"workspace")); err != nil {
		t.Fatal(err)
	}
	// It gives check something to find.
	if err := os.WriteFile(filepath.Join(dir, "CLAUDE.md"), []byte("Prices are in `price/gone.go`.\n"), 0o666); err != nil {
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
		today.addJSON(run+": ", object)
	}
	today.keeps(t, "json.txt")
}

func (s surface) addJSON(path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			s.addJSON(path+"."+key, member)
		}
	case []any:
		s.add("%s array", path)
		for _, element := range value {
			s.addJSON(path+"[]", element)
		}
	case float64:
		s.add("%s number", path)
	case string, bool:
		s.add("%s %T", path, value)
	}
}
