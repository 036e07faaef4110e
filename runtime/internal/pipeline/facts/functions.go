package facts

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/kballard/go-shellquote"

	"example.com/runner/runtime/internal/base/text"
)

var functions = template.FuncMap{
	"text":       text.Markdown,
	"code":       text.Code,
	"capital":    text.Capital,
	"fence":      text.Fence,
	"annotation": text.Annotation,
	"cell":       text.Cell,
	"dot":        text.DOT,
	"yaml":       text.YAML,
	"json":       asJSON,
	"line":       text.OneLine,
	"shorten":    text.Shorten,
	"lower":      strings.ToLower,
	"contains":   strings.Contains,
	"has":        func(item string, among ...string) bool { return slices.Contains(among, item) },
	"shell":      func(s string) string { return shellquote.Join(s) },
	"bare":       bareCommand.MatchString,
	"word":       word,
	"upper":      strings.ToUpper,
	"add":        func(a, b int) int { return a + b },
	"sub":        func(a, b int) int { return a - b },
	"count":      text.Count,
	"list":       func(items ...any) []any { return items },
	"concat":     slices.Concat[[]any],
	"first":      first,
	"join":       func(separator string, list []any) string { return joinWith(separator, list, text.OneLine) },
	"codes":      func(list []any) string { return joinWith(", ", list, text.Code) },
	"some":       some,
	"pluck":      pluck,
	"only":       only,
	"where":      where,
	"without":    without,
	"optional":   optional,
	"relative":   relative,
}

// bareCommand is one that works when a shell expands it from a variable.
var bareCommand = regexp.MustCompile(`^[\w./-]+( [\w./=:,@+-]+)*$`)

// word leaves a word in capitals bare in YAML, where readers grep for it, and quotes anything else.
func word(s string) string {
	if len(s) > len("FALSE") && strings.Trim(s, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "" {
		return s
	}
	return text.YAML(s)
}

func asJSON(value any) (string, error) {
	data, err := json.Marshal(value)
	return string(data), err
}

func first(n int, list []any) []any { return list[:max(0, min(n, len(list)))] }

func joinWith(separator string, list []any, each func(string) string) string {
	parts := make([]string, len(list))
	for i, item := range list {
		parts[i] = each(fmt.Sprint(item))
	}
	return strings.Join(parts, separator)
}

// some gives the first n items as code spans, and counts the rest.
func some(n int, list []any) string {
	named := joinWith(", ", first(n, list), text.Code)
	if len(list) > n {
		return fmt.Sprintf("%s and %d more", named, len(list)-n)
	}
	return named
}

// pluck gives one field of each item. Fields that are lists are joined into one.
func pluck(field string, list []any) []any {
	var values []any
	for _, item := range list {
		object, _ := item.(map[string]any)
		if inner, ok := object[field].([]any); ok {
			values = append(values, inner...)
		} else {
			values = append(values, object[field])
		}
	}
	return values
}

// where keeps the items whose field is not empty.
func where(field string, list []any) []any {
	return slices.DeleteFunc(slices.Clone(list), func(item any) bool { return !isFilled(item, field) })
}

// without keeps the items whose field is empty.
func without(field string, list []any) []any {
	return slices.DeleteFunc(slices.Clone(list), func(item any) bool { return isFilled(item, field) })
}

func isFilled(item any, field string) bool {
	object, _ := item.(map[string]any)
	filled, _ := template.IsTrue(object[field])
	return filled
}

// only keeps the items whose field has a value.
func only(field string, value any, list []any) []any {
	return slices.DeleteFunc(slices.Clone(list), func(item any) bool {
		object, _ := item.(map[string]any)
		return fmt.Sprint(object[field]) != fmt.Sprint(value)
	})
}
