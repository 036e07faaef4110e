package javascript

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
)

// provided are the modules that Node.js, or a framework, offers without a package of that name.
const provided = " assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain" +
	" events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream" +
	" string_decoder timers tls trace_events tty url util v8 vm wasi worker_threads zlib" +
	" bun k6 meteor $app $env $service-worker ~icons @theme @theme-original @generated @ember "

// dependencyTables are the keys of package.json under which a package is declared.
var dependencyTables = []string{"dependencies", "devDependencies", "peerDependencies", "optionalDependencies"}

// isProvided reports whether a specifier needs no declaration, as "fs" and "virtual:routes" do.
func isProvided(name string) bool {
	head, _, _ := strings.Cut(name, "/")
	return strings.Contains(head, ":") || outline.Among(head, provided)
}

// guess returns the files and folders that a specifier may stand for, which is neither declared nor a known alias.
// open is set if there are aliases whose targets are not known.
func (s *resolver) guess(folders []string, name string, open bool) []string {
	if s.comesWithDependency(folders, name) {
		return nil
	}
	if places := s.placesNamed(stemOf(strings.TrimLeft(path.Base(name), "@~#$"))); places != nil {
		return places
	}
	if open || !canBePublished(name) {
		return []string{"."}
	}
	return nil
}

// comesWithDependency reports whether a package has the scope of a declared one, as @jest/globals has of jest.
func (s *resolver) comesWithDependency(folders []string, name string) bool {
	scope, _, _ := strings.Cut(name, "/")
	if !strings.HasPrefix(scope, "@") || scope == "@types" {
		return false
	}
	isRelated := func(declared string) bool {
		return s.members[declared] == "" && (declared == scope[1:] || strings.HasPrefix(declared, scope+"/"))
	}
	for _, folder := range folders {
		for _, table := range dependencyTables {
			if slices.ContainsFunc(s.Document(path.Join(folder, "package.json")).Get(table).Keys(), isRelated) {
				return true
			}
		}
	}
	return false
}

// canBePublished reports whether a registry would take the name of a specifier's package.
func canBePublished(name string) bool {
	pkg, _ := splitPackage(name)
	scope, rest, _ := strings.Cut(pkg, "/")
	if strings.HasPrefix(scope, "@") && (scope == "@" || rest == "") {
		return false
	}
	return pkg == strings.ToLower(pkg) && !strings.ContainsAny(pkg, "~#$")
}

// placesNamed returns the sources that have a name before their extension, and the folders of that name that hold sources.
func (s *resolver) placesNamed(name string) []string {
	if s.places == nil {
		s.places = map[string][]string{}
		seen := map[string]bool{}
		for i := range s.Files {
			file := s.Files[i].Path
			if s.Files[i].Syntax != languageName {
				continue
			}
			s.places[stemOf(file)] = append(s.places[stemOf(file)], file)
			for _, folder := range resolve.Above(file) {
				if !seen[folder] {
					seen[folder] = true
					s.places[path.Base(folder)] = append(s.places[path.Base(folder)], folder)
				}
			}
		}
	}
	return s.places[name]
}

func stemOf(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return stem
}
