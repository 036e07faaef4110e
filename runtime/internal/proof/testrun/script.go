package testrun

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/shell"
)

var (
	assignment = regexp.MustCompile(`^[A-Za-z_]\w*=`)
	plainWord  = regexp.MustCompile(`^[\w@+=:,./-][\w@+=:,./~-]*$`)
)

// shellSyntax marks a word that a shell or make would have read as more than text.
const shellSyntax = "$`<>|&;()"

// script is what a test command does, as far as one runner is concerned.
type script struct {
	// wrapped is set if the command calls a script or target, and not the runner itself.
	wrapped bool
	// calls counts the steps that call the runner; others is set if tests may depend on another step.
	calls  int
	others bool
	// prepared is set if such a step comes before a call.
	prepared bool
	// exports are the variables that earlier steps export, ready for a shell. unknown is set if
	// one is more than plain text.
	exports []string
	unknown bool
	// assigning is set if some step sets variables of its own.
	assigning bool
	// last is set if the last step calls the runner.
	last bool
	// words are those of a step that calls the runner. named indexes the words that call matched.
	words []string
	call  string
	named []int
}

// readLine reads a command of which nothing is known but its text.
func (r *Rules) readLine(run string, runner Runner) script {
	return r.read(abi.Command{Run: run}, runner)
}

func (r *Rules) read(command abi.Command, runner Runner) script {
	s := script{wrapped: len(command.Steps) > 0}
	if !runner.Enabled {
		return s
	}
	steps := command.Steps
	if !s.wrapped {
		steps = []string{command.Run}
	}
	// The call with most words says most.
	calls := slices.Sorted(maps.Keys(runner.Calls))
	slices.SortStableFunc(calls, func(a, b string) int { return strings.Count(b, " ") - strings.Count(a, " ") })
	for _, step := range steps {
		words, closed := wordsOf(step)
		if s.wrapped && len(words) > 0 && words[0] == "export" {
			s.export(words[1:])
			continue
		}
		s.assigning = s.assigning || len(words) > 0 && assignment.MatchString(words[0])
		at := slices.IndexFunc(calls, func(call string) bool { return shell.Find(words, call) != nil })
		s.last = closed && at >= 0
		if s.last {
			s.calls++
			s.prepared = s.others
			s.words, s.call, s.named = words, calls[at], shell.Find(words, calls[at])
			s.others = s.others || !s.wrapped && !literal(words)
		} else if !slices.ContainsFunc(slices.Concat(r.Asides, runner.Asides), func(aside string) bool { return shell.Find(words, aside) != nil }) {
			s.others = true
		}
	}
	return s
}

func (s *script) export(words []string) {
	for _, word := range words {
		if set := variable(word); set != "" {
			s.exports = append(s.exports, set)
		} else {
			s.unknown = true
		}
	}
}

// variable returns a word that sets a variable to plain text, ready for a shell, and "" for any other.
func variable(word string) string {
	name := assignment.FindString(word)
	if name == "" || !literal([]string{word}) {
		return ""
	}
	return name + quote(word[len(name):])
}

// dropsSetUp says whether the runner, started by itself with the script's environment, would lack
// something that the script gives it.
func (r *Rules) dropsSetUp(s script) bool {
	unknown := s.unknown || s.calls != 1 && s.assigning
	if s.calls == 0 {
		return unknown || s.others
	}
	return unknown || s.prepared || slices.ContainsFunc(s.words[:s.named[0]], func(word string) bool {
		return variable(word) == "" && !shell.Match(r.Launchers, word)
	})
}

// wordsOf returns a step's words with the operators between its commands, which keep it from being
// literal, and whether its quotes are closed.
func wordsOf(step string) (words []string, closed bool) {
	closed = true
	for _, command := range shell.Split(step) {
		words, closed = append(words, command.Words...), closed && !command.Unclosed
		if command.Operator != "" {
			words = append(words, command.Operator)
		}
	}
	return words, closed
}

// start returns the line to which targets can be added, or "" if none is sure to work.
func (r *Rules) start(p *abi.Package, runner Runner) string {
	command := p.Commands[testKind]
	s := r.read(command, runner)
	fill := strings.NewReplacer("{exec}", p.Exec, "{name}", quote(p.Name)).Replace
	if runner.Enabled && runner.Standalone != "" {
		// A command that is neither a script nor the runner alone was a team's own choice.
		if !s.wrapped && s.others || r.dropsSetUp(s) || strings.Contains(runner.Standalone, "{name}") && (p.Name == "" || p.Name[0] == '-') {
			return ""
		}
		return line(s.environment(), fill(runner.Standalone), quoteAll(s.kept(runner)))
	}
	if runner.Appends {
		return s.chain(command, runner)
	}
	// Of several calls, a last one that chooses no tests runs them all.
	if s.calls > 1 && len(s.paths(runner)) == 0 && !slices.ContainsFunc(s.words, func(word string) bool { return shell.Match(r.Choosing, word) }) {
		s.calls = 1
	}
	if s.calls != 1 || !literal(s.words) || (s.prepared || s.others && !s.wrapped) && runner.Compiled {
		return ""
	}
	arguments, whole, sure := s.arguments(runner)
	before := s.words[:s.named[0]]
	if !sure {
		return ""
	}
	if !s.wrapped {
		return line(s.environment(), quoteAll(s.words[s.assignments():s.named[0]+1]), quoteAll(arguments))
	}
	forwards := command.Forward != "" && s.last && whole && !changesFolder(command.Steps)
	alone := len(command.Steps) == 1 && len(before) == s.assignments()
	direct := !r.dropsSetUp(s) && !changesFolder(command.Steps)
	switch {
	case forwards && (alone || !direct || len(s.exports) > 0):
		return command.Forward
	case direct:
		return line(s.environment(), fill(runner.Calls[s.call]), quoteAll(arguments))
	}
	return ""
}

