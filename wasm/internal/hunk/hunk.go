// Package hunk splits a change into parts that a test can hold, proposes ways to break each, and looks for gamed tests.
package hunk

import (
	"fmt"
	"regexp"
	"slices"
	"sort"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/lang"
)

// rules are the policy's, ready for use.
type rules struct {
	*abi.HunkRules
	logging, testAware, reflection, reads patterns
	// builtIn caches the languages' own patterns.
	builtIn map[string]*regexp.Regexp
}

type patterns []*regexp.Regexp

// find returns the first match, or "".
func (p patterns) find(code string) string {
	for _, pattern := range p {
		if found := pattern.FindString(code); found != "" {
			return found
		}
	}
	return ""
}

// matches applies a language's pattern. An empty one matches nothing.
func (r *rules) matches(pattern, code string) bool {
	if pattern == "" {
		return false
	}
	if r.builtIn[pattern] == nil {
		r.builtIn[pattern] = regexp.MustCompile(pattern)
	}
	return r.builtIn[pattern].MatchString(code)
}

func compile(given *abi.HunkRules) (_ *rules, err error) {
	list := func(field string, sources []string) (compiled patterns) {
		for _, source := range sources {
			pattern, bad := regexp.Compile(source)
			if bad != nil {
				err = fmt.Errorf("strength.hunks.%s: %w", field, bad)
			}
			compiled = append(compiled, pattern)
		}
		return compiled
	}
	r := &rules{HunkRules: given, builtIn: map[string]*regexp.Regexp{}}
	r.logging, r.testAware = list("logging", given.Logging), list("testAware", given.TestAware)
	r.reflection, r.reads = list("reflection", given.Reflection), list("reads", given.Reads)
	return r, err
}

// Find reads a change. Files in a language that is not read are left out.
func Find(files []abi.ChangedFile, tables *abi.Detect, given *abi.HunkRules) (*abi.Hunks, error) {
	r, err := compile(given)
	if err != nil {
		return nil, err
	}
	files = slices.Clone(files)
	sort.SliceStable(files, func(i, j int) bool { return files[i].Path < files[j].Path })
	var changes []*change
	for _, file := range files {
		name, isTest := detect.Classify(tables, file.Path)
		language := lang.Of(tables.Languages[name].Syntax)
		if language.Grammar != nil && file.New != "" && !language.OnlyDeclares(file.Path) {
			file.Test = file.Test || isTest
			changes = append(changes, compare(file, language, r))
		}
	}
	reply := &abi.Hunks{Version: abi.Version, Hunks: []abi.Hunk{}, Expectations: []abi.Expectation{}}
	for _, c := range changes {
		reply.Hunks = append(reply.Hunks, c.hunks()...)
		reply.Expectations = append(reply.Expectations, c.expectations()...)
	}
	reply.Signs = signs(changes)
	return reply, nil
}
