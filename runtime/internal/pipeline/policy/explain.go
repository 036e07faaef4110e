package policy

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	cueerrors "cuelang.org/go/cue/errors"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
)

// explainer turns CUE's list of errors into one short message at the user's own line.
type explainer struct {
	policy  *Policy
	schema  cue.Value
	builtin sections
}

// unification explains a fault within the user's files: syntax, a clash, a value left open.
func (x explainer) unification(err error) error {
	all := cueerrors.Errors(err)
	// The head of a failed disjunction only counts its branches, and one of those is our default.
	culprit := all[0]
	for _, e := range all {
		if slices.Equal(e.Path(), culprit.Path()) && len(userPlaces(e)) > len(userPlaces(culprit)) {
			culprit = e
		}
	}
	path, cause, places := pathOf(culprit), causeOf(culprit), userPlaces(culprit)
	set := x.policy.origins[pathKey(path)]
	switch {
	case len(path) > 0 && strings.HasPrefix(cause, "incomplete value"):
		if fallback := x.builtinAt(path); fallback != nil {
			return x.policy.Mistake(path, "this bound excludes the built-in value %s; give a value here or in a team's file", text.Shorten(60, text.OneLine(string(fallback))))
		}
		return x.policy.Mistake(path, "%s; give a value", cause)
	case len(path) > 0 && len(set) > 1 && !strings.Contains(cause, "reference"):
		return x.policy.Mistake(path, "%s; it is also set at %s, and both must hold, so change one", cause, set[0])
	case strings.HasPrefix(cause, "conflicting values") && len(x.builtinFields(path)) > 0:
		return x.policy.Mistake(path, "want a struct with fields such as %s", text.Shorten(80, strings.Join(names(x.builtinFields(path)), ", ")))
	case len(places) == 0:
		return x.policy.Mistake(path, "%s", cause)
	case len(path) == 0:
		return fault.Usage("%s: %s", places[0], cause)
	case strings.HasPrefix(cause, "reference") && strings.HasSuffix(cause, "not found"):
		cause += "; text needs double quotes"
	}
	return fault.Usage("%s: %s: %s", places[0], showPath(path), cause)
}

// violation explains why the chosen values do not fit the schema.
func (x explainer) violation(err error, data cue.Value) error {
	all := cueerrors.Errors(err)
	// A misspelt field also leaves the real one missing, and the spelling is the cause.
	culprit := all[max(0, slices.IndexFunc(all, func(e cueerrors.Error) bool { return causeOf(e) == "field not allowed" }))]
	path, cause := pathOf(culprit), causeOf(culprit)
	parent, name := path[:len(path)-1], path[len(path)-1]
	switch {
	case cause == "field not allowed":
		if fields := fieldNames(x.schemaAt(parent)); len(fields) > 0 {
			return x.policy.Mistake(path, "unknown field; %s", fault.Hint(name, fields))
		}
		return x.policy.Mistake(path, "a name here is lower-case letters, digits and hyphens")
	case strings.Contains(cause, "required"):
		entry, siblings := parent[len(parent)-1], names(x.builtinFields(parent[:len(parent)-1]))
		if nearest := fault.Nearest(entry, siblings); nearest != "" {
			return x.policy.Mistake(parent, "did you mean %q? A new entry needs the field %q", nearest, name)
		}
		return x.policy.Mistake(parent, "a new entry needs the field %q", name)
	}
	given, _ := data.LookupPath(cuePath(path)).MarshalJSON()
	if want := x.schemaAt(path); want.Exists() && given != nil {
		return x.policy.Mistake(path, "%s is not allowed; want %s", text.Shorten(60, string(given)), describe(want))
	}
	return x.policy.Mistake(path, "%s", cause)
}

func describe(constraint cue.Value) string {
	switch constraint.IncompleteKind() {
	case cue.StructKind:
		return "a struct"
	case cue.BoolKind:
		return "true or false"
	case cue.ListKind:
		return "a list, each item " + describe(itemOf(constraint))
	}
	shown := text.OneLine(fmt.Sprintf("%#v", constraint.Eval()))
	return strings.NewReplacer(`*"" | `, "", `*"`, `"`, `=~"^[a-z][a-z0-9-]*$"`, "a name in lower case", "=~", "text that matches ", "uint", "int").Replace(shown)
}

// itemOf returns what a list's items must be, also where the list is one choice beside a default.
func itemOf(list cue.Value) cue.Value {
	_, choices := list.Expr()
	for _, choice := range append([]cue.Value{list}, choices...) {
		if item := choice.LookupPath(cue.MakePath(cue.AnyIndex)); item.Exists() {
			return item
		}
	}
	return cue.Value{}
}

func (x explainer) schemaAt(path []string) cue.Value {
	value := x.schema
	for _, name := range path {
		inner := value.LookupPath(cue.MakePath(cue.Str(name).Optional()))
		if value.IncompleteKind() == cue.ListKind {
			inner = itemOf(value)
		}
		value = inner
	}
	return value
}

func (x explainer) builtinFields(path []string) sections {
	fields := x.builtin
	for _, name := range path {
		var inner sections
		if json.Unmarshal(fields[name], &inner) != nil {
			return nil
		}
		fields = inner
	}
	return fields
}

func (x explainer) builtinAt(path []string) json.RawMessage {
	return x.builtinFields(path[:len(path)-1])[path[len(path)-1]]
}

func fieldNames(value cue.Value) []string {
	var found []string
	if fields, err := value.Fields(cue.Optional(true)); err == nil {
		for fields.Next() {
			found = append(found, fields.Selector().Unquoted())
		}
	}
	return found
}

func causeOf(err cueerrors.Error) string {
	format, args := err.Msg()
	return text.Shorten(200, inPlainWords(fmt.Sprintf(format, args...)))
}

var emptyDisjunction = regexp.MustCompile(`(\d+ errors in )?empty disjunction:?`)

// inPlainWords puts CUE's message on one line, without its term for a value that fits no choice.
func inPlainWords(message string) string {
	message = strings.Replace(message, "explicit error (_|_ literal) in source", "no value is allowed here", 1)
	return text.OneLine(emptyDisjunction.ReplaceAllString(message, "none of the choices fits"))
}

func pathOf(err cueerrors.Error) []string {
	var path []string
	for _, name := range err.Path() {
		if unquoted, err := strconv.Unquote(name); err == nil {
			name = unquoted
		}
		if name != "#Policy" {
			path = append(path, name)
		}
	}
	return path
}

func cuePath(path []string) cue.Path {
	selectors := make([]cue.Selector, len(path))
	for i, name := range path {
		selectors[i] = cue.Str(name)
		if index, err := strconv.Atoi(name); err == nil {
			selectors[i] = cue.Index(index)
		}
	}
	return cue.MakePath(selectors...)
}

// userPlaces leaves out the built-in values, which are parsed without a file name.
func userPlaces(err cueerrors.Error) []string {
	var places []string
	for _, pos := range cueerrors.Positions(err) {
		if pos.Filename() != "" {
			places = append(places, place(pos))
		}
	}
	return places
}
