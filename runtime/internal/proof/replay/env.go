package replay

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/runtime/internal/files/git"
)

func (c *Copy) setEnv(ctx context.Context) error {
	env := map[string]string{}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if moved := c.movePaths(value); moved != value && !slices.Contains([]string{"PWD", "OLDPWD", "HOME", "_"}, name) {
			env[name] = moved
		}
	}
	if _, above := paths.Within(realPath(os.TempDir()), c.tree.top); above && c.guard != nil && c.guard.ClosesParents {
		env["TMPDIR"] = path.Join(c.slot.scratch(), "tmp")
		if err := os.Mkdir(env["TMPDIR"], 0o700); err != nil {
			return err
		}
	}
	// Under a git hook these name the user's checkout, and a variable cannot be taken away from here.
	inGit := map[string]string{"GIT_WORK_TREE": "..", "GIT_INDEX_FILE": "index", "GIT_OBJECT_DIRECTORY": "objects"}
	for _, name := range git.Locators {
		if os.Getenv(name) != "" {
			env[name] = filepath.Join(c.tree.copy, ".git", inGit[name])
		}
	}
	env["GIT_CEILING_DIRECTORIES"] = filepath.FromSlash(path.Dir(c.tree.copy))
	for name, variable := range c.rules.Variables {
		if variable.Value != "" && (len(variable.With) == 0 || slices.ContainsFunc(variable.With, func(name string) bool {
			return c.tree.names[name]
		})) {
			env[name] = strings.ReplaceAll(variable.Value, "{cache}", c.slot.cache())
		}
	}
	if err := c.pythonEnv(ctx, env); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(env)) {
		c.Env = append(c.Env, name+"="+env[name])
	}
	return nil
}

// movePaths aims at the copy each path in a list or a URL, unless it leads to something that the copy lacks.
func (c *Copy) movePaths(list string) string {
	if strings.Contains(list, "://") || !strings.Contains(list, string(filepath.ListSeparator)) && !filepath.IsAbs(list) {
		return string(c.tree.redirect([]byte(list)))
	}
	files := strings.Split(list, string(filepath.ListSeparator))
	for i, file := range files {
		if !filepath.IsAbs(file) {
			continue
		}
		// The last part may be a link out of the checkout, as a Python environment's often is.
		name, ok := paths.Within(c.tree.top, path.Join(realPath(filepath.Dir(file)), filepath.Base(file)))
		if !ok {
			name, ok = paths.Within(c.tree.top, realPath(file))
		}
		if ok && (exists(path.Join(c.tree.copy, name)) || !exists(file)) {
			files[i] = filepath.Join(c.tree.copy, name)
		}
	}
	return strings.Join(files, string(filepath.ListSeparator))
}
