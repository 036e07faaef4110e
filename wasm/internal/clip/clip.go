// Package clip bounds the text that a reply quotes.
package clip

import "strings"

// Bytes cuts text that is longer than limit, between characters, and marks the cut.
func Bytes(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
