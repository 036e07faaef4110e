package javascript

import (
	"cmp"
	"path"
	"strings"

	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/internal/resolve"
)

// tsconfig is a configuration merged with those that it extends. Its folders start from the root.
type tsconfig struct {
	baseURL, outDir, rootDir string
	paths                    *manifest.Node
	// pathsFolder holds the file that gave the paths.
	pathsFolder string
}

func (s *resolver) config(file string, hops int) *tsconfig {
	if known := s.configs[file]; known != nil {
		return known
	}
	c, folder, document := &tsconfig{}, path.Dir(file), s.Document(file)
	if s.configs[file] = c; hops > resolve.MaxHops {
		return c
	}
	for _, name := range document.Get("extends").Strings() {
		c.override(s.config(s.extended(folder, name), hops+1))
	}
	option := func(key string) string {
		if value := document.Text("compilerOptions", key); value != "" {
			return path.Join(folder, value)
		}
		return ""
	}
	c.override(&tsconfig{
		option("baseUrl"), option("outDir"), option("rootDir"), document.Get("compilerOptions", "paths"), folder,
	})
	return c
}

func (c *tsconfig) override(with *tsconfig) {
	c.baseURL, c.outDir, c.rootDir = cmp.Or(with.baseURL, c.baseURL),
		cmp.Or(with.outDir, c.outDir), cmp.Or(with.rootDir, c.rootDir)
	if with.paths != nil {
		c.paths, c.pathsFolder = with.paths, with.pathsFolder
	}
}

// extended finds the configuration that "extends" names.
func (s *resolver) extended(folder, name string) string {
	file := path.Join(folder, name)
	if pkg, rest := splitPackage(name); s.members[pkg] != "" {
		file = path.Join(s.members[pkg], rest)
	}
	for _, candidate := range []string{file, file + ".json"} {
		if s.Tree.Has(candidate) {
			return candidate
		}
	}
	return path.Join(file, "tsconfig.json")
}

// byTypeScript applies the nearest configuration, and then the others beside it, such as tsconfig.app.json.
func (s *resolver) byTypeScript(folders []string, name string) lead {
	for _, folder := range folders {
		configs := s.configsIn(folder)
		for _, file := range configs {
			if found := s.byConfig(s.config(file, 0), name); found.own {
				return found
			}
		}
		if len(configs) > 0 && strings.Count(path.Base(configs[0]), ".") == 1 {
			break
		}
	}
	return lead{}
}

// configsIn lists a folder's configurations, the plain one first.
func (s *resolver) configsIn(folder string) []string {
	configs, known := s.configFiles[folder]
	if !known {
		for _, pattern := range []string{"tsconfig.json", "jsconfig.json", "tsconfig.app.json", "tsconfig.*.json"} {
			for _, name := range s.Tree.Names(folder) {
				if strings.HasSuffix(name, ".json") && glob.Match(pattern, name) {
					configs = append(configs, path.Join(folder, name))
				}
			}
		}
		s.configFiles[folder] = configs
	}
	return configs
}

func (s *resolver) byConfig(c *tsconfig, name string) (found lead) {
	entry, star := bestPattern(c.paths, name)
	for _, target := range entry.Strings() {
		place := path.Join(cmp.Or(c.baseURL, c.pathsFolder), strings.Replace(target, "*", star, 1))
		if files := s.fileOrFolder(place); files != nil {
			return lead{files: files, own: true}
		}
		if entry.Key != "*" && !strings.Contains(target, "node_modules") {
			found.own = true
			found.add(s.builtAt(place))
		}
	}
	if c.baseURL != "" {
		files := s.fileOrFolder(path.Join(c.baseURL, name))
		found.add(lead{files: files, own: files != nil})
	}
	return found
}
