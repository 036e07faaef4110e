package commands_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"example.com/runner/runtime/internal/commands/apply"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/model/dispatch"
)

func TestThePlannerIsShownEachItemsFiles(t *testing.T) {
	fsys, w := sevenParts(t)
	write(t, fsys, "p0/coupon.py", "def coupon(): pass\n")
	write(t, fsys, "p1/invoice.py", "def invoice(): pass\n")
	prompt := ""
	m := &model{answer: func(ctx context.Context, request dispatch.Request) (string, error) {
		if request.Role != "planner" {
			return sensible(ctx, request)
		}
		prompt = request.Prompt
		const empty = `"size":"S","files":[],"newFiles":[],"tests":[],"needs":[]}`
		return `{"workType":"BACKEND","tasks":[{"id":"a","title":"Fix the coupon",` + empty + `,{"id":"b","title":"Fix the invoice",` + empty + `]}`, nil
	}}
	result, err := apply.Apply(t.Context(), w, apply.Options{
		Scope: "bugfix", Request: "Two faults:\n- Fix the coupon\n- Fix the invoice",
		MapOptions: job.MapOptions{Yes: true, ModelOptions: job.ModelOptions{Dispatcher: m}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(prompt, "- Fix the invoice: `p1/invoice.py`") {
		t.Errorf("the prompt lacks the item's file:\n%s", prompt)
	}
	if files := result.Plan.Tasks[1].Files; !result.Plan.Model || !slices.Contains(files, "p1/invoice.py") {
		t.Errorf("a task with no file of the model's got %q", files)
	}
}
