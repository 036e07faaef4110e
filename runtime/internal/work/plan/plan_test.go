package plan

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof/testrun"
)

func TestNoGroupHoldsADependencyOrASharedFile(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		tasks := make([]facts.PlannedTask, 1+random.IntN(15))
		for i := range tasks {
			tasks[i] = facts.PlannedTask{ID: fmt.Sprint("t", i), Edits: true, Files: []string{fmt.Sprint(random.IntN(8)), fmt.Sprint(random.IntN(8))}}
			if i > 0 && random.IntN(2) == 0 {
				tasks[i].Needs = []string{fmt.Sprint("t", random.IntN(i))}
			}
		}
		random.Shuffle(len(tasks), func(i, j int) { tasks[i], tasks[j] = tasks[j], tasks[i] })
		groups, err := Groups(tasks)
		if err != nil {
			t.Fatal(err)
		}
		for i, a := range tasks {
			if groups[i] > 1 && !slices.Contains(groups, groups[i]-1) {
				t.Fatalf("seed %d: group %d is empty", seed, groups[i]-1)
			}
			for j, b := range tasks {
				shared := slices.Contains(b.Files, a.Files[0]) || slices.Contains(b.Files, a.Files[1])
				if slices.Contains(a.Needs, b.ID) && groups[i] <= groups[j] || i != j && shared && groups[i] == groups[j] {
					t.Fatalf("seed %d: %+v is in group %d, and %+v in %d", seed, a, groups[i], b, groups[j])
				}
			}
		}
	}
}

func TestBadPlansNameTheirIDs(t *testing.T) {
	for want, tasks := range map[string][]facts.PlannedTask{
		"a → b → a":      {{ID: "a", Needs: []string{"b"}}, {ID: "b", Needs: []string{"a"}}},
		`a needs "z"`:    {{ID: "a", Needs: []string{"z"}}},
		`"../a" is used`: {{ID: "../a"}},
	} {
		if _, err := Groups(tasks); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEvidenceOfVersion1KeepsItsStatus(t *testing.T) {
	planned := facts.PlannedTask{RedFirst: true, Command: testrun.Command{Kind: "test", Run: "t", Dir: "."}}
	run := func(command string, outcome testrun.Outcome, sources string) Run {
		return Run{Command: command, Dir: ".", Outcome: outcome, Sources: sources}
	}
	red, green := run("t", testrun.Failed, "a"), run("t", testrun.Passed, "b")
	for name, c := range map[string]struct {
		runs []Run
		want string
	}{
		"red, green":          {[]Run{red, green}, facts.Passing},
		"green alone":         {[]Run{green}, facts.Failing},
		"broken, green":       {[]Run{run("t", testrun.Broken, "a"), green}, facts.Failing},
		"red of another":      {[]Run{run("u", testrun.Failed, "a"), green}, facts.Failing},
		"flaky":               {[]Run{red, run("t", testrun.Passed, "a")}, facts.Failing},
		"red, then no tests":  {[]Run{red, run("t", testrun.Empty, "b")}, facts.Failing},
		"green, then red too": {[]Run{red, green, red}, facts.Failing},
	} {
		convertVersion1(c.runs)
		if got := judge(planned, c.runs, "").Status; got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}
