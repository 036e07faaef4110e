package facts

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

func TestJSONAndAPolicySeeTheirOwnKeys(t *testing.T) {
	task := Task{
		PlannedTask: PlannedTask{Title: "a < b", Test: "a_test.go", ByHand: []string{"add"}, FirstTitle: "first"},
		Proof:       &Proof{},
		Claim:       &Claim{},
	}
	known := Facts{Plan: Plan{Tasks: []Task{task}}}
	seen := known.Data().values
	seenTask := seen["plan"].(map[string]any)["tasks"].([]any)[0]
	for _, c := range []struct {
		key         string
		value, seen any
		wantPrinted bool
	}{
		{"test", task, seenTask, false},
		{"byHand", task, seenTask, false},
		{"firstTitle", task, seenTask, false},
		{"proof", task, seenTask, true},
		{"claim", task, seenTask, true},
		{"setup", known.Work, seen["work"], false},
		{"customs", known.Proposal, seen["proposal"], false},
	} {
		var printed map[string]any
		data, err := json.Marshal(c.value)
		if err := errors.Join(err, json.Unmarshal(data, &printed)); err != nil {
			t.Fatal(err)
		}
		_, isPrinted := printed[c.key]
		_, isSeen := c.seen.(map[string]any)[c.key]
		if isPrinted != c.wantPrinted || isSeen == c.wantPrinted {
			t.Errorf("%s: in JSON %v, seen by a policy %v", c.key, isPrinted, isSeen)
		}
	}
	if data, _ := task.MarshalJSON(); !strings.Contains(string(data), "a < b") {
		t.Errorf("the title is escaped: %s", data)
	}
}
