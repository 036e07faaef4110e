package proposal

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/lazy"
	"example.com/runner/runtime/internal/base/text"
)

const (
	maxFileBytes = 1 << 20
	// Only the start of a guide is searched, since this runs in every apply.
	maxGuideBytes = 48 << 10
	maxImported   = 32
	maxLinks      = 8
)

// instructions are the file to edit, and the text of all that an agent is given.
type instructions struct{ file, refusal, text string }

// findInstructions picks the file by what is on disk alone: a policy has no say in it.
func findInstructions(fsys afero.Fs) instructions {
	var present []string
	for _, name := range []string{"CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"} {
		if name = spelt(fsys, name); lstat(fsys, name) != nil {
			present = append(present, name)
		}
	}
	if len(present) == 0 {
		return instructions{file: "CLAUDE.md"}
	}
	found := instructions{file: present[0], text: readWithImports(fsys, present)}
	file, err := follow(fsys, found.file)
	if err == nil {
		if shared := delegate(fsys, file); shared != "" {
			file, err = follow(fsys, shared)
		}
	}
	if err == nil {
		_, err = read(fsys, file)
	}
	if err != nil {
		found.refusal = err.Error()
	} else {
		found.file = file
	}
	return found
}

// delegate returns the file that another leaves its instructions to: the root's AGENTS.md if it
// imports that, or the import that is all that it holds.
func delegate(fsys afero.Fs, file string) string {
	content := readPlain(fsys, file)
	for _, name := range imports(file, content) {
		if lstat(fsys, name) != nil && (strings.EqualFold(name,
			"AGENTS.md") || len(strings.Fields(content)) == 1 && editable(name)) {
			return name
		}
	}
	return ""
}

func readWithImports(fsys afero.Fs, names []string) string {
	var all strings.Builder
	queue := slices.Clone(names)
	for i := 0; i < len(queue); i++ {
		file, err := follow(fsys, queue[i])
		if err != nil {
			continue
		}
		content := readPlain(fsys, file)
		all.WriteString(content + "\n")
		for _, name := range imports(file, content) {
			if len(queue) < maxImported && !slices.Contains(queue, name) {
				queue = append(queue, name)
			}
		}
	}
	return all.String()
}

var importMark = lazy.MustCompile(`(?i)(?:^|\s)@(\S+\.md)\b`)

// imports lists the Markdown files of the workspace that a file names as @path, outside code.
func imports(file, content string) []string {
	var names []string
	lines, _ := parse(content)
	for _, l := range lines {
		if l.fenced || !strings.Contains(l.text, "@") {
			continue
		}
		for _, match := range importMark.FindAllStringSubmatch(codeSpan.ReplaceAllString(l.text, ""), -1) {
			if name := path.Join(path.Dir(file), match[1]); !path.IsAbs(match[1]) && fs.ValidPath(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// follow returns the file behind any links, if it is one that may be edited.
func follow(fsys afero.Fs, name string) (string, error) {
	file := name
	for range maxLinks {
		if info := lstat(fsys, file); info == nil || info.Mode()&fs.ModeSymlink == 0 {
			return file, nil
		}
		target, err := readlink(fsys, file)
		if err != nil {
			return "", err
		}
		if file = path.Join(path.Dir(file), filepath.ToSlash(target)); filepath.IsAbs(target) || !editable(file) {
			return "", fmt.Errorf("%s is a link to %q, which runner does not edit; "+
				"link it, by a relative path, to a Markdown file of the workspace", name, target)
		}
	}
	return "", fmt.Errorf("%s is a loop of links; replace it with a file", name)
}

// editable is true of Markdown in the workspace that is neither git's, ours, nor a harness's command or skill.
func editable(name string) bool {
	name = strings.ToLower(name)
	if !fs.ValidPath(name) || path.Ext(name) != ".md" || strings.ContainsAny(name, `\:`) {
		return false
	}
	return name == ".claude/claude.md" || !slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return slices.Contains([]string{".git", ".claude", ".runner"}, strings.TrimRight(part, ". "))
	})
}

func readlink(fsys afero.Fs, name string) (string, error) {
	if links, ok := fsys.(afero.LinkReader); ok {
		return links.ReadlinkIfPossible(name)
	}
	return "", fmt.Errorf("%s is a link that cannot be read here; replace it with a file", name)
}

// lstat returns nil if nothing is there.
func lstat(fsys afero.Fs, name string) fs.FileInfo {
	var info fs.FileInfo
	var err error
	if links, ok := fsys.(afero.Lstater); ok {
		info, _, err = links.LstatIfPossible(name)
	} else {
		info, err = fsys.Stat(name)
	}
	if err != nil {
		return nil
	}
	return info
}

// spelt returns a file's name in the letter case that it has on disk.
func spelt(fsys afero.Fs, name string) string {
	dir, err := fsys.Open(path.Dir(name))
	if err != nil {
		return name
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(-1) // what cannot be listed keeps its usual name
	if slices.Contains(names, path.Base(name)) {
		return name
	}
	slices.Sort(names)
	if i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, path.Base(name)) }); i >= 0 {
		return path.Join(path.Dir(name), names[i])
	}
	return name
}

// read returns a regular file, or nil if nothing is there.
func read(fsys afero.Fs, name string) ([]byte, error) {
	if info := lstat(fsys, name); info != nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file; move it away", name)
	} else if info != nil && info.Size() > maxFileBytes {
		return nil, fmt.Errorf("%s is larger than 1 MiB; shorten it", name)
	}
	data, err := afero.ReadFile(fsys, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w; check its permissions", name, err)
	}
	return data, nil
}

// readPlain returns a file's text. A link, or a file that cannot be read, has none.
func readPlain(fsys afero.Fs, name string) string {
	data, _ := read(fsys, name)
	return text.LF(text.Decode(data))
}
