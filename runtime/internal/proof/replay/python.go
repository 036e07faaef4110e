package replay

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/runtime/internal/base/process"
)

var (
	//go:embed sitecustomize.py
	siteCustomize []byte
	//go:embed locate.py
	locateModules []byte
)

var pythonManifests = []string{"pyproject.toml", "setup.py", "setup.cfg"}

func (c *Copy) pythonFolder() string { return path.Join(c.slot.scratch(), "python") }

// pythonEnv makes an environment outside the checkout lead to the copy too.
func (c *Copy) pythonEnv(ctx context.Context, env map[string]string) error {
	if !c.tree.hasPython() {
		return nil
	}
	dir := c.pythonFolder()
	err := errors.Join(
		os.MkdirAll(dir, 0o777),
		os.WriteFile(dir+"/sitecustomize.py", siteCustomize, 0o666),
		os.WriteFile(dir+"/paths", []byte(c.tree.top+"\x00"+c.tree.copy), 0o666),
		os.WriteFile(c.slot.scratch()+"/locate.py", locateModules, 0o666),
	)
	rest := cmp.Or(env["PYTHONPATH"], os.Getenv("PYTHONPATH"))
	env["PYTHONPATH"] = filepath.FromSlash(dir)
	if rest != "" {
		env["PYTHONPATH"] += string(filepath.ListSeparator) + rest
	}
	if os.Getenv("VIRTUAL_ENV") != "" || len(c.tree.venvs) > 0 {
		return err
	}
	// These two find a project's environment by the project's path, and would make the copy an empty one.
	for lock, ask := range map[string][]string{
		"poetry.lock":  {"poetry", "env", "info", "--path"},
		"Pipfile.lock": {"pipenv", "--venv"},
	} {
		if root := c.tree.original(c.tree.prefix); exists(path.Join(root, lock)) {
			out, _ := probe(ctx, root, nil, ask) // without the tool, no test runs through it
			if venv := strings.TrimSpace(out); filepath.IsAbs(venv) {
				env["VIRTUAL_ENV"] = venv
			}
		}
	}
	return err
}

func (s *survey) hasPython() bool {
	for name := range s.names {
		if strings.HasSuffix(name, ".py") {
			return true
		}
	}
	return false
}

// probe runs a short command, and returns what it printed.
func probe(ctx context.Context, dir string, env, words []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	var out, complaint bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &complaint
	process.Group(cmd)
	if err := cmd.Start(); err != nil {
		return "", err
	}
	if err := process.Wait(cmd); err != nil {
		return "", fmt.Errorf("%w: %.300q", err, strings.TrimSpace(complaint.String()))
	}
	return out.String(), nil
}

// confirmPython asks the command's own interpreter where it finds the changed modules.
func (c *Copy) confirmPython(ctx context.Context, r *run) error {
	sources := map[string]string{} // by module
	for _, name := range r.changed {
		if module, root := c.tree.module(name); module != "" && !c.pytestAdds(r, root) {
			sources[module] = name
		}
	}
	if len(sources) == 0 {
		return nil
	}
	python, variables, first := c.interpreter(r)
	if python == nil {
		return nil
	}
	modules := slices.Sorted(maps.Keys(sources))
	words := slices.Concat(python, []string{c.slot.scratch() + "/locate.py", first}, modules)
	out, err := probe(ctx, path.Join(c.tree.copy, r.dir), slices.Concat(c.Env, variables), words)
	_, answer, _ := strings.Cut(out, "\nrunner-modules ")
	var found map[string]string
	if err == nil {
		err = json.NewDecoder(strings.NewReader(answer)).Decode(&found)
	}
	if err != nil {
		return fmt.Errorf("could not ask %s whose code it imports; make sure that it starts in the workspace: %w",
			filepath.Base(python[0]), err)
	}
	for _, module := range modules {
		file, name := filepath.ToSlash(found[module]), c.tree.shown(sources[module])
		_, inOriginal := paths.Within(c.tree.top, file)
		switch {
		case hasPart([]string{"site-packages", "dist-packages"}, file):
			return fmt.Errorf("the tests would import %s from %s, which was installed from other sources than %s; "+
				"install the project as editable (`pip install -e .`)", module, file, name)
		case inOriginal:
			return fmt.Errorf("the tests would import %s from the workspace and not from its copy; "+
				"let the command keep PYTHONPATH, or put the environment in the workspace as .venv", name)
		}
	}
	return nil
}

// module returns the name by which a Python file is imported, and the folder from which it is.
func (s *survey) module(name string) (module, root string) {
	if path.Ext(name) != ".py" {
		return "", ""
	}
	root = path.Dir(name)
	for root != "." && s.tracked[root+"/__init__.py"] {
		root = path.Dir(root)
	}
	// Folders between src and the package are a namespace.
	project := s.project(name, pythonManifests)
	if src := path.Join(project, "src"); strings.HasPrefix(name, src+"/") && !s.tracked[src+"/__init__.py"] {
		root = src
	}
	if root == path.Dir(name) && root != project && path.Base(root) != "src" {
		return "", "" // a script
	}
	module, _ = paths.Within(root, name)
	return strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(module, ".py"), "/__init__"), "/", "."), root
}

