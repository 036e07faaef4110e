package request

import (
	"strings"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
)

// MaxBytes is the longest request that is taken.
const MaxBytes = 256 << 10

// Clean checks a request, and returns it as plain text.
func Clean(request string) (string, error) {
	if len(request) > MaxBytes {
		return "", fault.Usage(
			"the request is longer than %d KiB; keep the part that describes the work, and name a file for the rest",
			MaxBytes>>10,
		)
	}
	return strings.TrimSpace(strings.ToValidUTF8(text.LF(text.Decode([]byte(request))), "\uFFFD")), nil
}
