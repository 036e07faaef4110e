package runtime_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime"
)

// oneClaim is a model that always makes the same true claim.
type oneClaim struct{}

func (oneClaim) Dispatch(_ context.Context, request runtime.ModelRequest) (runtime.ModelReply, error) {
	const claims = `"claims":[{"kind":"gotcha","text":"Mind f0","file":"p0/f0.py","symbol":"f0"}]`
	if request.Role == "explorer" {
		return runtime.ModelReply{Text: `{"complete":true,` + claims + `}`}, nil
	}
	return runtime.ModelReply{Text: `{` + claims + `}`}, nil
}

func TestAnApplyInMemoryTouchesNothingOutside(t *testing.T) {
	outside := t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "RUNNER_CACHE_DIR"} {
		t.Setenv(name, outside)
	}
	t.Setenv("SOURCE_DATE_EPOCH", "0")
	t.Chdir(outside)
	fsys := afero.NewMemMapFs()
	write(t, fsys, "p0/f0.py", "def f0(): pass\n")
	// No cache either: nothing at all is granted.
	w := runtime.New(fsys, runtime.Options{Now: func() time.Time { return time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC) }})
	defer w.Close()

	opts := runtime.ApplyOptions{Scope: "bugfix", Label: "cent", Request: "f0 is a cent short"}
	opts.Yes, opts.Dispatcher = true, oneClaim{}
	result, err := w.Apply(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	if result.Plan == nil || result.Model == nil || result.Model.Kept == 0 {
		t.Errorf("plan %+v, model %+v", result.Plan, result.Model)
	}
	if found, _ := afero.DirExists(fsys, "aidlc/spaces/default/intents/300102-cent"); !found {
		t.Errorf("the record is not dated by the caller's clock: %+v", result.Intent)
	}
	if left, err := os.ReadDir(outside); err != nil || len(left) > 0 {
		t.Errorf("outside the file system: %v, %v", left, err)
	}
}

const otherProgram = `package main

import (
	"context"
	"fmt"
	"os"

	"example.com/runner/runtime"
	"example.com/runner/wasm"
	"example.com/runner/wasm/abi"
	"github.com/spf13/afero"
)

type silent struct{}

func (silent) Dispatch(context.Context, runtime.ModelRequest) (runtime.ModelReply, error) {
	return runtime.ModelReply{Text: "{}"}, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	ctx, files := context.Background(), afero.NewMemMapFs()
	afero.WriteFile(files, "cart.py", []byte("def total(): pass\n"), 0o666)
	scanner := must(wasm.New(ctx, wasm.Options{CacheDir: os.Args[1]}))
	opts := runtime.ApplyOptions{Scope: "bugfix", Request: "The total is short"}
	opts.Yes, opts.Dispatcher = true, silent{}
	result := must(runtime.New(files, runtime.Options{CacheDir: os.Args[1]}).Apply(ctx, opts))
	fmt.Print(must(scanner.Scan(ctx, files, abi.ScanRequest{})).Languages[0].Name, " ", result.Scan.ProjectType)
}
`

func TestAnotherModuleCanUseBothPackages(t *testing.T) {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	// With our own requirements and sums, the build needs no network.
	dir := t.TempDir()
	other := afero.NewBasePathFs(afero.NewOsFs(), dir)
	write(t, other, "go.mod", strings.Replace(read("go.mod"), "module example.com/runner", "module other", 1)+
		"require example.com/runner v0.0.0\nreplace example.com/runner => "+strconv.Quote(root)+"\n")
	write(t, other, "go.sum", read("go.sum"))
	write(t, other, "main.go", otherProgram)

	cmd := exec.CommandContext(t.Context(), "go", "run", ".", cacheDir)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	if out, err := cmd.CombinedOutput(); err != nil || string(out) != "Python brownfield" {
		t.Errorf("%v\n%s", err, out)
	}
}
