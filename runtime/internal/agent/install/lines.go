package install

import (
	"strings"

	"example.com/runner/runtime/internal/base/text"
)

// linesPart is a block at the end of a file of lines. Its first line is a comment, by which it is known.
type linesPart string

func (p linesPart) isEditedIn(src string) bool {
	comment, _, _ := strings.Cut(string(p), "\n")
	return strings.Contains(src, comment) && !strings.Contains(text.LF(src), string(p))
}

func (p linesPart) add(src string) (string, bool, error) {
	switch {
	case p.isEditedIn(src), strings.Contains(text.LF(src), string(p)):
		return src, p.isEditedIn(src), nil
	case src != "" && !strings.HasSuffix(src, "\n"):
		src += endLines(src, "\n")
	}
	return src + endLines(src, string(p)), false, nil
}

func (p linesPart) remove(src string) (string, bool, error) {
	return strings.Replace(src, endLines(src, string(p)), "", 1), p.isEditedIn(src), nil
}
