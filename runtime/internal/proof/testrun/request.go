package testrun

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/wasm/shell"
)

// request is a command that has been made to ask for reports.
type request struct {
	line string
	env  environment
	// folder is a temporary one, with a subfolder for each report.
	folder       string
	reports      []*askedReport
	nodePrograms []nodeProgram
	// filtered says that the runner may get a filter of names; wrapped, that the line does not call it itself.
	filtered, wrapped bool
}

// newRequest asks for the reports of the command's runner or, if that is not known, for all that
// the workspace's files make likely. The caller removes the folder.
func newRequest(command Command, rules *Rules, dir string, opts Options, env environment) (*request, error) {
	r := &request{line: command.Run, env: env}
	if command.Kind != testKind {
		return r, nil
	}
	var err error
	if r.folder, err = os.MkdirTemp("", "runner-reports-"); err != nil {
		return r, err
	}
	runner, call := rules.directCall(command)
	if call.call == "" && rules.Runners[command.Runner].Enabled {
		runner = command.Runner
	}
	r.wrapped = call.call == ""
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(rules.Runners)), func(name string) bool {
		return !rules.Runners[name].Enabled || runner != "" && name != runner
	})
	// These come first, since a shim ends at the step that asks for a report.
	for _, name := range names {
		if runner != "" || rules.isLikely(name, opts.Files) {
			if err := r.addExtras(rules.Runners[name], call, opts); err != nil {
				return r, fmt.Errorf("cannot add flags for %s: %w", name, err)
			}
		}
	}
	for _, name := range names {
		reports := rules.Runners[name].Reports
		for _, key := range slices.Sorted(maps.Keys(reports)) {
			rule := reports[key]
			if !rule.Enabled || !rule.fits(call) || runner == "" && !rules.hasSources(rule.Ecosystem, opts.Files) {
				continue
			}
			asked := &askedReport{ReportRule: rule, folder: filepath.Join(r.folder, strconv.Itoa(len(r.reports)))}
			r.reports = append(r.reports, asked)
			if err := errors.Join(asked.prepare(dir), r.ask(asked, call)); err != nil {
				return r, fmt.Errorf("cannot ask for the report of %s: %w", name, err)
			}
		}
	}
	return r, r.preload()
}

// addExtras gives a runner the race detector and the filter that the options ask for.
func (r *request) addExtras(runner Runner, call script, opts Options) error {
	if opts.Race && runner.Race != nil {
		if _, err := r.add(*runner.Race, call); err != nil {
			return err
		}
	}
	filter, ok := runner.Filter.flagsFor(opts, r.env)
	if !ok {
		return nil
	}
	added, err := r.add(filter, call)
	r.filtered = r.filtered || added
	return err
}

// isLikely says whether the workspace has sources in the language of a runner's reports.
func (r *Rules) isLikely(runner string, files []string) bool {
	for _, rule := range r.Runners[runner].Reports {
		if r.hasSources(rule.Ecosystem, files) {
			return true
		}
	}
	return false
}

// directCall returns the runner that the command itself calls, so that flags can be added to it.
func (r *Rules) directCall(command Command) (runner string, call script) {
	if len(shell.Split(command.Run)) != 1 {
		return "", script{}
	}
	for _, name := range append([]string{command.Runner}, slices.Sorted(maps.Keys(r.Runners))...) {
		s := r.readLine(command.Run, r.Runners[name])
		if s.calls != 1 || len(rawWord.FindAllString(command.Run, -1)) != len(s.words) || !literal([]string{inertText.ReplaceAllString(command.Run, "")}) {
			continue
		}
		// `bun run test` is a script, whatever it runs.
		if slices.Contains(s.words[s.named[0]:s.named[len(s.named)-1]], "run") {
			continue
		}
		if !slices.ContainsFunc(s.words[s.assignments():s.named[0]], func(word string) bool { return !shell.Match(r.Launchers, path.Base(word)) }) {
			return name, s
		}
	}
	return "", script{}
}

func (r *Rules) hasSources(ecosystem string, files []string) bool {
	return ecosystem == "" || slices.ContainsFunc(files, func(file string) bool { return slices.Contains(r.Sources[ecosystem], extension(file)) })
}

func (rule ReportRule) fits(call script) bool {
	has := func(flag string) bool {
		return slices.ContainsFunc(call.words, func(word string) bool { return strings.HasPrefix(word+"=", flag+"=") })
	}
	lacks := func(flag string) bool { return !has(flag) }
	return call.call == "" || !rule.Indirect && (len(rule.Calls) == 0 || slices.Contains(rule.Calls, call.call)) &&
		!slices.ContainsFunc(rule.When, lacks) && !slices.ContainsFunc(rule.Unless, has)
}

func (r *request) ask(asked *askedReport, call script) error {
	flags, after := asked.fillAll(asked.Flags), asked.fillAll(asked.AfterDashes)
	if call.call != "" && len(flags)+len(after) > 0 {
		r.line = withFlags(r.line, call, asked.First, flags, after)
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(asked.Env)) {
		r.env.set(name, asked.fill(asked.Env[name]))
	}
	for _, name := range slices.Sorted(maps.Keys(asked.Append)) {
		r.env.add(name, cmp.Or(asked.Separators[name], " "), asked.fill(asked.Append[name]))
	}
	if asked.NodeScript != "" {
		r.nodePrograms = append(r.nodePrograms, nodeProgram{
			Script: asked.NodeScript, When: asked.When, Unless: asked.Unless,
			Flags: flags, First: asked.First, Report: asked.fill("{report}"),
		})
	}
	for _, words := range asked.Intercept {
		if err := r.intercept(strings.Fields(words), asked.ReportRule, flags); err != nil {
			return err
		}
	}
	return nil
}

// inertText is quoted text in which a shell expands nothing.
var inertText = regexp.MustCompile(`"[^"$\x60\\]*"|'[^']*'`)

// rawWord is a word as it is written, with its quotes.
var rawWord = regexp.MustCompile(`(?:[^\s"']|"(?:\\.|[^"\\])*"|'[^']*')+`)

// withFlags adds flags to a line, right after the call if first, and leaves the rest as it is written.
func withFlags(run string, call script, first bool, flags, afterDashes []string) string {
	words, end := rawWord.FindAllString(run, -1), call.named[len(call.named)-1]+1
	dashes := slices.Index(words[end:], "--")
	switch {
	case first:
	case dashes >= 0:
		end += dashes
	default:
		end = len(words)
	}
	if dashes < 0 && len(afterDashes) > 0 {
		words = append(words, "--")
	}
	return line(line(words[:end]...), quoteAll(flags), line(words[end:]...), quoteAll(afterDashes))
}
