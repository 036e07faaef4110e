package note

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/merge"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/source"
)

func pageOf(text string) abi.NotePage {
	return abi.NotePage{MentionPage: abi.MentionPage{Path: "page.md", Text: text}}
}

func TestRead(t *testing.T) {
	for text, want := range map[string][]string{
		"# Title\n\nOne\ntwo.\n\nThree.\n":                      {"3||One two.", "6||Three."},
		"## A\n- one\n  more\n  - inner\n2. two\n":              {"2|A|one more; inner", "5|A|two"},
		"## A\n\nMind:\n\n- one\n- two\n\nNext.\n":              {"3|A|Mind: one; two", "8|A|Next."},
		"Tax\n---\nRun:\n```sh\n# make\n```\n### B\n> quoted\n": {"3|Tax|Run: `# make`", "8|B|quoted"},
		"| a | b |\n|---|---|\n| c | d |\n":                     {"1||a | b", "3||c | d"},
		"<!-- hidden\n-->\n**Bold** \\*x\\* `a\\*<!--`\n":       {"3||Bold *x* `a\\*<!--`"},
		"<<<<<<< HEAD\n- ours\n=======\n- theirs\n>>>>>>> x\n":  {"2||ours", "4||theirs"},
		"# M\n**Path:** `m`\n\n## Last Updated\n2026-01-02\n":   nil,
		merge.Tag + "\n## Scan\n- found\n\n## Ours\nkept\n":     {"6|Ours|kept"},
	} {
		for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")} {
			var got []string
			for _, note := range read(new(pageOf(saved))) {
				got = append(got, fmt.Sprintf("%d|%s|%s", note.Line, note.Heading, note.Text))
			}
			if !slices.Equal(got, want) {
				t.Errorf("%q: got %q, want %q", saved, got, want)
			}
		}
	}
}

func shop() Tree {
	tree := Tree{Modules: []abi.Module{{Name: "basket", Path: "src/cart", Page: "basket"}, {Name: "shop", Path: "."}}}
	for file, symbols := range map[string]string{
		"src/cart/coupon.go": "Coupon Apply New roundCents tax", "src/cart/tax.go": "Levy New", "src/cart/index.go": "",
		"a/index.go": "New", "b/index.go": "New", "c/index.go": "", "src/cart/cart_test.go": "",
	} {
		var found source.File
		found.Path = file
		for _, symbol := range strings.Fields(symbols) {
			found.Outline.Symbols = append(found.Outline.Symbols, outline.Symbol{Name: symbol})
		}
		tree.Paths, tree.Sources = append(tree.Paths, file), append(tree.Sources, found)
	}
	return tree
}

var likely = []abi.Hint{{Path: "src/cart/coupon.go", Tests: []string{"src/cart/cart_test.go"}}, {Path: "src/cart/index.go"}}

func TestWhatTiesANoteToAFile(t *testing.T) {
	for _, c := range []struct {
		text, module string
		foreign      bool
		want         int
	}{
		{text: "Mind src/cart/coupon.go.", want: byFile},
		{text: "See `./src/cart/coupon.go:9`", want: byFile},
		{text: "coupon.go's rounding", want: byFile},
		{text: "[here](src/cart/coupon.go#L3)", want: byFile},
		{text: "`cart/index.go` is odd", want: byFile},
		{text: "`index.go` is odd", module: "basket", want: byFile},
		{text: "`index.go` is odd", want: unrelated},
		{text: "`old/coupon.go` and giftcoupon.go", want: unrelated},
		{text: "`Coupon.Apply` rounds", want: bySymbol},
		{text: "Never call roundCents, or Apply()", want: bySymbol},
		{text: "Apply a Coupon to the cart, or the basket", want: unrelated},
		{text: "`New` panics", want: unrelated},
		{text: "`cart_test.go` is flaky", want: byTest},
		{text: "`src/cart/` is frozen", want: byModule},
		{text: "The basket module is frozen", want: byModule},
		{text: "Ask Ana first", module: "basket", want: byModule},
		{text: "`tax.go` is frozen", module: "basket", want: unrelated},
		{text: "Ask Ana first", module: "mail", want: unrelated},
		{text: "`./`: tests need TZ=UTC", want: byProject},
		{text: "`src/cart/coupon.go` feeds it", foreign: true, want: byFile},
		{text: "Its `Coupon` and `coupon.go`", foreign: true, want: unrelated},
	} {
		page := pageOf(c.text)
		page.Module, page.Foreign = c.module, c.foreign
		if got, _ := newMatcher(shop(), likely).closest(namesIn(c.text), &page); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestTheClosestNoteComesFirstAndOnce(t *testing.T) {
	page := pageOf("- `src/` wide\n- `cart/index.go` second\n- other\n\n## coupon.go\n\nfirst\n")
	about, _ := About(shop(), likely, []abi.NotePage{page, page})
	var got []string
	for _, note := range about {
		got = append(got, note.Text)
	}
	if want := []string{"first", "`cart/index.go` second", "`src/` wide"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
