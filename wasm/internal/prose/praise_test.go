package prose

import (
	"cmp"
	"testing"
)

func TestWithoutPraise(t *testing.T) {
	praise := []string{"fast", "simple", "easy", "easy-to-use", "feature-rich", "best"}
	for sentence, want := range map[string]string{
		"Shop is a fast, feature rich, free store.": "Shop is a free store.",
		"A simple and fast online store":            "An online store",
		"An easy store":                             "A store",
		"The best store for socks":                  "The store for socks",
		"A simple RSS reader":                       "",
		"An easy to use store":                      "A store",
		"An easy to run store":                      "",
		"A rich text editor":                        "",
		"A feature flag service":                    "",
		"Sells socks in a simple way":               "",
		"Shop is the best":                          "",
		"A":                                         "",
	} {
		if got := WithoutPraise(sentence, praise); got != cmp.Or(want, sentence) {
			t.Errorf("%q gives %q", sentence, got)
		}
	}
}
