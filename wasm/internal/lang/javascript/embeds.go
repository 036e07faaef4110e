package javascript

import (
	"strings"

	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/layout"
)

// embeds finds the imports of files that a bundler turns into text or an address, as in "./help.md?raw".
func embeds(f *layout.File) (found []language.Embed) {
	for i := range f.Tokens {
		keyword := f.At(i - 1)
		if keyword == "(" {
			keyword = f.At(i - 2)
		}
		if keyword != "from" && keyword != "import" && keyword != "require" {
			continue
		}
		file, _, _ := strings.Cut(f.Unquoted(i), "?")
		file = file[strings.LastIndex(file, "!")+1:] // after webpack's loaders
		// Without an extension it names a module, whose folder may hold documents too.
		hasExtension := strings.Contains(file[strings.LastIndex(file, "/")+1:], ".") && !strings.HasSuffix(file, ".")
		if strings.HasPrefix(file, ".") && hasExtension {
			found = append(found, language.Embed{Pattern: file})
		}
	}
	return found
}