// chain returns a command that ends in a call of the runner, and "" for any other.
func (s script) chain(command abi.Command, runner Runner) string {
	commands := shell.Split(command.Run)
	if s.wrapped || len(commands) == 0 || shell.Find(commands[len(commands)-1].Words, s.call) == nil ||
		slices.ContainsFunc(s.words, func(word string) bool { return shell.Match(runner.Whole, word) }) {
		return ""
	}
	return command.Run
}

// paths returns the files, folders and patterns that the call names.
func (s script) paths(runner Runner) []string {
	kept, _, _ := s.arguments(runner)
	return slices.DeleteFunc(slices.Clone(s.words[s.named[0]+1:]), func(word string) bool {
		return strings.HasPrefix(word, "-") || slices.Contains(kept, word) || runner.Replace[word] != ""
	})
}

// reaches says whether a file may be given to the runner. Where a script goes on to other steps, a file
// outside the paths of the call may be another runner's.
func (r *Rules) reaches(p *abi.Package, runner Runner, file string) bool {
	s := r.read(p.Commands[testKind], runner)
	if s.calls == 0 || s.last || !s.others || runner.Standalone != "" {
		return true
	}
	named := s.paths(runner)
	return len(named) == 0 || slices.ContainsFunc(named, func(pattern string) bool {
		fixed, _, _ := strings.Cut(strings.NewReplacer("?", "*", "{", "*", "[", "*").Replace(pattern), "*")
		return strings.HasPrefix(file, strings.TrimPrefix(p.Path+"/", "./")+strings.TrimPrefix(fixed, "./"))
	})
}

// arguments returns the runner's arguments without those that select tests or measure coverage.
// whole says that none was left out, and sure that each was understood.
func (s script) arguments(runner Runner) (kept []string, whole, sure bool) {
	for i := s.named[0] + 1; i < len(s.words); i++ {
		word, previous := s.words[i], s.words[i-1]
		switch {
		case shell.Match(runner.Whole, word):
			return nil, false, false
		case slices.Contains(s.named, i):
			kept = append(kept, cmp.Or(runner.Replace[word], word))
		case strings.HasPrefix(word, "-"):
			from := i
			if shell.Match(runner.ValueFlags, word) && i+1 < len(s.words) && !strings.HasPrefix(s.words[i+1], "-") {
				i++
			}
			if !shell.Match(runner.Drop, word) {
				kept = append(kept, s.words[from:i+1]...)
			}
		case shell.Match(runner.Operands, word):
			kept = append(kept, word)
		case strings.HasPrefix(previous, "-") && !strings.Contains(previous, "=") && !slices.Contains(s.named, i-1) &&
			!shell.Match(runner.Switches, previous) && !shell.Match(runner.Drop, previous):
			// It is either the value of a flag that the rules don't know, or a path.
			return nil, false, false
		}
	}
	return kept, len(kept) == len(s.words)-s.named[0]-1, true
}

// kept returns the flags that a standalone command takes over.
func (s script) kept(runner Runner) []string {
	var kept []string
	for i, word := range s.words {
		flag := s.words[i : i+1]
		if shell.Match(runner.ValueFlags, word) {
			flag = s.words[i:min(i+2, len(s.words))]
		}
		if s.calls == 1 && shell.Match(runner.Keep, word) && literal(flag) {
			kept = append(kept, flag...)
		}
	}
	return kept
}

// assignments counts the variables that lead the step.
func (s script) assignments() int {
	return max(0, slices.IndexFunc(s.words, func(word string) bool { return !assignment.MatchString(word) }))
}

// environment returns the variables that are set for the runner.
func (s script) environment() string {
	if s.calls != 1 {
		return line(s.exports...)
	}
	end := s.named[0]
	if !s.wrapped {
		end = s.assignments()
	}
	set := slices.Clone(s.exports)
	for _, word := range s.words[:end] {
		set = append(set, variable(word))
	}
	return line(set...)
}

func changesFolder(steps []string) bool {
	return slices.ContainsFunc(steps, func(step string) bool { return strings.HasPrefix(step, "cd ") })
}

func literal(words []string) bool {
	return !strings.ContainsAny(strings.Join(words, ""), shellSyntax) && !strings.Contains(strings.Join(words, ""), "{{")
}

// quote keeps a word text. It prefers double quotes, which cmd reads too.
func quote(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case !strings.ContainsAny(word, "\"$`\\!"):
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return line(quoted...)
}

// line joins the parts that are not blank.
func line(parts ...string) string {
	var filled []string
	for _, part := range parts {
		if part = strings.TrimSpace(part); part != "" {
			filled = append(filled, part)
		}
	}
	return strings.Join(filled, " ")
}
