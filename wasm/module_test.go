package wasm

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"example.com/runner/wasm/abi"
)

// plain runs the module as any host would: one operation, and no workers.
func plain(t *testing.T, tree afero.Fs, op, request string) (string, error) {
	var out bytes.Buffer
	err := scanner(t).run(t.Context(), op, []string{op}, tree, strings.NewReader(request), &out)
	return out.String(), err
}

func TestTheModuleImportsOnlyWhatThePageLists(t *testing.T) {
	page, err := os.ReadFile("../docs/embedding.md")
	must(t, err)
	compiled := scanner(t).compiled
	if len(compiled.ImportedFunctions()) == 0 || len(compiled.ImportedMemories()) > 0 {
		t.Fatal("want functions, and no memory")
	}
	for _, function := range compiled.ImportedFunctions() {
		from, name, _ := function.Import()
		if from != "wasi_snapshot_preview1" || !bytes.Contains(page, []byte("`"+name+"`")) {
			t.Errorf("docs/embedding.md does not list %s.%s", from, name)
		}
	}
}

func TestTheModuleNeitherFollowsLinksNorWrites(t *testing.T) {
	outside := t.TempDir()
	dir := filepath.Join(outside, "repo")
	must(t, os.Mkdir(dir, 0o777))
	must(t, os.WriteFile(outside+"/secret.py", []byte("def hidden(): pass\n"), 0o666))
	must(t, os.WriteFile(dir+"/own.py", []byte("def shown(): pass\n"), 0o666))
	if err := os.Symlink("../secret.py", dir+"/link.py"); err != nil {
		t.Skip(err)
	}
	must(t, os.Symlink(outside, dir+"/up"))
	tree, err := OpenDir(dir)
	must(t, err)
	located, err := scanner(t).Locate(t.Context(), tree, abi.LocateRequest{Text: "hidden and shown"})
	must(t, err)
	if len(located.Files) != 1 || located.Files[0].Path != "own.py" {
		t.Errorf("got %+v", located.Files)
	}
	names, err := filepath.Glob(dir + "/*")
	if err != nil || !slices.Equal(names, []string{filepath.Join(dir, "link.py"), filepath.Join(dir, "own.py"), filepath.Join(dir, "up")}) {
		t.Errorf("the folder holds %v: %v", names, err)
	}
}

func TestAnEmptyRequestDoesWhereNoKeyIsRequired(t *testing.T) {
	for _, op := range []string{"scan", "map", "graph"} {
		for _, tree := range []afero.Fs{goModule(t), afero.NewMemMapFs()} {
			if out, err := plain(t, tree, op, ""); err != nil || !strings.HasPrefix(out, `{"version":1,`) || strings.Contains(out, "null") {
				t.Errorf("%s: %s: %v", op, out, err)
			}
		}
	}
}
