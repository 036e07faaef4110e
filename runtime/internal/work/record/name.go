package record

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gosimple/unidecode"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/pipeline/policy"
)

const maxSlug = 24

// reserved are the verbs of AI-DLC's intent command, which would shadow a record of that name.
var reserved = strings.Fields(`help list switch create archive rename show birth
	unarchive add-repo remove-repo set-repos add-checkout remove-checkout`)

func isSlug(s string) bool {
	return s != "" && s[0] != '-' && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

// words transliterates, so that a label in any script keeps a readable name of its own.
func words(s string) []string {
	if strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
		s = unidecode.Unidecode(s) // its first call unpacks its tables, which is a tenth of a small run
	}
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
}

func slugOf(parts []string) string {
	slug := strings.Join(parts, "-")
	if slug == "" || slug[0] < 'a' {
		slug = "intent-" + slug
	}
	return strings.TrimRight(slug[:min(len(slug), maxSlug)], "-")
}

// CheckLabel refuses a label that cannot name a record.
func CheckLabel(label string) error {
	if slug := slugOf(words(label)); slices.Contains(reserved, slug) {
		return fault.Usage("label %q is a word of the intent command; choose another, such as label=%s-work", label, slug)
	}
	return nil
}

// Slug names a record: after the label, else the request's telling words, else the scope.
func Slug(label, request, scope string, rules policy.Label) string {
	parts := words(label)
	if label == "" {
		parts = tellingWords(request, rules)
	}
	if len(parts) == 0 {
		parts = words(scope)
	}
	if slices.Contains(reserved, slugOf(parts)) {
		parts = append(parts, "work")
	}
	return slugOf(parts)
}

// tellingWords takes whole words that fit from the first line that has any.
func tellingWords(request string, rules policy.Label) []string {
	var filler []string
	for _, group := range rules.Filler {
		filler = append(filler, words(group)...)
	}
	for line := range strings.Lines(request) {
		var chosen []string
		for _, word := range words(line) {
			if slices.Contains(filler, word) || slices.Contains(chosen, word) {
				continue
			}
			if len(chosen) == rules.Words || len(chosen) > 0 && len(strings.Join(chosen, "-"))+1+len(word) > maxSlug {
				break
			}
			chosen = append(chosen, word)
		}
		if len(chosen) > 0 {
			return chosen
		}
	}
	return nil
}
