package source

import (
	"fmt"
	"math/rand"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"testing/quick"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/defaults"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/locate"
	"example.com/runner/wasm/internal/walk"
)

// A field that the coder does not know would silently be lost.
func TestEveryFieldOfASummarySurvives(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for range 20 {
		var want, got Summary
		fill(reflect.ValueOf(&want).Elem(), random)
		want.Unread = false
		c := new(coder)
		c.hits(&want.Hits)
		c.index(&want.Index)
		c.shape(&want)
		c = &coder{in: string(c.out), reading: true}
		c.hits(&got.Hits)
		c.index(&got.Index)
		c.shape(&got)
		// The ranker holds copies of the summaries, and reads them apart from the graph.
		early := got
		got.Outline.AllSymbols()
		for _, got := range []Summary{early, got, got} {
			if got.Outline.Whole(); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatal("a summary changed on its way")
			}
		}
	}
}

// fill gives every field but a function a random value.
func fill(value reflect.Value, random *rand.Rand) {
	if value.Kind() == reflect.Struct {
		for _, field := range value.Fields() {
			fill(field, random)
		}
	} else if made, ok := quick.Value(value.Type(), random); ok {
		value.Set(made)
	}
}

// cached are workers that keep their parts, as a host does.
type cached struct {
	fsys  fstest.MapFS
	parts [3]string
}

func (h *cached) Count() int { return len(h.parts) }

func (h *cached) Do(jobs []string) (parts []Part, _ error) {
	for i, job := range jobs {
		var part strings.Builder
		if err := Summarize(&part, h.fsys, job, h.parts[i]); err != nil {
			return nil, err
		}
		h.parts[i], parts = part.String(), append(parts, Part{part.String()})
	}
	return parts, nil
}

func read(t *testing.T, fsys fstest.MapFS, wanted Wanted, workers Workers) []File {
	t.Helper()
	tree, err := walk.Walk(fsys, nil, defaults.Limits())
	if err != nil {
		t.Fatal(err)
	}
	files, err := Read(tree, detect.Project(tree, defaults.Detect()), defaults.Detect(), wanted, workers)
	if err != nil {
		t.Fatal(err)
	}
	for i := range files {
		files[i].Outline.Whole()
	}
	return files
}

func TestWorkersAndTheirCachesNeverChangeAResult(t *testing.T) {
	random, fsys := rand.New(rand.NewSource(2)), fstest.MapFS{}
	edit := func() {
		text := fmt.Sprintf("import m%d\ndef word%d(): pass\n", random.Intn(9), random.Intn(9))
		fsys[fmt.Sprintf("m%d.py", random.Intn(400))] = &fstest.MapFile{Data: []byte(text)}
	}
	for len(fsys) < fewestShared+50 {
		edit()
	}
	workers := &cached{fsys: fsys}
	for round := range 24 {
		edit()
		delete(fsys, fmt.Sprintf("m%d.py", random.Intn(400)))
		var wanted Wanted
		if random.Intn(3) > 0 {
			wanted.Marks = &locate.Marks{Generated: []string{fmt.Sprint("word", round/4)}}
		}
		if random.Intn(3) > 0 {
			wanted.Conventions = &abi.ConventionRules{Generated: []abi.Sign{{Code: []string{fmt.Sprint("def word", round/4)}}}}
		}
		if !reflect.DeepEqual(read(t, fsys, wanted, workers), read(t, fsys, wanted, nil)) {
			t.Fatalf("round %d differs", round)
		}
	}
}

func TestTheHeadOfAGoFileHasAllItsImports(t *testing.T) {
	fsys := fstest.MapFS{
		"a.go": {Data: []byte("/*\nfunc example()\n*/\npackage a\nimport \"x\"\nfunc f() {}\n")},
		"b.go": {Data: fmt.Appendf(nil, "// %9000s\r\npackage a\r\nimport \"x\"\r\nvar v int\r\n", "")},
		"c.go": {Data: []byte("package a\nimport \"x\"")},
	}
	for _, file := range read(t, fsys, Wanted{ImportsOnly: true}, nil) {
		if len(file.Outline.Imports) != 1 {
			t.Errorf("%s: %+v", file.Path, file.Outline.Imports)
		}
	}
}
