package request

import (
	"path"
	"slices"

	"example.com/runner/wasm/abi"
)

// prose says whether only words are to change. A wrong yes would spare a bug its test, so only the title can say so.
func (r reading) prose(hints []abi.Hint, all *Rules) bool {
	rules := &all.Prose
	// What speaks for a yes must be spelt out: a "word" is no "wording", nor "guided" a "guide".
	says := func(words Words) bool { return words.phrases().within(r.title.words) }
	if r.traceback || r.ordersMore(all) {
		return false
	}
	if rules.Openers.phrases().opening(r.order) != nil {
		return true
	}
	if len(r.title.matches(rules.Code.list(), nil)) > 0 {
		return false
	}
	inDocs := len(hints) > 0 && !slices.ContainsFunc(hints, func(h abi.Hint) bool {
		return !rules.Files.names(path.Base(h.Path))
	})
	edit := rules.Edits.phrases().opening(r.order) != nil
	return says(rules.Slips) || says(rules.Subjects) && (edit || inDocs)
}

// ordersMore says whether the title joins two orders, of which one is not about words: "Add a flag and update the docs".
func (r reading) ordersMore(rules *Rules) bool {
	joins, actions := rules.Prose.Joins.phrases(), rules.Lists.Actions.phrases()
	about := newPhrases(slices.Concat(rules.Prose.Subjects.list(), rules.Prose.Slips.list(), rules.Prose.Openers.list())...)
	start := 0
	for i := 1; i < len(r.order); i++ {
		if (r.order[i-1] == stop || joins.opening(r.order[i-1:i]) != nil) && actions.opening(r.order[i:]) != nil {
			if !about.within(r.order[start:i]) {
				return true
			}
			start = i
		}
	}
	return start > 0 && !about.within(r.order[start:])
}
