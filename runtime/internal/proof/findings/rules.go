package findings

import (
	"errors"
	"maps"
	"regexp"
	"slices"
)

// Rules mirror #Findings.
type Rules struct {
	Formats   map[string]Format `json:"formats"`
	Notes     map[string]string `json:"notes"`
	Crashes   map[string]string `json:"crashes"`
	Positions map[string]string `json:"positions"`
	Label     string            `json:"label"`
}

// Format mirrors #FindingFormat.
type Format struct {
	Enabled  bool   `json:"enabled"`
	Match    string `json:"match"`
	Previous string `json:"previous,omitempty"`
	Heading  string `json:"heading,omitempty"`
	Needs    string `json:"needs,omitempty"`
	Weak     bool   `json:"weak,omitempty"`
	Text     string `json:"text,omitempty"`
}

// Validate returns the first fault that the schema cannot see, and its path below the rules.
func (r *Rules) Validate() (at []string, err error) {
	if _, err := regexp.Compile(r.Label); err != nil {
		return []string{"label"}, err
	}
	if name, err := firstInvalid(r.Notes); err != nil {
		return []string{"notes", name}, err
	}
	if name, err := firstInvalid(r.Crashes); err != nil {
		return []string{"crashes", name}, err
	}
	if name, err := firstInvalid(r.Positions); err != nil {
		return []string{"positions", name}, err
	}
	for _, name := range slices.Sorted(maps.Keys(r.Formats)) {
		format := r.Formats[name]
		if field, err := firstInvalid(map[string]string{
			"match": format.Match, "previous": format.Previous, "heading": format.Heading, "needs": format.Needs,
		}); err != nil {
			return []string{"formats", name, field}, err
		}
		if !slices.ContainsFunc([]string{format.Match, format.Previous, format.Heading}, namesFile) {
			return []string{"formats", name}, errors.New("no expression says which file; add a group (?P<file>...)")
		}
	}
	return nil, nil
}

func namesFile(pattern string) bool { return regexp.MustCompile(pattern).SubexpIndex("file") >= 0 }

func firstInvalid(patterns map[string]string) (name string, err error) {
	for _, name := range slices.Sorted(maps.Keys(patterns)) {
		if _, err := regexp.Compile(patterns[name]); err != nil {
			return name, err
		}
	}
	return "", nil
}

// compile returns nil for an empty pattern, which turns its rule off.
func compile(pattern string) *regexp.Regexp {
	if pattern == "" {
		return nil
	}
	return regexp.MustCompile(pattern)
}

func compileAll(patterns map[string]string) (compiled []*regexp.Regexp) {
	for _, name := range slices.Sorted(maps.Keys(patterns)) {
		if pattern := compile(patterns[name]); pattern != nil {
			compiled = append(compiled, pattern)
		}
	}
	return compiled
}
