package policy

import (
	"slices"
	"strings"
	"testing"
)

func TestALaterLayerCannotLoosen(t *testing.T) {
	const (
		step = `steps: mine: {verb: "check", needs: ["scan"], that: "true", message: "m"}`
		gate = `detect: commands: ".": news: "sh news.sh"
			plans: [_]: tasks: news: {title: "News", check: ["news"]}`
		stage = `stages: review: {number: "2.3.1", phase: "inception"}
			scopes: feature: add: ["review"]`
	)
	for _, test := range []struct {
		earlier, later string
		allowed        bool
	}{
		{step, `steps: mine: when: "false"`, false},
		{step, `steps: mine: {verb: "check", enabled: false}`, false},
		{step, `steps: [=~"^mi"]: onFailure: "warn"`, false},
		{step, `steps: scan: enabled: false`, false},
		{step, `steps: mine: enabled: true`, true},
		{step, `steps: "conventions-page": enabled: false`, true},
		{step + "\nsteps: mine: enabled: *true | bool", `steps: mine: enabled: false`, true},
		{gate, `plans: fix: tasks: news: enabled: false`, false},
		{gate, `plans: fix: tasks: news: edits: true`, false},
		{gate, `plans: fix: enabled: false`, false},
		{gate, `plans: fix: tasks: suite: enabled: false`, false},
		{gate, `scopes: bugfix: plan: "build"`, false},
		{gate, `proof: kinds: fix: plans: []`, false},
		{gate, `proof: suite: "affected"`, false},
		{gate, `proof: documents: all: ["*"]`, false},
		{gate, `proof: byproducts: all: ["*"]`, false},
		{gate, `detect: commands: cart: news: "true"`, false},
		{gate, `detect: commands: ".": lint: ""`, false},
		{gate, `detect: commands: ".": test: "make check"`, true},
		{gate, `proof: waiver: allowed: false`, true},
		{gate, `plans: fix: tasks: more: {title: "More", check: ["build"]}`, true},
		{gate + "\nproof: documents: _", `proof: documents: ours: ["*.txt"]`, true},
		{`rules: r: {that: "false", message: "m"}`, `rules: r: waiver: "Any"`, false},
		{stage, `stages: review: skippable: true`, false},
		{stage, `scopes: feature: drop: ["review"]`, false},
		{stage, `scopes: feature: drop: ["feasibility"]`, true},
		{`scopes: bugfix: add: ["feasibility"]`, `stages: feasibility: enabled: false`, false},
		{`caps: map: lines: 80`, `proof: suite: "affected"`, true},
	} {
		_, err := load(test.earlier, test.later)
		refused := err != nil && strings.HasPrefix(err.Error(), "b.cue:1: ") && strings.Contains(err.Error(), "could loosen a.cue:")
		if test.allowed && err != nil || !test.allowed && !refused {
			t.Errorf("%s\nthen %s\ngot: %v", test.earlier, test.later, err)
		}
	}
	if _, err := load(gate + "\nproof: suite: \"affected\"\nplans: words: enabled: false"); err != nil {
		t.Errorf("a single layer: %v", err)
	}
}

func TestExtend(t *testing.T) {
	tree := map[string]string{
		"org.cue": "", "unit.cue": `extends: ["org.cue"]`, "loop.cue": "\n" + `extends: ["a.cue"]`,
	}
	read := func(name string) ([]byte, error) {
		if source, found := tree[name]; found {
			return []byte(source), nil
		}
		return nil, nil
	}
	for source, want := range map[string]string{
		`extends: ["unit.cue", "./org.cue"]`: "org.cue unit.cue a.cue",
		`extends: ["loop.cue"]`:              "loop.cue:2: extends: the files extend each other: a.cue → loop.cue → a.cue",
		"extends: [\n\"gone.cue\"]":          `a.cue:2: extends: there is no "gone.cue"`,
		`extends: ["../org.cue"]`:            `a.cue:1: extends: "../org.cue" is no .cue file within the repository`,
		`extends: "org.cue"`:                 "a.cue:1: extends: write it at the top level",
		`if true {extends: ["org.cue"]}`:     "a.cue:1: extends: write it at the top level",
	} {
		layers, err := Extend([]File{{Name: "a.cue", Data: []byte(source)}}, read)
		if err == nil {
			_, err = Load(layers...)
		}
		var got []string
		for _, file := range layers {
			got = append(got, file.Name)
		}
		if err != nil {
			got = []string{err.Error()}
		}
		if !strings.HasPrefix(strings.Join(got, " "), want) {
			t.Errorf("%s\n got: %s\nwant: %s", source, got, want)
		}
	}
}

func TestATeamOwnsItsPaths(t *testing.T) {
	for _, pattern := range []string{"pay", "pay/", "/pay/**", "./Pay/*", "**/*.sql", "pay/db/a.sql"} {
		team := Team{Paths: []string{pattern}}
		if !team.Owns("pay/db/a.sql") || team.Owns("payroll/a.go") {
			t.Errorf("%s fits the wrong files", pattern)
		}
	}
}

func TestLinesMayEndInCR(t *testing.T) {
	p, err := load("// Short.\rcaps: map: lines: 80\r")
	if err != nil || p.Caps["map"].Lines != 80 {
		t.Errorf("the file is not in force: %v", err)
	}
}

func TestNoMistakeShowsCUEsInternals(t *testing.T) {
	const step = `steps: m: {verb: "check", that: "true", message: "m"}` + "\nsteps: m: "
	for _, source := range []string{
		step + `on: "apply"`, step + "on: [3]", step + "needs: _|_", step + `onFailure: "a" | "b"`, "steps: m: verb: 3",
		"commits: [3]", "teams: a: paths: 3", `proof: trailer: "two words"`, `stages: feasibility: number: "one"`,
	} {
		_, err := load(source)
		shown := func(internal string) bool { return strings.Contains(err.Error(), internal) }
		if err == nil || slices.ContainsFunc([]string{"_|_", "disjunct", "#", "<nil>", "=~", "%!"}, shown) {
			t.Errorf("%s\n%v", source, err)
		}
	}
	if _, err := load(step + `on: ["sometimes"]`); err == nil || !strings.Contains(err.Error(), `"apply" | "map"`) {
		t.Errorf("the choices are not listed: %v", err)
	}
}
