package testrun

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/wasm/abi"
)

// mostTargets keeps a command short enough to read.
const mostTargets = 8

// selection is how one file is named to a runner.
type selection struct {
	args   []string
	filter string
}

func (s selection) equal(other selection) bool {
	return s.filter == other.filter && slices.Equal(s.args, other.args)
}

// Focus returns the command that runs just the tests of the first source file, with those of the
// further files that the same command can run. Where it cannot be narrowed, it is the [Gate].
func Focus(scan *abi.Scan, rules *Rules, hints []abi.Hint) Command {
	at := slices.IndexFunc(hints, func(hint abi.Hint) bool { return rules.IsCode(hint.Path) })
	if at < 0 {
		if len(hints) == 0 {
			return Gate(scan, rules, testKind, "")
		}
		at = 0
	}
	hints = hints[at:]
	// The file's own package comes first, but its tests may all be in another.
	var owners []*abi.Package
	for _, file := range append([]string{hints[0].Path}, hints[0].Tests...) {
		if p := rules.owner(scan, testKind, file); p != nil && !slices.Contains(owners, p) {
			owners = append(owners, p)
		}
	}
	for _, p := range owners {
		if command, ok := rules.narrow(scan, p, hints); ok {
			return command
		}
		if slices.ContainsFunc(hints[0].Tests, func(test string) bool { return rules.owner(scan, testKind, test) == p }) {
			return rules.gate(p, testKind)
		}
	}
	return Gate(scan, rules, testKind, hints[0].Path)
}

func (r *Rules) narrow(scan *abi.Scan, p *abi.Package, hints []abi.Hint) (Command, bool) {
	name := p.Traits[runnerTrait]
	runner, command := r.Runners[name], r.gate(p, testKind)
	start := r.start(p, runner)
	if start == "" {
		return command, false
	}
	var chosen []selection
	for rank, hint := range hints {
		for i, file := range append([]string{hint.Path}, hint.Tests...) {
			// Only the first file is worth running where it has no tests yet.
			if rank > 0 && i == 0 || r.owner(scan, testKind, file) != p || !r.reaches(p, runner, file) {
				continue
			}
			next, ok := runner.selection(p, command.Dir, file, i == 0)
			known := slices.ContainsFunc(chosen, next.equal)
			if !ok || !known && len(chosen) == mostTargets {
				continue
			}
			if !known {
				chosen = append(chosen, next)
			}
			if i > 0 && !slices.Contains(command.Tests, file) {
				command.Tests = append(command.Tests, file)
			}
		}
		// Other files' tests are no stand-in for those of the first.
		if len(chosen) == 0 {
			return command, false
		}
	}
	return r.narrowedTo(command, name, start, chosen), true
}

// narrowedTo gives a gate the line that starts the named runner on what was chosen.
func (r *Rules) narrowedTo(gate Command, name, start string, chosen []selection) Command {
	runner := r.Runners[name]
	gate.Run, gate.Runner, gate.Expect = line(start, quoteAll(runner.words(chosen))), name, runner.Expect
	return gate
}

// selection names a file, which lies in the package, to a runner that starts in dir.
func (r Runner) selection(p *abi.Package, dir, file string, source bool) (selection, bool) {
	inPackage, inside := paths.Within(p.Path, file)
	inDir, reached := paths.Within(dir, file)
	// cmd expands "%" even within quotes.
	if !inside || !reached || strings.ContainsFunc(file, func(c rune) bool { return unicode.IsControl(c) || c == '%' || c == '"' }) {
		return selection{}, false
	}
	names := slices.Sorted(maps.Keys(r.Targets))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(r.Targets[a].Order, r.Targets[b].Order) })
	for _, name := range names {
		target := r.Targets[name]
		if !target.Enabled || source && !target.Source || target.Needs != "" && p.Traits[target.Needs] == "" || p.Traits[target.Unless] != "" {
			continue
		}
		// Validate has reported an expression that does not compile.
		if match, err := regexp.Compile(target.Match); err == nil && match.MatchString(inPackage) {
			return target.fill(inDir, append(match.FindStringSubmatch(inPackage), "")[1])
		}
	}
	return selection{}, false
}

func (t Target) fill(file, group string) (selection, bool) {
	values := strings.NewReplacer(
		"./{dir}", strings.TrimSuffix("./"+path.Dir(file), "/."), "./{file}", "./"+file, "{dir}", asPath(path.Dir(file)), "{file}", asPath(file),
		"{stem}", strings.TrimSuffix(path.Base(file), path.Ext(file)), "{1}", strings.ReplaceAll(group, "/", cmp.Or(t.Separator, "/")),
	)
	var words []string
	for _, template := range append([]string{t.Filter}, t.Args...) {
		word := values.Replace(template)
		if strings.HasPrefix(word, "-") && !strings.HasPrefix(template, "-") {
			return selection{}, false
		}
		words = append(words, word)
	}
	return selection{filter: words[0], args: words[1:]}, true
}

// asPath keeps a path from being read as a flag, or as a file of arguments.
func asPath(file string) string {
	if strings.ContainsAny(file[:1], "-+@") {
		return "./" + file
	}
	return file
}

// words returns the arguments that select all that was chosen.
func (r Runner) words(chosen []selection) []string {
	var args, filters []string
	for i, s := range chosen {
		if !slices.ContainsFunc(chosen[:i], func(earlier selection) bool { return slices.Equal(earlier.args, s.args) }) {
			args = append(args, s.args...)
		}
		filters = append(filters, s.filter)
	}
	if r.Join != nil {
		args = []string{r.Join.of(args)}
	}
	if !slices.Contains(filters, "") {
		args = slices.Concat(args, []string{"--"}, filters)
	}
	return slices.Concat(r.Lead, args)
}
