// Package lazy compiles a regular expression on its first use, so that a command which never uses it starts sooner.
package lazy

import (
	"regexp"
	"sync"
	"testing"
)

// Regexp returns the compiled expression. Its methods are those of [regexp.Regexp].
type Regexp func() *regexp.Regexp

// MustCompile is [regexp.MustCompile] for a package's variable. In a test it compiles at once, so that
// a bad pattern fails even if no test uses it.
func MustCompile(pattern string) Regexp {
	re := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	if testing.Testing() {
		re()
	}
	return re
}

// MatchString calls [regexp.Regexp.MatchString].
func (re Regexp) MatchString(s string) bool { return re().MatchString(s) }

// FindString calls [regexp.Regexp.FindString].
func (re Regexp) FindString(s string) string { return re().FindString(s) }

// FindStringIndex calls [regexp.Regexp.FindStringIndex].
func (re Regexp) FindStringIndex(s string) []int { return re().FindStringIndex(s) }

// FindStringSubmatch calls [regexp.Regexp.FindStringSubmatch].
func (re Regexp) FindStringSubmatch(s string) []string { return re().FindStringSubmatch(s) }

// FindAllString calls [regexp.Regexp.FindAllString].
func (re Regexp) FindAllString(s string, n int) []string { return re().FindAllString(s, n) }

// FindAllStringSubmatch calls [regexp.Regexp.FindAllStringSubmatch].
func (re Regexp) FindAllStringSubmatch(s string, n int) [][]string {
	return re().FindAllStringSubmatch(s, n)
}

// FindAllStringSubmatchIndex calls [regexp.Regexp.FindAllStringSubmatchIndex].
func (re Regexp) FindAllStringSubmatchIndex(s string, n int) [][]int {
	return re().FindAllStringSubmatchIndex(s, n)
}

// ReplaceAll calls [regexp.Regexp.ReplaceAll].
func (re Regexp) ReplaceAll(src, repl []byte) []byte { return re().ReplaceAll(src, repl) }

// ReplaceAllString calls [regexp.Regexp.ReplaceAllString].
func (re Regexp) ReplaceAllString(src, repl string) string { return re().ReplaceAllString(src, repl) }

// ReplaceAllStringFunc calls [regexp.Regexp.ReplaceAllStringFunc].
func (re Regexp) ReplaceAllStringFunc(src string, repl func(string) string) string {
	return re().ReplaceAllStringFunc(src, repl)
}

// Split calls [regexp.Regexp.Split].
func (re Regexp) Split(s string, n int) []string { return re().Split(s, n) }
