package neighbor

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	unsafeInPage = regexp.MustCompile(`^[.-]+|[^A-Za-z0-9._-]+`)
	// Our own page, the names that agents load as instructions, and the devices of Windows.
	reservedPage = regexp.MustCompile(`^(AGENT|SKILL|QWEN|CRUSH|WARP)$|(?i)\.(instructions|prompt|agent|chatmode)$|^(topology|claude|agents|gemini|con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// PageName names a sibling's page, without ".md". It is the sibling's own name where that is safe
// on every system; otherwise a digest sets it apart.
func PageName(name string, siblings []Sibling) string {
	const maxBytes = 80
	page := unsafeInPage.ReplaceAllString(name, "_")
	page = page[:min(len(page), maxBytes)]
	twin := name != strings.ToLower(name) &&
		slices.ContainsFunc(siblings, func(s Sibling) bool { return s.Name != name && strings.EqualFold(s.Name, name) })
	if page == name && !twin && !reservedPage.MatchString(name) {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s-%x", strings.ReplaceAll(page, ".", "_"), sum[:4])
}
