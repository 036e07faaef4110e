package verbs

import (
	"testing"

	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/wasm/abi"
)

func TestFitDropsTheLeastWorthFirst(t *testing.T) {
	template, err := facts.ParseTemplate("t", "# T\n\n## Hints\n\n{{optional 2}}- best\n{{optional 1}}- weak\n\n## Rules\n\n- rule\n")
	if err != nil {
		t.Fatal(err)
	}
	body, err := template.Render(facts.Data{})
	if err != nil {
		t.Fatal(err)
	}
	const rules = "\n## Rules\n\n- rule\n"
	for limit, want := range map[abi.Cap]string{
		{Lines: 10, Bytes: 48}: "# T\n\n## Hints\n\n- best\n- weak\n" + rules,
		{Lines: 9, Bytes: 99}:  "# T\n\n## Hints\n\n- best\n" + rules,
		{Lines: 10, Bytes: 45}: "# T\n\n## Hints\n\n- best\n" + rules,
		{Lines: 8, Bytes: 99}:  "# T\n" + rules,
		{Lines: 2, Bytes: 99}:  "# T\n" + rules,
	} {
		if got := fit(body, limit); got != want {
			t.Errorf("%+v: got %q, want %q", limit, got, want)
		}
	}
}