var pytestPath = regexp.MustCompile(`(?m)^\s*pythonpath\s*=\s*(\[[^\]]*\]|.*(?:\n[ \t]+\S.*)*)`)

// pytestAdds says whether pytest itself puts root first on the import path.
func (c *Copy) pytestAdds(r *run, root string) bool {
	if !r.has([]string{"pytest", "py.test"}) || r.has([]string{"*importlib"}) {
		return false
	}
	if c.tree.tracked[path.Join(root, "conftest.py")] || c.tree.tracked[path.Join(root, "tests/__init__.py")] {
		return true
	}
	for _, config := range []string{"pyproject.toml", "pytest.ini", "pytest.toml", "setup.cfg", "tox.ini"} {
		if listed := pytestPath.FindSubmatch(c.tree.read(path.Join(r.dir, config))); listed != nil {
			dirs := strings.FieldsFunc(string(listed[1]), func(c rune) bool { return strings.ContainsRune("[],\"' \t\r\n", c) })
			return slices.ContainsFunc(dirs, func(dir string) bool { return path.Join(r.dir, dir) == root })
		}
	}
	return false
}

var assignment = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*=`)

// interpreter returns the words that start the Python in which a run's tests execute, the variables that
// the command sets, and the folder that comes first on the import path. It returns nil if there is none.
func (c *Copy) interpreter(r *run) (python, variables []string, first string) {
	dir := path.Join(c.tree.copy, r.dir)
	for _, words := range r.commands {
		variables, words = c.cutVariables(words)
		at := pythonProgram(words)
		if at < 0 || at > 0 && !slices.Contains(words[:at], "run") {
			continue
		}
		if importsFromWorkingFolder(words, at) {
			first = dir
		}
		if python = c.pythonOf(dir, words, at); python != nil {
			return python, variables, first
		}
	}
	// The command hides its interpreter, as a script does.
	for _, name := range []string{".venv/bin/python", "python", "python3"} {
		if start := c.lookPath(dir, name); start != "" && !r.has([]string{"tox", "nox"}) {
			return []string{start}, nil, dir
		}
	}
	return nil, nil, ""
}

// cutVariables parts the assignments that start a command, expanded, from the rest.
func (c *Copy) cutVariables(words []string) (variables, rest []string) {
	for len(words) > 0 && (assignment.MatchString(words[0]) || words[0] == "env") {
		if words[0] != "env" {
			variables = append(variables, os.Expand(words[0], c.getenv))
		}
		words = words[1:]
	}
	return variables, words
}

// importsFromWorkingFolder reports whether the program at an index is given a script or a module to run.
func importsFromWorkingFolder(words []string, at int) bool {
	name := program(words[at])
	runsScript := strings.HasPrefix(name, "python") && len(words) > at+1 && paths.Match([]string{"*.py"}, words[at+1])
	runsModule := name != "pytest" && slices.Contains(words[at:], "-m") || at > 0 && words[at-1] == "-m"
	return runsScript || runsModule
}

// pythonOf returns the words that start the Python behind the program at an index, or nil.
func (c *Copy) pythonOf(dir string, words []string, at int) []string {
	start := c.lookPath(dir, words[0])
	switch {
	case start == "":
		return nil
	case at > 0: // uv run, poetry run
		options := slices.DeleteFunc(slices.Clone(words[1:at]), func(word string) bool { return word == "-m" })
		return slices.Concat([]string{start}, options, []string{"python"})
	case paths.Match([]string{"python*", "pypy*"}, program(start)):
		return []string{start}
	}
	script, _ := os.ReadFile(start) // a launcher that names no interpreter has one beside it
	line, _, _ := bytes.Cut(script, []byte("\n"))
	if named, ok := strings.CutPrefix(string(line), "#!"); ok && strings.Contains(named, "python") {
		return strings.Fields(named)
	}
	if beside := c.lookPath(dir, filepath.Join(filepath.Dir(start), "python")); beside != "" {
		return []string{beside}
	}
	return nil
}

// pythonProgram returns the index of the word that names Python or a test runner of its, or -1.
func pythonProgram(words []string) int {
	programs := []string{"python", "python[23]*", "pypy*", "pytest", "py.test", "coverage", "django-admin", "nose2"}
	for i, word := range words {
		isValue := i > 0 && slices.Contains([]string{"--with", "--group", "--extra", "--python", "-p"}, words[i-1])
		if paths.Match(programs, program(word)) && !isValue {
			return i
		}
	}
	return -1
}

func (c *Copy) getenv(name string) string {
	for _, variable := range c.Env {
		if value, ok := strings.CutPrefix(variable, name+"="); ok {
			return value
		}
	}
	return os.Getenv(name)
}

// lookPath finds a program as a shell in the copy would, or returns "".
func (c *Copy) lookPath(dir, name string) string {
	folders := filepath.SplitList(c.getenv("PATH"))
	if filepath.Base(name) != name {
		folders = []string{""}
	}
	for _, folder := range folders {
		file := filepath.Join(folder, name)
		if !filepath.IsAbs(file) {
			file = filepath.Join(dir, file)
		}
		if found, err := exec.LookPath(file); err == nil {
			return found
		}
	}
	return ""
}
