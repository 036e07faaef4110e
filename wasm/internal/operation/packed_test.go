//go:build !wasip1

package operation_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"example.com/runner/wasm"
	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/operation"
)

// fixtureTrees returns each folder of fixtures/, and each txtar archive under wasm/.
func fixtureTrees(t *testing.T) map[string]fs.FS {
	t.Helper()
	root, trees, archives := os.DirFS("../../.."), map[string]fs.FS{}, 0
	folders, err := fs.ReadDir(root, "fixtures")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		if folder.IsDir() {
			trees["fixtures/"+folder.Name()] = os.DirFS("../../../fixtures/" + folder.Name())
		}
	}
	err = fs.WalkDir(root, "wasm", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".txtar" {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files := map[string]string{}
		for _, file := range txtar.Parse(data).Files {
			files[file.Name] = string(file.Data)
		}
		trees[name] = operation.TreeOfTexts(files)
		archives++
		return err
	})
	if err != nil || archives == 0 {
		t.Fatalf("found %d archives: %v", archives, err)
	}
	return trees
}

// requestsFor returns requests for each operation, made from the tree's own paths and text.
func requestsFor(t *testing.T, tree fs.FS) map[string][]any {
	t.Helper()
	var text, page string
	var notes []abi.Note
	var paths []string
	var changed []abi.ChangedFile
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		paths = append(paths, name)
		data, err := fs.ReadFile(tree, name)
		changed = append(changed, abi.ChangedFile{Path: name, Old: string(data[:len(data)/2]), New: string(data)})
		if words := strings.Fields(string(data)); len(words) > 1 {
			text += fmt.Sprintf("%s in %s:1\n", strings.Join(words[:min(6, len(words))], " "), name)
			notes = append(notes, abi.Note{Text: "A note.", File: name, Symbol: words[1]})
		}
		page += fmt.Sprintf("- See `%s` and `%s`, then `npm run absent && make absent`.\n", name, path.Join(path.Dir(name), "old"+path.Base(name)))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	var policy struct{ Mentions abi.MentionRules }
	data, err := os.ReadFile("../../../runtime/internal/pipeline/policy/builtin.json")
	if err == nil {
		err = json.Unmarshal(data, &policy)
	}
	if err != nil {
		t.Fatal(err)
	}
	fresh := "# Files\n\n## List\n\n" + page
	return map[string][]any{
		"scan":     {abi.ScanRequest{Files: true}},
		"survey":   {abi.SurveyRequest{Outlook: true, Map: operation.BuiltinMap(t), Locate: &abi.Queries{Texts: []string{text}}}},
		"graph":    {abi.GraphRequest{Level: abi.FileLevel}, abi.GraphRequest{Level: abi.ModuleLevel}},
		"locate":   {abi.LocateRequest{Text: text}},
		"affected": {abi.AffectedRequest{Paths: paths[len(paths)/2:][:1]}},
		"outline":  {abi.OutlineRequest{Paths: paths, Calls: true}},
		"hunks":    {abi.HunksRequest{Files: changed}},
		"map":      {abi.MapRequest{}},
		"cite":     {abi.CiteRequest{Notes: notes}},
		"mentions": {abi.MentionsRequest{Rules: policy.Mentions, Pages: []abi.MentionPage{{Path: "CLAUDE.md", Text: page}}}},
		"merge":    {abi.MergeRequest{Pages: []abi.MergePage{{Fresh: fresh}, {Old: "# Files\n\n## Mine\n\n" + text, Fresh: fresh}}}},
	}
}

// Packing rewrites every function of the module, so its replies are held to those of the same
// source compiled natively.
func TestThePackedModuleAnswersLikeItsSource(t *testing.T) {
	ctx := t.Context()
	host := wazero.NewRuntime(ctx)
	t.Cleanup(func() { _ = host.Close(ctx) })
	wasi_snapshot_preview1.MustInstantiate(ctx, host)
	module, err := host.CompileModule(experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0)), wasm.Module())
	if err != nil {
		t.Fatal(err)
	}
	compare := func(t *testing.T, tree fs.FS, op string, request []byte) {
		var native, packed, stderr bytes.Buffer
		if err := operation.Run([]string{op}, tree, bytes.NewReader(request), &native); err != nil {
			t.Fatalf("%s, natively: %v", op, err)
		}
		instance, err := host.InstantiateModule(ctx, module, wazero.NewModuleConfig().WithName("").WithArgs("runner", op).
			WithFSConfig(wazero.NewFSConfig().WithFSMount(tree, abi.Mount)).
			WithStdin(bytes.NewReader(request)).WithStdout(&packed).WithStderr(&stderr))
		if err != nil {
			t.Fatalf("%s: %v: %s", op, err, &stderr)
		}
		defer instance.Close(ctx)
		holdToSchema(t, op+"Reply", native.Bytes())
		if got, want := packed.String(), native.String(); got != want {
			same := 0
			for same < min(len(got), len(want)) && got[same] == want[same] {
				same++
			}
			from := max(0, same-80)
			t.Errorf("%s differs at byte %d; if the guest has changed, run `just wasm`\npacked %.200s\nnative %.200s", op, same, got[from:], want[from:])
		}
	}
	for name, tree := range fixtureTrees(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			requests := requestsFor(t, tree)
			for _, op := range slices.Sorted(maps.Keys(operation.All)) {
				if len(requests[op]) == 0 {
					t.Errorf("add a request for %s to requestsFor", op)
				}
				for _, request := range requests[op] {
					encoded, err := json.Marshal(request)
					if err != nil {
						t.Fatal(err)
					}
					holdToSchema(t, op+"Request", encoded)
					compare(t, tree, op, encoded)
				}
			}
		})
	}
}
