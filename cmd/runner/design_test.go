package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "example.com/runner/"

// eachSource parses every Go file of the product, tests aside.
func eachSource(t *testing.T, visit func(name string, file *ast.File)) {
	t.Helper()
	root := os.DirFS("../..")
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && (name == "fixtures" || entry.Name() == "testdata" || name != "." && strings.ContainsAny(entry.Name()[:1], "._")) && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, 0)
		if err == nil {
			visit(name, file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func under(pkg, prefix string) bool { return pkg == prefix || strings.HasPrefix(pkg, prefix+"/") }

func TestImportsRunOneWay(t *testing.T) {
	// The first entry that holds a package says which of our own it may import; "/" ends a subtree.
	layers := []struct{ from, may string }{
		{"cmd", "runtime/cli"},
		{"runtime/internal", "runtime/internal/ cue stages wasm wasm/abi wasm/shell wasm/conflict"},
		{"runtime", "runtime/internal/ wasm wasm/abi"},
		{"wasm/guest", "wasm/internal/ wasm/abi"},
		{"wasm/internal", "wasm/internal/ wasm/abi wasm/shell wasm/conflict"},
		{"wasm/abi", ""},
		{"wasm/shell", ""},
		{"wasm/conflict", ""},
		{"wasm", "wasm/abi wasm/internal/operation wasm/internal/source"},
		{"cue", ""},
		{"stages", ""},
	}
	owners := map[string]string{
		"cuelang.org":                   "runtime/internal/pipeline/policy",
		"github.com/tetratelabs/wazero": "wasm",
		"net/http":                      "runtime/internal/model/dispatch",
	}
	eachSource(t, func(name string, file *ast.File) {
		pkg := path.Dir(name)
		layer := layers[slices.IndexFunc(layers, func(l struct{ from, may string }) bool { return under(pkg, l.from) })]
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			own, ours := strings.CutPrefix(imported, module)
			if ours && !slices.ContainsFunc(strings.Fields(layer.may), func(may string) bool {
				return own == may || strings.HasSuffix(may, "/") && strings.HasPrefix(own, may)
			}) {
				t.Errorf("%s may not import %s", name, own)
			}
			for library, owner := range owners {
				if under(imported, library) && pkg != owner {
					t.Errorf("%s imports %s, which only %s may", name, imported, owner)
				}
			}
		}
	})
}

// The host's layers, from the bottom up. A package imports from the layers below it and from its own
// folder, but not from another folder in its layer. The longest entry that holds a package is its folder.
var hostLayers = [][]string{
	{"base"},
	{"files"},
	{"proof", "model", "agent", "work/request"},
	{"pipeline/facts"},
	{"pipeline/policy"},
	{"work", "pipeline/engine"},
	{"pipeline/outputs"},
	{"pipeline/verbs"},
	{"workspace"},
	{"job"},
	{"commands"},
}

func layerOf(pkg string) (layer int, folder string) {
	for i, folders := range hostLayers {
		for _, candidate := range folders {
			if under(pkg, candidate) && len(candidate) > len(folder) {
				layer, folder = i, candidate
			}
		}
	}
	return layer, folder
}

func TestHostImportsOnlyFromBelow(t *testing.T) {
	const host = "runtime/internal/"
	eachSource(t, func(name string, file *ast.File) {
		pkg, inHost := strings.CutPrefix(path.Dir(name), host)
		if !inHost {
			return
		}
		layer, folder := layerOf(pkg)
		if folder == "" {
			t.Errorf("%s is in no layer; move it, or add it to hostLayers", name)
			return
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			imported, inHost := strings.CutPrefix(imported, module+host)
			if itsLayer, itsFolder := layerOf(imported); inHost && itsFolder != folder && itsLayer >= layer {
				t.Errorf("%s may not import %s, which is not below %s", name, imported, folder)
			}
		}
	})
}

func TestGoNamesNoScope(t *testing.T) {
	data, err := os.ReadFile("../../runtime/internal/pipeline/policy/builtin.json")
	if err != nil {
		t.Fatal(err)
	}
	var policy struct{ Scopes map[string]json.RawMessage }
	if err := json.Unmarshal(data, &policy); err != nil || len(policy.Scopes) == 0 {
		t.Fatalf("no scopes: %v", err)
	}
	eachSource(t, func(name string, file *ast.File) {
		if strings.HasPrefix(name, "wasm/internal/manifest/") {
			return // its words are other formats' keys, such as pixi's "feature"
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok {
				value, _ := strconv.Unquote(literal.Value)
				for scope := range policy.Scopes {
					if value == scope || strings.Contains(value, "scope="+scope) {
						t.Errorf("%s names the scope %s", name, scope)
					}
				}
			}
			return true
		})
	})
}
