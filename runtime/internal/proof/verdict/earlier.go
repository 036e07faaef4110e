package verdict

import (
	"iter"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/report"
)

// Earlier is a task's stored evidence, with the digest of its sources.
type Earlier struct {
	Sources string
	*Evidence
}

// earlierResults yields each earlier result of a test with this very text, the latest first.
func (c *check) earlierResults(t *ownTest) iter.Seq2[Earlier, Test] {
	return func(yield func(Earlier, Test) bool) {
		for _, earlier := range slices.Backward(c.task.Earlier) {
			for _, result := range earlier.Tests {
				if result.Digest == t.Digest && result.Key() == t.Key() && !yield(earlier, result) {
					return
				}
			}
		}
	}
}

// flaky says that a test which passes has failed on these very sources, or has been flaky with this text.
func (c *check) flaky(t *ownTest) bool {
	for earlier, result := range c.earlierResults(t) {
		if result.Flaky || result.Status == Failed && earlier.Sources == c.judge.Sources {
			return true
		}
	}
	return false
}

// knownFlaky returns the identities of the cases that failed in an earlier check of these very sources,
// and of those that were flaky while the tests were as they are now.
func (c *check) knownFlaky() map[string]bool {
	known := map[string]bool{}
	for _, earlier := range c.task.Earlier {
		var ids []string
		if earlier.Sources == c.judge.Sources {
			ids = slices.Concat(earlier.NewFailures, earlier.OldFailures)
		}
		for _, id := range earlier.Flaky {
			if earlier.TestCode == c.TestCode || !c.inAlteredTest(id) {
				ids = append(ids, id)
			}
		}
		for _, id := range ids {
			known[identity(id)] = true
		}
	}
	return known
}

func (c *check) inAlteredTest(id string) bool {
	return slices.ContainsFunc(c.after.Tests, func(t *change.Test) bool { return t.NewOrAltered() && strings.Contains(id, t.Name) })
}

// wasRed says that a test of this name has failed in an earlier check, whatever its text was.
func (c *check) wasRed(t *ownTest) bool {
	red := func(result Test) bool {
		return result.Key() == t.Key() && (result.Status == Failed || result.Red != "")
	}
	return slices.ContainsFunc(c.task.Earlier, func(earlier Earlier) bool { return slices.ContainsFunc(earlier.Tests, red) })
}

// passes says whether all of these stored cases pass on the working tree.
func (t *ownTest) passes(stored []string) bool {
	passing := map[string]bool{}
	for _, id := range idsOf(t.cases, report.Passed) {
		passing[identity(id)] = true
	}
	return every(stored, func(id string) bool { return passing[identity(id)] })
}

// takeEarlierReplay saves replaying the same test code on the same base again.
func (c *check) takeEarlierReplay(t *ownTest) bool {
	for earlier, result := range c.earlierResults(t) {
		same := earlier.Base == c.Base && earlier.TestCode == c.TestCode
		if same && (result.Red == Replayed || result.Red == NewCode) && t.passes(result.Cases) {
			t.Red, t.OnBase, t.Cases = result.Red, result.OnBase, slices.Clone(result.Cases)
			return true
		}
	}
	return false
}

// takeSeenRed looks for a red on other code whose cases pass now.
func (c *check) takeSeenRed(t *ownTest) bool {
	// A later pass on the same code shows that the red was chance.
	passedOn := map[string]bool{c.Code: true}
	for earlier, result := range c.earlierResults(t) {
		if result.Status == Failed && !passedOn[earlier.Code] && t.passes(result.Cases) {
			t.Red, t.Cases = Seen, slices.Clone(result.Cases)
			return true
		}
		passedOn[earlier.Code] = passedOn[earlier.Code] || result.Status == Passed
	}
	return false
}

// mentionedByRedRun says whether the latest red run that kept its output, on other sources, printed a test's name.
func (c *check) mentionedByRedRun(reported report.Test, hasReport bool) bool {
	for _, earlier := range slices.Backward(c.task.Earlier) {
		if earlier.RedOutput != "" && earlier.Sources != c.judge.Sources {
			return !hasReport || strings.Contains(earlier.RedOutput, reported.Name)
		}
	}
	return false
}
