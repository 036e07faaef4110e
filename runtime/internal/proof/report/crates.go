package report

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"example.com/runner/runtime/internal/base/lazy"
)

// crates finds the files of Rust tests, which cargo names only by program and module.
type crates struct {
	in Context
	// packages holds each manifest by its package's name, once nextest has named one.
	packages map[string]cargoManifest
	modules  map[[2]string]string
}

type cargoManifest struct {
	folder    string
	Package   struct{ Name string }
	Lib       cargoTarget
	Test, Bin []cargoTarget
}

type cargoTarget struct{ Name, Path string }

var (
	firstSource = lazy.MustCompile(`^.*?: ((?:\\ |\S)+)`)
	movedModule = lazy.MustCompile(`#\[path\s*=\s*"([^"]+)"\]\s*(?:#\[.*\]\s*)*(?:pub\S*\s+)?mod\s+(\w+)\s*;`)
)

func newCrates(in Context) *crates { return &crates{in: in, modules: map[[2]string]string{}} }

// locate takes a path from the root of cargo's workspace, which is the command's folder or one above it.
func (c *crates) locate(file string) string {
	file = strings.ReplaceAll(file, `\`, "/")
	for dir := path.Clean(c.in.Dir); ; dir = path.Dir(dir) {
		if c.in.exists(path.Join(dir, file)) {
			return path.Join(dir, file)
		}
		if dir == path.Dir(dir) {
			return cmp.Or(c.in.Find(file), file)
		}
	}
}

// rootOfProgram returns a crate's first file. Cargo prints it without the package's folder, which
// the list of dependencies beside the program has.
func (c *crates) rootOfProgram(program, printed string) string {
	if first := firstSource.FindStringSubmatch(c.dependencies(program)); first != nil {
		printed = strings.ReplaceAll(first[1], `\ `, " ")
	}
	return c.locate(printed)
}

func (c *crates) dependencies(program string) string {
	if !filepath.IsAbs(program) {
		return c.in.source(path.Join(c.in.Dir, filepath.ToSlash(program)+".d"))
	}
	// The target folder lies outside the command's. Without the list, the printed path has to do.
	data, _ := os.ReadFile(program + ".d")
	return string(data)
}

// rootOfBinary returns the first file of what nextest calls `package`, `package::test` or `package::bin/name`.
func (c *crates) rootOfBinary(id string) string {
	name, target, _ := strings.Cut(id, "::")
	manifest, known := c.manifests()[name]
	if !known {
		return id
	}
	declared, usual := manifest.Test, []string{"tests/" + target + ".rs", "tests/" + target + "/main.rs"}
	if binary, ok := strings.CutPrefix(target, "bin/"); ok {
		target, declared, usual = binary, manifest.Bin,
			[]string{"src/bin/" + binary + ".rs", "src/bin/" + binary + "/main.rs", "src/main.rs"}
	} else if target == "" {
		usual = []string{cmp.Or(manifest.Lib.Path, "src/lib.rs")}
	}
	for _, t := range declared {
		if t.Name == target && t.Path != "" {
			usual = []string{t.Path}
		}
	}
	for _, file := range usual {
		if c.in.exists(path.Join(manifest.folder, file)) {
			return path.Join(manifest.folder, file)
		}
	}
	return id
}

func (c *crates) manifests() map[string]cargoManifest {
	if c.packages != nil || c.in.Tree == nil {
		return c.packages
	}
	c.packages = map[string]cargoManifest{}
	// A folder or manifest that cannot be read leaves its tests without a file.
	_ = fs.WalkDir(c.in.Tree, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && file != "." &&
			(entry.Name() == "target" || entry.Name() == "node_modules" || entry.Name()[0] == '.') {
			return fs.SkipDir
		}
		manifest := cargoManifest{folder: path.Dir(file)}
		if path.Base(file) == "Cargo.toml" && toml.Unmarshal([]byte(c.in.source(file)), &manifest) == nil {
			c.packages[manifest.Package.Name] = manifest
		}
		return nil
	})
	return c.packages
}

// test names the test at a path such as cart::tests::adds, in the crate that begins with the file root.
func (c *crates) test(root, name string) Test {
	parts := strings.Split(strings.ReplaceAll(rstestCase.ReplaceAllString(name, ""), "r#", ""), "::")
	test := Test{ID: root + " " + name, Name: parts[len(parts)-1], Suites: parts[:len(parts)-1]}
	if !c.in.exists(root) {
		test.Place = strings.ReplaceAll(root, "::", "/")
		return test
	}
	test.File = root
	folder := path.Dir(root)
	for _, module := range test.Suites {
		folder = path.Join(folder, module)
		file := c.moduleFile(test.File, folder)
		// A file that #[path] names keeps its modules beside it.
		if file != "" && file != folder+".rs" {
			folder = path.Dir(file)
		}
		test.File = cmp.Or(file, test.File)
	}
	return test
}

// moduleFile returns the file of the module that the parent declares, or "" if it lies inline.
func (c *crates) moduleFile(parent, module string) string {
	key := [2]string{parent, module}
	if file, known := c.modules[key]; known {
		return file
	}
	c.modules[key] = ""
	for _, file := range []string{module + ".rs", module + "/mod.rs"} {
		if c.in.exists(file) {
			c.modules[key] = file
		}
	}
	source := c.in.source(parent)
	if strings.Contains(source, "mod "+path.Base(module)+" {") {
		c.modules[key] = ""
	}
	for _, moved := range movedModule.FindAllStringSubmatch(source, -1) {
		if moved[2] == path.Base(module) {
			c.modules[key] = path.Join(path.Dir(parent), moved[1])
		}
	}
	return c.modules[key]
}
