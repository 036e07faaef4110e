package convention

import (
	"slices"
	"testing"
	"testing/fstest"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/defaults"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

func TestNaming(t *testing.T) {
	rules := &abi.ConventionRules{
		Topics: []string{namingTopic}, Evidence: 2,
		Generated: []abi.Sign{{Header: []string{"generated"}}}, Naming: map[string][]string{"js": {"file", "function"}},
	}
	fsys := fstest.MapFS{}
	for name, text := range map[string]string{
		"src/add-item.ts":      "function addItem() {}\nfunction add() {}\nfunction addAll() {}",
		"src/cart-view.tsx":    "function CartView() {}\nfunction useCart() {}\nfunction onClick() {}",
		"src/api_client.ts":    "// generated\nfunction get_cart() {}",
		"examples/old_way.ts":  "function old_way() {}",
		"src/add-item.test.ts": "function set_up() {}",
	} {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	tree, err := walk.Walk(fsys, nil, defaults.Limits())
	if err != nil {
		t.Fatal(err)
	}
	project := detect.Project(tree, defaults.Detect())
	var got []abi.Convention
	sources, err := source.Read(tree, project, defaults.Detect(), source.Wanted{Conventions: rules}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, topic := range Measure(tree, project, sources, rules) {
		got = append(got, topic.Conventions...)
	}
	// Two file names are too few to say anything.
	want := []abi.Convention{
		{Text: "TypeScript function names are camelCase.", Example: "src/add-item.ts:1"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
