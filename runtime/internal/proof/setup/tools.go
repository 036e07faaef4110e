package setup

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/runner/wasm/shell"
)

var (
	programName = regexp.MustCompile(`^\w[\w.+-]*$`)
	assignment  = regexp.MustCompile(`^\w+=`)

	packageManagers = []string{"npm", "pnpm", "yarn", "bun"}
	// launchers run a program that was installed into the workspace.
	launchers  = []string{"npx", "bunx", "pnpm exec", "npm exec", "uv run", "cross-env"}
	shellWords = strings.Fields(`if then else elif fi for while until do done case esac command type set export exit
		exec eval trap unset read return source test echo printf true false`)
)

// MissingTools returns the programs that a line calls, itself or through package scripts, and that are not
// installed. It runs nothing, and so passes over what only a run could tell, such as a Makefile's recipes.
// environments are the names that a Python environment may have.
func MissingTools(root, dir, line string, environments []string) []string {
	f := &toolFinder{dir: filepath.Join(root, dir), seen: map[string]bool{}}
	for ; ; dir = filepath.Dir(dir) {
		folder := filepath.Join(root, dir)
		f.folders = append(f.folders, filepath.Join(folder, "node_modules", ".bin"))
		f.plugAndPlay = f.plugAndPlay || hasFile(filepath.Join(folder, ".pnp.cjs"))
		for _, name := range environments {
			f.folders = append(f.folders, filepath.Join(folder, name, "bin"), filepath.Join(folder, name, "Scripts"))
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	f.readLine(line)
	return f.missing
}

type toolFinder struct {
	dir string
	// folders hold the programs that were installed into the workspace.
	folders []string
	// plugAndPlay says that Yarn keeps those in archives instead.
	plugAndPlay bool
	seen        map[string]bool
	missing     []string
}

func (f *toolFinder) readLine(line string) {
	for _, command := range shell.Split(line) {
		start := slices.IndexFunc(command.Words, func(word string) bool { return !assignment.MatchString(word) })
		if start < 0 {
			continue
		}
		if command.Words[start] == "cd" {
			return
		}
		f.readCommand(command.Words[start:])
	}
}

func (f *toolFinder) readCommand(words []string) {
	if len(words) == 0 || !programName.MatchString(words[0]) || slices.Contains(shellWords, words[0]) {
		return
	}
	if !f.installed(words[0]) {
		if !slices.Contains(f.missing, words[0]) {
			f.missing = append(f.missing, words[0])
		}
		return
	}
	if f.plugAndPlay {
		return
	}
	for _, launcher := range launchers {
		if start := strings.Fields(launcher); len(words) > len(start) && slices.Equal(words[:len(start)], start) {
			f.readCommand(words[len(start):])
			return
		}
	}
	if slices.Contains(packageManagers, words[0]) {
		f.readScript(slices.DeleteFunc(slices.Clone(words[1:]), func(word string) bool { return word == "run" }))
	}
}

func (f *toolFinder) readScript(words []string) {
	if len(words) == 0 || f.seen[words[0]] {
		return
	}
	f.seen[words[0]] = true
	var manifest struct{ Scripts map[string]string }
	data, _ := os.ReadFile(filepath.Join(f.dir, "package.json")) // the scan has warned of one that cannot be read
	if json.Unmarshal([]byte(strings.TrimPrefix(string(data), "\ufeff")), &manifest) == nil {
		f.readLine(manifest.Scripts[words[0]])
	}
}

func (f *toolFinder) installed(program string) bool {
	runs := func(file string) bool {
		_, err := exec.LookPath(file)
		return err == nil
	}
	inFolder := func(folder string) bool { return runs(filepath.Join(folder, program)) }
	return runs(program) || slices.ContainsFunc(f.folders, inFolder)
}

func hasFile(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
