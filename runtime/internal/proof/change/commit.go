package change

import (
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

// Commit is one of the change's commits.
type Commit struct {
	Subject string
	// Trailers holds the values by their keys, in lower case. Keys are as written.
	Trailers map[string][]string
	Keys     []string
	// Paths are the files that it changes. A merge has none.
	Paths []string
}

var (
	trailerLine = lazy.MustCompile(`(?m)^([A-Za-z][A-Za-z0-9-]*):[ \t]+(\S.*(?:\n[ \t]+\S.*)*)`)
	subjectType = lazy.MustCompile(`^([A-Za-z]+)(?:\([^)]*\))?!?: `)
)

// NewCommit reads a commit's message. A trailer counts in any paragraph, since a squash joins several messages.
func NewCommit(message string, paths []string) Commit {
	subject, body, _ := strings.Cut(strings.ReplaceAll(message, "\r", ""), "\n")
	c := Commit{Subject: subject, Trailers: map[string][]string{}, Paths: paths}
	for _, found := range trailerLine().FindAllStringSubmatch(body, -1) {
		key := strings.ToLower(found[1])
		c.Trailers[key] = append(c.Trailers[key], squeeze(found[2]))
		c.Keys = append(c.Keys, found[1])
	}
	return c
}

// Type returns the type of a Conventional Commits subject, in lower case, or "".
func (c Commit) Type() string {
	if found := subjectType().FindStringSubmatch(c.Subject); found != nil {
		return strings.ToLower(found[1])
	}
	return ""
}

// Trailer joins the values that the commits give a trailer.
func (c *Change) Trailer(key string) string {
	var values []string
	for _, commit := range c.Commits {
		values = append(values, commit.Trailers[strings.ToLower(key)]...)
	}
	return strings.Join(slices.Compact(values), "; ")
}
