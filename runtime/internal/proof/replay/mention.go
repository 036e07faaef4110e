package replay

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
)

// largestSettings is the size of the largest file in which paths are pointed at the copy.
const largestSettings = 1 << 20

// mention matches a folder's path, in each way that settings spell it, where it is not part of another.
func mention(folders ...string) *regexp.Regexp {
	home, _ := os.UserHomeDir() // with none, no path is spelled from it
	var spellings []string
	for _, folder := range folders {
		spellings = append(spellings, regexp.QuoteMeta(folder), regexp.QuoteMeta(filepath.FromSlash(folder)))
		if fromHome, ok := paths.Within(home, folder); ok && fromHome != "." {
			spellings = append(spellings, `(?:~|\$HOME|\$\{HOME\})/`+regexp.QuoteMeta(fromHome))
		}
	}
	const before = `(^\x{feff}?|[\s"'\x60!:;,=(\[>]|:///?)`
	// A path that goes on with "/.." leaves the folder again.
	const after = `(/\.?[^.]|/?$|[\\"'\x60:;,)\]<\s])`
	return regexp.MustCompile(before + "(?:" + strings.Join(spellings, "|") + ")" + after)
}

// redirect points each path into the checkout at the copy. It leaves a binary file as it is.
func (s *survey) redirect(data []byte) []byte {
	if bytes.IndexByte(data, 0) >= 0 || !s.mayMention(data) {
		return data
	}
	replacement := []byte("${1}" + strings.ReplaceAll(s.copy, "$", "$$") + "${2}")
	return s.mention.ReplaceAll(data, replacement)
}

// mayMention is much faster than the expression.
func (s *survey) mayMention(data []byte) bool {
	return bytes.Contains(data, []byte(filepath.Base(s.top))) || bytes.Contains(data, []byte(filepath.Base(s.givenTop)))
}
