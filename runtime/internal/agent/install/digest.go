package install

import (
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
)

// digestFile is a whole file. Its last line is a comment with a digest of the rest, by which any
// clone and any later version knows whether a person has edited it.
type digestFile struct {
	body                     string
	commentStart, commentEnd string
}

func (f digestFile) footerStart() string {
	return "\n" + f.commentStart + " Written by runner install, which leaves this file alone once you edit it. "
}

func (f digestFile) withFooter(body string) string {
	return body + f.footerStart() + store.Digest([]byte(body)) + f.commentEnd
}

func (f digestFile) untouched(src string) bool {
	src = strings.TrimSpace(text.LF(src))
	body, _, _ := strings.Cut(src, f.footerStart())
	return src == f.withFooter(body)
}

func (f digestFile) add(src string) (string, bool, error) {
	current := f.withFooter(text.LF(f.body))
	switch {
	case strings.TrimSpace(text.LF(src)) == current:
		return src, false, nil
	case src != "" && !f.untouched(src):
		return src, true, nil
	}
	return endLines(src, current+"\n"), false, nil
}

func (f digestFile) remove(src string) (string, bool, error) {
	if src != "" && !f.untouched(src) {
		return src, true, nil
	}
	return "", false, nil
}
