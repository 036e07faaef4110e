package wasm

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A hostJob is what the scripts in testdata/hosts take: one tree, as a folder and as texts, and calls to make on it.
type hostJob struct {
	Folder string            `json:"folder"`
	Files  map[string]string `json:"files"`
	Calls  []hostCall        `json:"calls"`
}

type hostCall struct {
	Op        string          `json:"op"`
	Request   json.RawMessage `json:"request"`
	MemoryMiB int             `json:"memoryMiB"`
	Seconds   float64         `json:"seconds"`
	// fails is a part of the error. Without it the reply must be wazero's.
	fails string
}

func newHostJob(t *testing.T) hostJob {
	job := hostJob{Folder: t.TempDir(), Files: map[string]string{}}
	must(t, os.CopyFS(job.Folder, os.DirFS(shop)))
	// More names than one read of a folder gives.
	for i := range 300 {
		must(t, os.WriteFile(filepath.Join(job.Folder, fmt.Sprintf("cart/größe_%d.txt", i)), []byte("é"), 0o666))
	}
	must(t, fs.WalkDir(os.DirFS(job.Folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(job.Folder, name))
		job.Files[name] = string(data)
		return err
	}))
	call := func(op, request string) hostCall {
		return hostCall{Op: op, Request: json.RawMessage(request), MemoryMiB: 1024, Seconds: 120}
	}
	large := call("merge", `{"pages":[{"old":"`+strings.Repeat(`Mine é\n`, 400_000)+`"}]}`)
	refused, starved, late := call("locate", `{"txt":"x"}`), large, large
	refused.fails = `needs the key "text"`
	starved.MemoryMiB, starved.fails = 32, "out of memory"
	late.Seconds, late.fails = 0.001, "no reply within"
	job.Calls = []hostCall{
		refused, starved, late, large,
		call("scan", `{"files":true}`),
		call("map", `{}`),
		call("graph", `{"colour":1}`),
		call("locate", `{"text":"The cart total is a cent short"}`),
		call("affected", `{"paths":["cart/coupon.go"]}`),
		call("outline", `{"paths":["cart/coupon.go","absent.go"]}`),
		call("hunks", `{"files":[{"path":"a.py","old":"x = 1\n","new":"x = 2\n"}]}`),
		call("merge", `{"pages":[{"old":"Mine.\n","fresh":"# Shop\n\n## Cart\n\nSums.\n"}]}`),
	}
	return job
}

// compare holds a host's list of replies to wazero's.
func (job hostJob) compare(t *testing.T, list []byte) {
	var replies []string
	if err := json.Unmarshal(list, &replies); err != nil || len(replies) != len(job.Calls) {
		t.Fatalf("%v: %.2000s", err, list)
	}
	tree, err := OpenDir(job.Folder)
	must(t, err)
	for i, call := range job.Calls {
		if call.fails != "" {
			if !strings.HasPrefix(replies[i], "error: ") || !strings.Contains(replies[i], call.fails) {
				t.Errorf("%s: got %.300s, want an error with %q", call.Op, replies[i], call.fails)
			}
		} else if want, err := plain(t, tree, call.Op, string(call.Request)); err != nil || replies[i] != want {
			t.Errorf("%s: %v\n got %.300s\nwant %.300s", call.Op, err, replies[i], want)
		}
	}
}

func testHost(t *testing.T, program string, args ...string) {
	job := newHostJob(t)
	input, err := json.Marshal(job)
	must(t, err)
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), t.Output()
	replies, err := cmd.Output()
	must(t, err)
	job.compare(t, replies)
}

func TestTheJavaScriptHostInNode(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip(err)
	}
	testHost(t, "node", "testdata/hosts/node.mjs")
}
