package fault

import (
	"strings"
)

// Choose matches a word to one of the choices, in any letter case. An empty word stays empty.
func Choose(what, word string, choices []string) (string, error) {
	if word == "" {
		return "", nil
	}
	for _, choice := range choices {
		if strings.EqualFold(strings.TrimSpace(word), choice) {
			return choice, nil
		}
	}
	return "", Usage("unknown %s %q; %s", what, word, Hint(word, choices))
}
