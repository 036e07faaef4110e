package golang

import (
	"strconv"
	"strings"

	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/layout"
)

const embedDirective = "//go:embed"

func embeds(f *layout.File) (found []language.Embed) {
	for i := range f.Tokens {
		rest, isEmbed := strings.CutPrefix(f.At(i), embedDirective)
		for rest = strings.TrimSpace(rest); isEmbed && rest != ""; rest = strings.TrimSpace(rest) {
			word, err := strconv.QuotedPrefix(rest)
			if err != nil {
				word = strings.Fields(rest)[0]
			}
			rest = rest[len(word):]
			pattern, all := strings.CutPrefix(strings.Trim(word, "\"`"), "all:")
			found = append(found, language.Embed{Pattern: pattern, SkipsHidden: !all})
		}
	}
	return found
}
