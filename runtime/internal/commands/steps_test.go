package commands_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"example.com/runner/runtime/internal/commands/apply"
	"example.com/runner/runtime/internal/workspace"
)

func TestAnyStepCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	var builtin struct{ Steps map[string]json.RawMessage }
	data, err := os.ReadFile("../pipeline/policy/builtin.json")
	if err := errors.Join(err, json.Unmarshal(data, &builtin)); err != nil || len(builtin.Steps) == 0 {
		t.Fatalf("no built-in steps: %v", err)
	}
	dir := t.TempDir()
	w, err := workspace.Open(dir, workspace.Options{Native: true})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	for step := range builtin.Steps {
		t.Run(step, func(t *testing.T) {
			resetShop(t, dir, fmt.Sprintf("steps: %q: enabled: false\n", step))
			result, err := apply.Apply(t.Context(), w, apply.Options{Scope: "bugfix", Request: "The cart total is a cent short"})
			if err != nil {
				t.Fatal(err)
			}
			for _, outcome := range result.Steps {
				if outcome.Step == step || outcome.Error != "" {
					t.Errorf("unexpected outcome %+v", outcome)
				}
			}
			if checked, err := apply.Check(t.Context(), w, apply.CheckOptions{}); err != nil || len(checked.Findings) > 0 {
				t.Errorf("check gave %+v, %v", checked, err)
			}
		})
	}
}

// resetShop leaves a fresh copy of the shop in dir, with a policy.
func resetShop(t *testing.T, dir, policy string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
	}
	err = errors.Join(err, os.CopyFS(dir, os.DirFS("../../../fixtures/shop")), os.Mkdir(filepath.Join(dir, ".runner"), 0o777),
		os.WriteFile(filepath.Join(dir, ".runner", "policy.cue"), []byte(policy), 0o666))
	if err != nil {
		t.Fatal(err)
	}
}
