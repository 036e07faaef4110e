package runtime_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime"
)

func Example() {
	files := afero.NewMemMapFs()
	_ = afero.WriteFile(files, "go.mod", []byte("module shop\n"), 0o666)
	_ = afero.WriteFile(files, "cart/cart.go", []byte("package cart\n\nfunc ApplyCoupon() {}\n"), 0o666)

	workspace := runtime.New(files, runtime.Options{
		Now:      func() time.Time { return time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC) },
		CacheDir: cacheDir, // optional: it saves compiling the scanner again
	})
	defer workspace.Close()

	_, err := workspace.Apply(context.Background(), runtime.ApplyOptions{Scope: "bugfix", Label: "coupon", Request: "A coupon is a cent short"})
	if err != nil {
		panic(err)
	}
	fmt.Println(afero.Glob(files, "aidlc/spaces/default/intents/*-coupon"))
	// Output: [aidlc/spaces/default/intents/300102-coupon] <nil>
}

// This example runs a repository's code, so it is only compiled.
func ExampleWorkspace_Verify() {
	workspace, err := runtime.Open("path/to/repo", runtime.Options{})
	if err != nil {
		panic(err)
	}
	defer workspace.Close()
	ctx := context.Background()

	baseline, err := workspace.Baseline(ctx, runtime.BaselineOptions{Timeout: time.Minute})
	if err != nil {
		panic(err)
	}
	for _, gate := range baseline.Gates {
		fmt.Println(gate.Command.Run, "fails already:", gate.Failing)
	}

	verified, err := workspace.Verify(ctx, runtime.VerifyOptions{
		Running: func(run runtime.Run) { fmt.Println(run.Task, "$", run.Command) },
		Output:  os.Stderr,
	})
	if errors.Is(err, runtime.ErrNoIntent) || errors.Is(err, runtime.ErrNoPlan) {
		fmt.Println("call Apply with a request first")
		return
	} else if err != nil {
		panic(err)
	}
	for _, verdict := range verified.Verdicts {
		fmt.Println(verdict.Task.ID, verdict.Task.Status, verdict.Task.Note)
		for _, failure := range verdict.Failures {
			fmt.Println(failure.Name, failure.Message)
		}
	}
	fmt.Println(verified.OK, verified.Plan.Done)
}

// This example runs a repository's code, so it is only compiled.
func ExampleWorkspace_Prove() {
	workspace, err := runtime.Open("path/to/repo", runtime.Options{})
	if err != nil {
		panic(err)
	}
	defer workspace.Close()

	proved, err := workspace.Prove(context.Background(), runtime.ProveOptions{Base: "origin/main"})
	if err != nil {
		panic(err)
	}
	if !proved.OK {
		fmt.Println("not proved:", proved.Missing)
	}
	for _, test := range proved.Proof.Tests {
		fmt.Println(test.File, test.Name, test.Status, test.Red)
	}
}
