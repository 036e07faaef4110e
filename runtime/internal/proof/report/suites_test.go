package report

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/spf13/afero"

	"example.com/runner/wasm"
	"example.com/runner/wasm/abi"
)

// Each archive holds one run in /shop: its output or reports, the files that the reader looks at, and
// what must be read from them, with the declaration that each test pairs with. UPDATE_SUITES=1 rewrites the last.
func TestSuites(t *testing.T) {
	names, err := filepath.Glob("testdata/suites/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatal("no archives", err)
	}
	scanner, err := wasm.New(t.Context(), wasm.Options{Native: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			want := &archive.Files[len(archive.Files)-1]
			declared := outlineSuite(t, scanner, archive)
			got := listSuite(readSuite(t, archive, "\n"), declared)
			if os.Getenv("UPDATE_SUITES") == "1" {
				want.Data = []byte(got)
				if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if got != string(want.Data) {
				t.Errorf("got\n%s\nwant\n%s", got, want.Data)
			}
			if crlf := listSuite(readSuite(t, archive, "\r\n"), declared); crlf != got {
				t.Errorf("with CRLF, got\n%s\nwant\n%s", crlf, got)
			}
		})
	}
}

func readSuite(t *testing.T, archive *txtar.Archive, lineEnd string) Report {
	t.Helper()
	tree := fstest.MapFS{}
	for _, file := range archive.Files {
		if name, ok := strings.CutPrefix(file.Name, "tree/"); ok {
			tree[name] = &fstest.MapFile{Data: file.Data}
		}
	}
	var reports []Report
	for _, file := range archive.Files {
		path, isReport := strings.CutPrefix(file.Name, "reports/")
		if !isReport && file.Name != "output" {
			continue
		}
		in := Context{Root: "/shop", Dir: ".", Path: path, Files: slices.Sorted(maps.Keys(tree)), Tree: tree}
		report, err := Read(strings.Fields(string(archive.Comment))[1], []byte(strings.ReplaceAll(string(file.Data), "\n", lineEnd)), in)
		if err != nil {
			t.Fatal(err)
		}
		reports = append(reports, report)
	}
	return Merge(reports...)
}

func outlineSuite(t *testing.T, scanner *wasm.Scanner, archive *txtar.Archive) []abi.FileOutline {
	t.Helper()
	tree, request := afero.NewMemMapFs(), abi.OutlineRequest{}
	for _, file := range archive.Files {
		if name, ok := strings.CutPrefix(file.Name, "tree/"); ok {
			request.Paths = append(request.Paths, name)
			if err := afero.WriteFile(tree, name, file.Data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	outline, err := scanner.Outline(t.Context(), tree, request)
	if err != nil {
		t.Fatal(err)
	}
	return outline.Files
}

func listSuite(report Report, declared []abi.FileOutline) string {
	var list strings.Builder
	for _, test := range report.Tests {
		fmt.Fprintf(&list, "%s %s | %q %q in %q", test.Status, test.ID, test.Suites, test.Name, test.File+test.Place)
		for _, file := range declared {
			for _, written := range file.Tests {
				shared := min(len(test.Suites), len(written.Suites))
				if test.MayLieIn(file.Path) && test.Name == written.Name && slices.Equal(test.Suites[len(test.Suites)-shared:], written.Suites[len(written.Suites)-shared:]) {
					fmt.Fprintf(&list, " @%s:%d", file.Path, written.First)
				}
			}
		}
		if test.Message != "" {
			fmt.Fprintf(&list, " | %q", test.Message)
		}
		list.WriteString("\n")
	}
	for _, fault := range report.Unloaded {
		fmt.Fprintf(&list, "unloaded %q | %q\n", fault.File, fault.Message)
	}
	return list.String()
}

func TestDoctestKeepsItsIDWhenLinesMove(t *testing.T) {
	ids := func(first, second int) (ids []string) {
		text := fmt.Sprintf("   Doc-tests shop\nrunning 2 tests\ntest src/lib.rs - one (line %d) ... ok\ntest src/lib.rs - one (line %d) ... ignored\ntest result: ok.\n", first, second)
		for _, test := range readCargo(text, Context{}).Tests {
			ids = append(ids, test.ID+" "+string(test.Status))
		}
		return ids
	}
	if before, after := ids(3, 6), ids(9, 12); len(before) != 2 || !slices.Equal(before, after) {
		t.Errorf("%q became %q", before, after)
	}
}

func TestOverflowInAnotherTestsLineBlamesNeither(t *testing.T) {
	report := readCargo("     Running tests/deep.rs (deep-1)\nrunning 2 tests\ntest first ... \nthread 'ok\noverflows' (7) has overflowed its stack\n", Context{})
	if len(report.Tests) != 1 || report.Tests[0].Status != Errored || len(report.Unloaded) != 1 {
		t.Errorf("got %+v", report)
	}
}

func TestUnittestNameWithAHyphen(t *testing.T) {
	const output = `test_example-1.1 (spec.Case.test_example-1.1) ... ok
test_example-1.2 (spec.Case.test_example-1.2) ... FAIL
======================================================================
FAIL: test_example-1.2 (spec.Case.test_example-1.2)
Ran 2 tests in 0.001s
`
	read, err := Read("unittest", []byte(output), Context{Files: []string{"spec.py"}})
	var got []string
	for _, test := range read.Tests {
		got = append(got, fmt.Sprint(test.ID, " ", test.Status))
	}
	if want := []string{"spec.Case.test_example-1.1 passed", "spec.Case.test_example-1.2 failed"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
