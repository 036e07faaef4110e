package mention

import (
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/manifest"
)

// runner is a tool with the scripts that any of its files defines. They are read when first asked for.
type runner struct {
	*abi.MentionRunner
	loaded bool
	names  []string
	// complete is set if the names are all that the tool could run.
	complete bool
}

func runnersOf(rules *abi.MentionRules) []*runner {
	var names []string
	for name, def := range rules.Runners {
		if def != nil && def.Enabled {
			names = append(names, name)
		}
	}
	sort.Strings(names)
	runners := make([]*runner, len(names))
	for i, name := range names {
		runners[i] = &runner{MentionRunner: rules.Runners[name]}
	}
	return runners
}

func (c *checker) script(r *runner, words []string) {
	for i, call := range append(slices.Clip(r.Calls), r.Loose...) {
		rest := after(words, call)
		if len(rest) == 0 || c.foreign {
			continue
		}
		name := rest[0]
		if name[0] == '-' || strings.HasSuffix(name, ":") || strings.Contains(name, "/") || !c.literal(name, ":_-") ||
			i >= len(r.Calls) && !strings.Contains(name, ":") || slices.ContainsFunc(rest, redirects) {
			continue
		}
		if c.load(r); !r.complete || slices.Contains(r.names, name) || r.Format == "make" && c.buildsUnasked(name) {
			continue
		}
		if c.wanted(name) {
			c.report(call, name, nearest(name, len(name), r.names))
		}
	}
}

// redirects reports whether a flag points the tool at another file, or lets the script be absent.
func redirects(flag string) bool {
	flag, _, _ = strings.Cut(flag, "=")
	return slices.Contains([]string{"-C", "-f", "--file", "--directory", "--justfile", "--prefix", "--if-present"}, flag)
}

// buildsUnasked reports whether one of make's built-in rules has a source for the target.
func (c *checker) buildsUnasked(name string) bool {
	return c.ends(name+".c") || c.ends(name+".cc") || c.ends(name+".cpp")
}

func (c *checker) load(r *runner) {
	if r.loaded {
		return
	}
	r.loaded = true
	for _, file := range c.files {
		name := path.Base(file)
		if glob.Any(r.Unless, name) {
			r.complete = false
			return
		}
		if !glob.Any(r.Files, name) {
			continue
		}
		text, err := c.tree.Read(file)
		closed := err == nil && r.add(file, text)
		if hasPart(path.Dir(file), c.rules.Folders.Foreign) {
			continue // a fixture that is broken on purpose says nothing of the rest
		}
		if r.complete = closed; !closed {
			return
		}
	}
}

// add takes a file's scripts, and reports whether they are all that it offers.
func (r *runner) add(file, text string) bool {
	if r.Format == "package.json" {
		parsed, err := manifest.Parse(r.Format, file, text)
		for _, script := range parsed.Scripts {
			r.names = append(r.names, script.Name)
		}
		r.names = append(r.names, "start", "env", "restart") // npm has its own of these
		return err == nil
	}
	// Wider than the manifest's reader, which leaves out aliases and recipes that need arguments.
	for _, line := range strings.Split(strings.ReplaceAll(text, "\\\n", " "), "\n") {
		head, rest, isRule := strings.Cut(line, ":")
		words := strings.Fields(head)
		if len(words) == 0 || line[0] == '\t' || words[0][0] == '#' {
			continue
		}
		isDirective := slices.Contains([]string{"include", "sinclude", "import", "mod", ".DEFAULT"}, strings.Trim(words[0], "-?"))
		if isDirective && (!isRule || words[0][0] == '.') ||
			strings.HasPrefix(line, "set fallback") || strings.Contains(line, "$(eval") {
			return false
		}
		if !isRule || r.Format == "make" && (strings.Contains(head, "=") || strings.HasPrefix(rest, "=")) {
			continue
		}
		if r.Format == "make" && strings.ContainsAny(head, "%$") {
			return false
		}
		for _, word := range words {
			r.names = append(r.names, strings.TrimPrefix(word, "@"))
		}
	}
	return true
}
