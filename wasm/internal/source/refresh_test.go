package source

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/runner/wasm/internal/defaults"
	"example.com/runner/wasm/internal/locate"
)

func TestRefreshAsksOnlyAboutChangedFilesAndGivesTheSameSummaries(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	tree, metaHashes := fstest.MapFS{}, map[string]uint64{}
	work := func(job, earlier string) (string, error) {
		var part strings.Builder
		err := Summarize(&part, tree, job, earlier)
		return part.String(), err
	}
	entries := func(part string) (all []entry) {
		c := &coder{in: part, reading: true}
		for c.keys(new(keys)); c.in != ""; {
			var e entry
			c.entry(&e)
			e.metaHash = 0
			all = append(all, e)
		}
		return all
	}
	kept, marks := "", locate.Marks{}
	for step := range uint64(200) {
		name, want := fmt.Sprintf("f%d.py", random.IntN(12)), 0
		switch random.IntN(5) {
		case 0:
			delete(tree, name)
		case 1:
			marks.Generated, want = []string{fmt.Sprint("v", step-1)}, len(tree)
		default:
			tree[name], metaHashes[name], want = &fstest.MapFile{Data: fmt.Appendf(nil, "def v%d(): pass\n", step)}, step+1, 1
		}
		var files []*File
		for _, name := range slices.Sorted(maps.Keys(tree)) {
			files = append(files, &File{Syntax: "python"})
			files[len(files)-1].Path = name
		}
		header, err := json.Marshal(jobHeader{defaults.Limits(), Wanted{Marks: &marks}})
		if err != nil {
			t.Fatal(err)
		}
		job := new(coder)
		job.job(new(string(header)), &files)
		pieces, asked, err := Refresh(string(job.out), kept, func(path string) uint64 { return metaHashes[path] }, work)
		part := strings.Join(pieces, "")
		fresh, _ := work(string(job.out), "")
		if err != nil || asked != want || !slices.Equal(entries(part), entries(fresh)) {
			t.Fatalf("step %d: asked about %d files, want %d; %v\n%v\n%v", step, asked, want, err, entries(part), entries(fresh))
		}
		if _, asked, _ := Refresh(string(job.out), part, func(string) uint64 { return 0 }, work); asked != len(files) {
			t.Fatalf("with no metadata, asked about %d of %d files", asked, len(files))
		}
		kept = part
	}
}
