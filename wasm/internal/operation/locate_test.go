package operation

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/runner/wasm/abi"
)

func treeOfTexts(files map[string]string) fstest.MapFS {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return tree
}

func hintsFor(t *testing.T, files map[string]string, text string) []abi.Hint {
	t.Helper()
	located, err := locateText(mounted{FS: treeOfTexts(files)}, abi.LocateRequest{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return located.Files
}

func TestALeafOutranksAHelperThatEveryFileImports(t *testing.T) {
	files := map[string]string{
		"src/format.js":        "// Formats an amount, a date or an invoice number.\nexport function format(x) {}\n",
		"src/invoice.js":       "import {format} from './format.js'\nexport function dueDate(invoice) { return format(invoice.date) }\n",
		"test/invoice.test.js": "import {dueDate} from '../src/invoice.js'\ntest('is due', () => dueDate())\n",
		"test/format.test.js":  "import {format} from '../src/format.js'\ntest('formats', () => format())\n",
	}
	for i := range 200 {
		files[fmt.Sprintf("src/page%d.js", i)] = "import {format} from './format.js'\nexport const show = date => format(date)\n"
	}
	first := hintsFor(t, files, "The invoice's due date has the wrong format")[0]
	if first.Path != "src/invoice.js" || first.Line != 2 || !slices.Equal(first.Tests, []string{"test/invoice.test.js"}) {
		t.Errorf("got %+v", first)
	}
}

func TestTestsOfAFile(t *testing.T) {
	files := map[string]string{
		"go.mod":               "module shop\n",
		"tax/tax.go":           "package tax\nfunc Levy() {}\n",
		"tax/tax_test.go":      "package tax\nfunc TestIt(t *testing.T) {}\n",
		"tax/export_test.go":   "package tax\nvar Hook = Levy\n",
		"api/serve_test.go":    "package api\nimport \"shop/tax\"\nfunc TestServe(t *testing.T) { tax.Levy() }\n",
		"other/tax_test.go":    "package other\nfunc TestIt(t *testing.T) {}\n",
		"Cargo.toml":           "[package]\nname = \"shop\"\n",
		"src/lib.rs":           "pub fn discount() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn works() {}\n}\n",
		"a/main/Ledger.java":   "package a;\npublic class Ledger { void debit() {} }\n",
		"b/main/Ledger.java":   "package b;\npublic class Ledger { void credit() {} }\n",
		"a/test/LedgerTest.kt": "package a\nclass LedgerTest {\n  @Test fun works() {}\n}\n",
	}
	for text, want := range map[string][]string{
		"Levy":     {"tax/tax_test.go", "api/serve_test.go"},
		"discount": {"src/lib.rs"},
		"debit":    {"a/test/LedgerTest.kt"},
		"credit":   {},
	} {
		if got := hintsFor(t, files, text)[0].Tests; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestTracesLeadToTheInnermostFrame(t *testing.T) {
	body := strings.Repeat("\n", 20)
	for extension, trace := range map[string]string{
		"go":   "\t/home/u/shop/app/inner.go:7 +0x1d\n\t/home/u/shop/app/outer.go:3 +0x2a",
		"js":   "    at f (file:///srv/app/inner.js:7:11)\n    at /srv/app/outer.js:3:1",
		"java": "\tat app.X.f(inner.java:7)\n\tat app.X.g(outer.java:3)",
		"cs":   "   at X.F() in C:\\shop\\app\\inner.cs:line 7\r\n   at X.G() in C:\\shop\\app\\outer.cs:line 3",
		"php":  "#0 /srv/app/inner.php(7): f()\n#1 /srv/app/outer.php(3): g()",
		"py":   "  File \"/srv/app/outer.py\", line 3, in g\n  File \"/srv/app/inner.py\", line 7, in f",
	} {
		got := hintsFor(t, map[string]string{"app/inner." + extension: body, "app/outer." + extension: body}, "It crashes\n"+trace)
		if len(got) != 2 || got[0].Path != "app/inner."+extension || got[0].Line != 7 || got[1].Score == 100 {
			t.Errorf("%s: got %+v", extension, got)
		}
	}
}

func TestASurveyAnswersEachText(t *testing.T) {
	files := map[string]string{"a.py": "def coupon(): pass\n", "b.py": "def invoice(): pass\n"}
	texts := []string{"coupon", "", "\ufeff\r\nINVOICE\r\n"}
	got, err := survey(mounted{FS: treeOfTexts(files)}, abi.SurveyRequest{Locate: &abi.Queries{Texts: texts}})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range [][]string{{"a.py"}, nil, {"b.py"}} {
		var paths []string
		for _, hint := range got.Located[i] {
			paths = append(paths, hint.Path)
		}
		if got.Located[i] == nil || !slices.Equal(paths, want) {
			t.Errorf("%q: got %+v, want %q", texts[i], got.Located[i], want)
		}
	}
	if _, err := locateText(mounted{FS: treeOfTexts(files)}, abi.LocateRequest{Text: strings.Repeat("x", maxTextBytes+1)}); err == nil {
		t.Error("a text past the limit was taken")
	}
}

func TestTheRequestChoosesAmongNamesakes(t *testing.T) {
	files := map[string]string{"README.md": "", "plugins/billing/README.md": "", "plugins/mail/README.md": "", "a.py": "# a typo\n"}
	for text, want := range map[string]string{
		"Fix a typo in the readme":                   "README.md",
		"A typo in the README of the billing plugin": "plugins/billing/README.md",
		"A typo in mail/README.md":                   "plugins/mail/README.md",
	} {
		if got := hintsFor(t, files, text)[0].Path; got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestGeneratedCodeGivesWayAndATestFolderStandsIn(t *testing.T) {
	code := "import coupon\n\ndef redeem(coupon): pass\n"
	got := hintsFor(t, map[string]string{
		"a.py": "# DO NOT EDIT\n" + code, "shop/b.py": "# Do edit this\n" + code,
		"shop/tests/test_flow.py": "def test_flow(): pass\n", "shop/tests/base.py": "def test_user(): pass\n",
	}, "coupon")[0]
	if got.Path != "shop/b.py" || got.Line != 4 || !slices.Equal(got.Tests, []string{"shop/tests/test_flow.py"}) {
		t.Errorf("got %+v", got)
	}
}

func TestAPlaceDoesNotStartAtAnEndTag(t *testing.T) {
	page := "<script>\nfunction save() {}\n</script>\n<button>Download the archive</button>\n"
	located, err := locateText(mounted{FS: treeOfTexts(map[string]string{"Bar.svelte": page})}, abi.LocateRequest{Text: "Download the archive"})
	if err != nil || len(located.Places) != 1 || located.Places[0].Line != 4 {
		t.Errorf("got %+v, %v", located.Places, err)
	}
}

func TestOurOwnOutputIsNeverAPlaceToEdit(t *testing.T) {
	for folder, want := range map[string]bool{"notes": true, ".runner/memory": false, ".runner/aidlc": false, "aidlc/spaces": false} {
		page := folder + "/invoice.md"
		files := map[string]string{"src/cart.js": "export function total() {}\n", page: "The invoice is late\n"}
		hints := hintsFor(t, files, "The invoice is late, see "+page)
		if got := slices.ContainsFunc(hints, func(h abi.Hint) bool { return h.Path == page }); got != want {
			t.Errorf("%s: listed %v, want %v", page, got, want)
		}
	}
}

func TestSlightEvidenceIsMarkedWeak(t *testing.T) {
	tree := treeOfTexts(map[string]string{
		"coupon.py":      "def redeem(coupon, percent): pass\n\ndef expire(day): pass\n",
		"mail.py":        "def send(): return first\n",
		"test_coupon.py": "from coupon import redeem\n\ndef test_redeem():\n    redeem(1, percent=2)\n",
	})
	for text, want := range map[string]string{
		"The first result of redeem has the wrong percent": "coupon.py test_redeem",
		"They expire a day late":                           "coupon.py",
		"The first is wrong":                               "",
	} {
		located, err := locateText(mounted{FS: tree}, abi.LocateRequest{Text: text})
		if err != nil || len(located.Files) == 0 {
			t.Fatalf("%s: got %+v, %v", text, located, err)
		}
		var shown []string
		for _, hint := range abi.Likely(located.Files, 0) {
			shown = append(shown, hint.Path)
		}
		for _, test := range located.Tests {
			if !test.Weak {
				shown = append(shown, test.Name)
			}
		}
		if got := strings.Join(shown, " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
