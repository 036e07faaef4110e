package change

import (
	"regexp"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
)

// Test is a test as its file declares it.
type Test struct {
	abi.Test
	File, Text string
	// Digest identifies its text, and body that text without the name. Neither changes with layout.
	Digest, body string
	// Other is the same test on the other side of the change, perhaps moved or renamed.
	Other *Test
	// title fits the names that a dynamic test can get.
	title *regexp.Regexp
}

// placeholder is what a title has filled in when the tests run.
var placeholder = regexp.MustCompile(`[$#]\{[^}]*\}|%[a-zA-Z#]|\$[\w.]+`)

func newTest(file string, test abi.Test, text string) *Test {
	t := &Test{Test: test, File: file, Text: text}
	t.Digest = Digest(squeeze(text))
	t.body = Digest(squeeze(strings.Replace(text, test.Name, "", 1)))
	if parts := placeholder.Split(strings.Trim(test.Name, "`"), -1); test.Dynamic && len(parts) > 1 {
		for i := range parts {
			parts[i] = regexp.QuoteMeta(parts[i])
		}
		t.title, _ = regexp.Compile(`(?s)^` + strings.Join(parts, ".*") + `$`) // one that is no UTF-8 matches nothing
	}
	return t
}

// Label is how a test is named to the user.
func Label(suites []string, name string) string {
	return strings.Join(append(slices.Clone(suites), name), " > ")
}

// Label is the test's name with its suites.
func (t *Test) Label() string { return Label(t.Suites, t.Name) }

// Altered says that the other side has the test with another text.
func (t *Test) Altered() bool { return t.Other != nil && t.Other.body != t.body }

// NewOrAltered says that the base does not have the test as it is.
func (t *Test) NewOrAltered() bool { return t.Other == nil || t.Altered() }

// MarkUnchanged says of a version outside the change that the base has its tests as they are.
func (v *Version) MarkUnchanged() {
	for _, test := range v.Tests() {
		test.Other = test
	}
}

// pairTests finds each of the base's tests in the working tree, by the strongest likeness first.
func (c *Change) pairTests() {
	var before, after []*Test
	for _, f := range c.Files {
		before = append(before, f.Old.Tests()...)
		after = append(after, f.New.Tests()...)
	}
	for _, key := range []func(*Test) string{
		func(t *Test) string { return t.File + "\x00" + t.Label() + t.Digest },
		func(t *Test) string { return t.File + "\x00" + t.Label() },
		func(t *Test) string { return t.Digest },
		func(t *Test) string { return t.body },
		func(t *Test) string { return t.Label() },
		func(t *Test) string { return t.File + "\x00" + t.Name },
	} {
		pair(before, after, key)
	}
	c.Gone = slices.DeleteFunc(before, func(t *Test) bool { return t.Other != nil })
}

func pair(before, after []*Test, key func(*Test) string) {
	free := map[string][]*Test{}
	for _, t := range after {
		if t.Other == nil {
			free[key(t)] = append(free[key(t)], t)
		}
	}
	for _, old := range before {
		if found := free[key(old)]; old.Other == nil && len(found) > 0 {
			old.Other, found[0].Other = found[0], old
			free[key(old)] = found[1:]
		}
	}
}

// Declarations returns the tests of the changed files, on the base and in the working tree.
func (c *Change) Declarations() (before, after *Index) {
	before, after = NewIndex(), NewIndex()
	for _, f := range c.Files {
		before.Add(f.Old)
		after.Add(f.New)
	}
	return before, after
}
