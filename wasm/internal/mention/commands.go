package mention

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/shell"
)

// fence checks the lines of a shell fence. A comment may excuse the commands up to the next gap.
func (c *checker) fence(lines []string, first int) {
	from, excused, continued := c.folder, false, false
	for i, line := range lines {
		c.at(first + i)
		command, comment, _ := strings.Cut(" "+strings.TrimSpace(line), " #")
		excuse := strings.Contains(comment, silence) ||
			says(comment, c.rules.Excuses.Before) || says(comment, c.rules.Excuses.Around)
		switch {
		case command == "":
			excused = excuse || excused && comment != ""
		case strings.Contains(command, "<<"):
			return
		case continued || len(line) > maxBlock:
		default:
			before := len(c.missing)
			if from = c.commands(command, from); excuse || excused {
				c.missing = c.missing[:before]
			}
			if from == "" {
				return
			}
		}
		continued = strings.HasSuffix(command, `\`)
	}
}

// commands checks a line of shell, and returns the folder that it ends in, or "" if that is unknown.
func (c *checker) commands(line, from string) string {
	for _, command := range shell.Split(line) {
		// Words stay as written: with its escapes removed, a Windows path would name another file.
		var words []string
		for _, span := range command.Spans {
			if word := line[span.Start:span.End]; len(words) > 0 || word != "$" && !strings.Contains(word, "=") {
				words = append(words, word)
			}
		}
		// In a page, a|b lists alternatives more often than it pipes. The "|" stays on "a", which is
		// then taken for no name, and the rest of the line is not checked.
		alternatives := command.Operator == "|" && line[command.Spans[len(command.Spans)-1].End] == '|'
		if len(words) > 0 && from != "" {
			if alternatives {
				words[len(words)-1] += "|"
			}
			from = c.command(words, from)
		}
		if alternatives {
			break
		}
	}
	return from
}

func (c *checker) command(words []string, from string) string {
	switch program := strings.TrimPrefix(words[0], "("); {
	case (program == "cd" || program == "pushd") && len(words) > 1:
		return c.changeFolder(from, words[1])
	case makesFiles(program, words):
		return "" // what follows may be what this makes
	case strings.Contains(program, "/") && (len(words) == 1 || strings.HasPrefix(program, "./") || path.Ext(program) != ""):
		c.path(program, from)
	}
	for _, interpreter := range c.rules.Interpreters {
		if rest := after(words, interpreter); len(rest) > 0 && path.Ext(rest[0]) != "" {
			c.path(rest[0], from)
		}
	}
	for _, r := range c.runners {
		c.script(r, words)
	}
	return from
}

// changeFolder returns the folder that "cd" leads to, or "" if that is not known.
func (c *checker) changeFolder(from, to string) string {
	if !fs.ValidPath(path.Join(from, to)) || path.IsAbs(to) {
		return ""
	}
	for _, folder := range []string{path.Join(from, to), path.Join(c.folder, to), path.Clean(to)} {
		if c.isFolder(folder) {
			return folder
		}
	}
	c.path(to, from)
	return ""
}

func makesFiles(program string, words []string) bool {
	switch program {
	case "mkdir", "touch", "ssh", "wget":
		return true
	}
	return program == "curl" && slices.Contains(words, "-o") || slices.Contains(words, ">")
}

// after returns the words that follow a call, if they start with it.
func after(words []string, call string) []string {
	prefix := strings.Fields(call)
	if len(words) < len(prefix) || !slices.Equal(words[:len(prefix)], prefix) {
		return nil
	}
	return words[len(prefix):]
}
