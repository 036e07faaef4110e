package manifest

import (
	"slices"
	"strings"
)

func readMakefile(m *Manifest, text string) {
	m.readRecipes(indentValues(text), "\t", func(head string) []string {
		if strings.Contains(head, "=") {
			return nil // the colon is in a variable's value
		}
		return strings.Fields(head)
	})
	m.readExports(text, "")
}

// indentValues indents the lines that continue another or lie in a define, so that none is read as a rule.
func indentValues(text string) string {
	lines := strings.Split(text, "\n")
	continued, defining := false, false
	for i, line := range lines {
		if continued || defining {
			lines[i] = "\t" + line
		}
		continued = strings.HasSuffix(line, `\`)
		opens := strings.HasPrefix(line, "define ") || strings.HasPrefix(line, "override define ")
		defining = opens || defining && !strings.HasPrefix(strings.TrimSpace(line), "endef")
	}
	return strings.Join(lines, "\n")
}

func readJustfile(m *Manifest, text string) {
	m.readRecipes(text, " \t", func(head string) []string {
		words := strings.Fields(strings.TrimPrefix(head, "@"))
		for _, parameter := range words[min(1, len(words)):] {
			if !strings.Contains(parameter, "=") && parameter[0] != '*' {
				return nil // it cannot run without an argument
			}
		}
		return words[:min(1, len(words))]
	})
	m.readExports(text, `"'`)
}

// readRecipes reads the layout that make and just share: "head: needs", then indented commands.
func (m *Manifest) readRecipes(text, indents string, namesIn func(head string) []string) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line == "" || line[0] == ' ' || line[0] == '\t' {
			continue
		}
		line, _, _ = strings.Cut(line, "#")
		head, rest, isRule := strings.Cut(line, ":")
		needs, inline, _ := strings.Cut(strings.TrimPrefix(rest, ":"), ";")
		// A colon inside $(warning …) or its like makes no rule.
		if !isRule || strings.Count(head, "(") > strings.Count(head, ")") ||
			strings.Contains(needs, "=") || strings.Contains(head+" ", "= ") {
			continue
		}
		body := []string{inline}
		for _, next := range lines[i+1:] {
			if next != "" && next[0] != '#' && !strings.Contains(indents, next[:1]) {
				break
			}
			if command := strings.TrimLeft(next, " \t@-"); !strings.HasPrefix(command, "#") {
				body = append(body, command)
			}
		}
		commands, needed := strings.TrimSpace(strings.Join(body, "\n")), strings.Fields(needs)
		for _, name := range namesIn(head) {
			m.Scripts = append(m.Scripts, Script{Name: name, Body: commands, Line: i + 1, Needs: needed})
		}
	}
}

func readTaskfile(m *Manifest, _ *Node) {
	m.addScripts("tasks", "cmd", "cmds")
	if m.Document.Get("env") != nil || m.Document.Get("dotenv") != nil {
		m.Exports = []string{"*"}
	}
	for i, task := range m.Document.Find("tasks").All() {
		if task.Get("env") != nil || task.Get("dotenv") != nil {
			m.Scripts[i].Exports = []string{"*"}
		}
		m.Scripts[i].Needs = task.Get("deps").Strings()
		for _, step := range slices.Concat(task.Get("deps").All(), task.Get("cmds").All()) {
			if name := step.Text("task"); name != "" {
				m.Scripts[i].Needs = append(m.Scripts[i].Needs, name)
			}
		}
	}
}
