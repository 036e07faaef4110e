package request

import (
	"slices"
	"strings"
	"unicode"

	"example.com/runner/runtime/internal/base/lazy"
	"example.com/runner/runtime/internal/base/paths"
)

var (
	// A character of a script without spaces is a word of its own, so that its phrases match anywhere.
	wordPattern  = lazy.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}]|[^\P{L}\p{Han}\p{Hiragana}\p{Katakana}]+|\d+|[.,;!?](?:\s|$)|\n`)
	notWords     = lazy.MustCompile("`[^`\n]*`|https?://\\S+")
	contractions = strings.NewReplacer("can't", "can not", "can’t", "can not", "cannot", "can not",
		"won't", "will not", "won’t", "will not", "n't", " not", "n’t", " not")
)

// stop stands for the end of a clause, which no phrase or negation crosses.
const stop = "."

// passage is text cut into lower-case words. Code spans and addresses are left out.
type passage struct {
	words, stems []string
	places       map[string][]int
}

func split(s string) []string {
	words := wordPattern.FindAllString(contractions.Replace(strings.ToLower(s)), -1)
	for i, word := range words {
		if strings.IndexByte(".,;!?\n", word[0]) >= 0 {
			words[i] = stop
		}
	}
	return words
}

func newPassage(s string) passage {
	p := passage{words: split(notWords.ReplaceAllString(s, " 0 ")), places: map[string][]int{}}
	for i, word := range p.words {
		root := stem(word)
		p.stems = append(p.stems, root)
		p.places[root] = append(p.places[root], i)
	}
	return p
}

// stem gives the English inflections of a word one spelling.
func stem(word string) string {
	if !strings.HasSuffix(word, "ss") {
		word = cutEnding(word, "s")
	}
	if root := cutEnding(cutEnding(word, "ing"), "ed"); root != word {
		if n := len(root); n > 3 && root[n-1] == root[n-2] && strings.IndexByte("bgmnprt", root[n-1]) >= 0 {
			root = root[:n-1]
		}
		word = root
	}
	// "note" must not become "not".
	if len(word) > 4 || strings.HasSuffix(word, "xe") {
		word = strings.TrimSuffix(word, "e")
	}
	if root := cutEnding(word, "y"); root != word {
		return root + "i"
	}
	return word
}

func cutEnding(word, ending string) string {
	if root, ok := strings.CutSuffix(word, ending); ok && len(root) >= 3 && root != "not" {
		return root
	}
	return word
}

// find returns where a phrase first stands in any inflection, or -1. It does not count within two words after a negation.
func (p passage) find(phrase string, negations []string) int {
	stems := split(phrase)
	for i := range stems {
		stems[i] = stem(stems[i])
	}
	if len(stems) == 0 {
		return -1
	}
	for _, at := range p.places[stems[0]] {
		if hasPrefix(p.stems[at:], stems) && !p.negated(at, negations) {
			return at
		}
	}
	return -1
}

func (p passage) negated(at int, negations []string) bool {
	for i := at - 1; i >= max(at-2, 0) && p.words[i] != stop; i-- {
		if slices.Contains(negations, p.words[i]) {
			return true
		}
	}
	return false
}

func (p passage) matches(phrases, negations []string) []string {
	return slices.DeleteFunc(slices.Clone(phrases), func(phrase string) bool { return p.find(phrase, negations) < 0 })
}

// phrases are cut into words once, to be tried on many lines. They match as spelt: "Adding a row crashes" gives no order.
type phrases map[string][][]string

func newPhrases(list ...string) phrases {
	set := phrases{}
	for _, phrase := range list {
		if words := split(phrase); len(words) > 0 {
			set[words[0]] = append(set[words[0]], words)
		}
	}
	return set
}

// opening returns the longest phrase that the words begin with.
func (set phrases) opening(words []string) (longest []string) {
	if len(words) == 0 {
		return nil
	}
	for _, phrase := range set[words[0]] {
		if len(phrase) > len(longest) && hasPrefix(words, phrase) {
			longest = phrase
		}
	}
	return longest
}

func (set phrases) within(words []string) bool {
	for i := range words {
		if set.opening(words[i:]) != nil {
			return true
		}
	}
	return false
}

// skip drops the phrases and punctuation that the words begin with.
func (set phrases) skip(words []string) []string {
	for len(words) > 0 {
		n := len(set.opening(words))
		if n == 0 && words[0] != stop {
			break
		}
		words = words[max(n, 1):]
	}
	return words
}

func hasPrefix(words, prefix []string) bool {
	return len(words) >= len(prefix) && slices.Equal(words[:len(prefix)], prefix)
}

// list returns the entries of every group, in lower case and sorted.
func (w Words) list() []string {
	var all []string
	for _, group := range w {
		for entry := range strings.FieldsFuncSeq(strings.ToLower(group), func(r rune) bool { return r == ',' || r == '\n' }) {
			if entry = strings.TrimSpace(entry); entry != "" {
				all = append(all, entry)
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (w Words) phrases() phrases { return newPhrases(w.list()...) }

// names says whether an entry, as a pattern such as *.css, fits the name.
func (w Words) names(name string) bool { return paths.Match(w.list(), strings.ToLower(name)) }

func hasLetter(s string) bool { return strings.IndexFunc(s, unicode.IsLetter) >= 0 }
