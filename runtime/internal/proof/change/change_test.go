package change

import (
	"strings"
	"testing"

	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/wasm/abi"
)

func withTestOnly(text string, ranges ...abi.Lines) *Version {
	return &Version{Lines: strings.Split(text, "|"), Outline: abi.FileOutline{TestOnly: ranges}}
}

func TestGraftPutsNewTestsOnOldCode(t *testing.T) {
	line := func(n int) abi.Lines { return abi.Lines{First: n, Last: n} }
	for want, c := range map[string]struct{ old, today *Version }{
		"bug|new test|end":         {withTestOnly("bug|old test|end", line(2)), withTestOnly("fix|more|new test|end", line(3))},
		"bug|first test|":          {withTestOnly("bug"), withTestOnly("fix|first test", line(2))},
		"bug|  helper|a|b|":        {withTestOnly("bug|  helper|old", line(2), line(3)), withTestOnly("fix|a|b", abi.Lines{First: 2, Last: 3})},
		"impl|  new helper|bug|t2": {withTestOnly("impl|  helper|bug|t1", line(2), line(4)), withTestOnly("impl|  new helper|fix|t2", line(2), line(4))},
	} {
		if got := strings.ReplaceAll(graft(c.old, c.today), "\n", "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyAMovedOrRenamedTestIsNotGone(t *testing.T) {
	test := func(file, name, body string) *Test {
		return newTest(file, abi.Test{Name: name}, "def "+name+"(): "+body)
	}
	for name, c := range map[string]struct {
		today     *Test
		gone, own bool
	}{
		"laid out anew":       {today: test("a", "old", "\r\n  assert 1")},
		"moved":               {today: test("b", "old", "assert 1")},
		"renamed":             {today: test("a", "new", "assert 1")},
		"changed":             {today: test("a", "old", "assert 2"), own: true},
		"renamed and changed": {today: test("a", "new", "assert 2"), own: true, gone: true},
	} {
		change := &Change{Files: []*File{{Old: &Version{tests: []*Test{test("a", "old", "assert 1")}}}, {New: &Version{tests: []*Test{c.today}}}}}
		change.pairTests()
		if gone := len(change.Gone) > 0; gone != c.gone || c.today.NewOrAltered() != c.own {
			t.Errorf("%s: gone is %v, and own is %v", name, gone, c.today.NewOrAltered())
		}
	}
}

func TestACaseFindsItsDeclaration(t *testing.T) {
	file := &Version{Outline: abi.FileOutline{Path: "cart.test.js"}}
	for _, test := range []abi.Test{{Name: "adds", Suites: []string{"cart"}}, {Name: "adds", Suites: []string{"till"}}, {Name: "takes %i off", Dynamic: true}} {
		file.tests = append(file.tests, newTest("cart.test.js", test, ""))
	}
	for _, c := range []struct {
		reported report.Test
		want     *Test
	}{
		{report.Test{Name: "adds", Suites: []string{"till"}, File: "cart.test.js"}, file.tests[1]},
		{report.Test{Name: "takes 10 off", File: "cart.test.js"}, file.tests[2]},
		{report.Test{Name: "adds", Suites: []string{"cart"}, File: "other.test.js"}, nil},
		{report.Test{Name: "takes 10", File: "cart.test.js"}, nil},
	} {
		if got := NewIndex(file).Find(c.reported); got != c.want {
			t.Errorf("%+v: got %+v", c.reported, got)
		}
	}
}
