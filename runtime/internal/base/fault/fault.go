// Package fault marks the errors that are the caller's to fix, and suggests how.
package fault

import (
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// ErrUsage marks a mistake in the arguments or the policy.
var ErrUsage = errors.New("wrong usage or policy")

type marked struct {
	error
	kind error
}

func (m marked) Is(target error) bool { return target == m.kind }
func (m marked) Unwrap() error        { return m.error }

// Usage returns an error that is [ErrUsage] and reads as given.
func Usage(format string, args ...any) error {
	return marked{fmt.Errorf(format, args...), ErrUsage}
}

// Nearest returns the known name that a misspelt one most likely means, or "".
func Nearest(name string, known []string) string {
	best, fewest := "", max(2, len(name)/3)+1
	for _, candidate := range known {
		edits := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if edits < fewest && edits < len(candidate) {
			best, fewest = candidate, edits
		}
	}
	return best
}

// Hint ends a message about an unknown name: with the nearest known one, else with the choice.
func Hint(name string, known []string) string {
	const mostListed = 12
	switch nearest := Nearest(name, known); {
	case nearest != "":
		return fmt.Sprintf("did you mean %q?", nearest)
	case len(known) == 0:
		return "there are none"
	case len(known) > mostListed:
		return "choose from " + strings.Join(known[:mostListed], ", ") + ", …"
	default:
		return "choose from " + strings.Join(known, ", ")
	}
}
