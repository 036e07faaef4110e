package javascript

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
	"example.com/runner/wasm/internal/walk"
)

// nuxtApp holds what Nuxt lets an application use without an import, in its default layout.
type nuxtApp struct {
	root, source string
	// client and server give the exports that each side sees. components are keyed by [tagKey].
	client, server, components resolve.Table
}

// nuxtAppOf returns the application that a file lies in, or nil.
func (s *resolver) nuxtAppOf(file string) *nuxtApp {
	folder := walk.Parent(file)
	app, known := s.apps[folder]
	if known {
		return app
	}
	if s.Tree.Has(path.Join(folder, "nuxt.config.ts")) || s.Tree.Has(path.Join(folder, "nuxt.config.js")) {
		app = s.newNuxtApp(folder)
	} else if folder != "." {
		app = s.nuxtAppOf(folder)
	}
	s.apps[folder] = app
	return app
}

func (s *resolver) newNuxtApp(root string) *nuxtApp {
	app := &nuxtApp{root: root, source: root, client: resolve.Table{}, server: resolve.Table{}, components: resolve.Table{}}
	for _, name := range []string{"app", "src"} {
		if folder := path.Join(root, name); s.Tree.HasFolder(folder+"/pages") || s.Tree.HasFolder(folder+"/components") {
			app.source = folder
		}
	}
	for i := range s.Files {
		file := &s.Files[i]
		under := func(base, name string) bool { return strings.HasPrefix(file.Path, path.Join(base, name)+"/") }
		var tables []resolve.Table
		switch {
		case file.Test:
		case under(app.source, "components"):
			app.addComponent(file.Path, i)
		case under(app.source, "composables") || under(app.source, "utils") || under(app.source, "stores"):
			tables = append(tables, app.client)
		case under(root, "server/utils"):
			tables = append(tables, app.server)
		case under(root, "shared/utils") || under(root, "shared/types"):
			tables = append(tables, app.client, app.server)
		}
		for _, table := range tables {
			s.EachSymbol(i, func(symbol *outline.Symbol, d resolve.Definition) {
				if symbol.Exported {
					table.Add(symbol.Name, d)
				}
			})
		}
	}
	return app
}

// addComponent lists a component under its file's name, and under that name after each run of the
// folders above it. Nuxt drops the folders that the name repeats, and can be told to drop all.
func (a *nuxtApp) addComponent(file string, index int) {
	name, _, _ := strings.Cut(strings.TrimPrefix(file, path.Join(a.source, "components")+"/"), ".")
	parts := strings.Split(strings.TrimSuffix(name, "/index"), "/")
	for folders := range parts {
		a.components.Add(tagKey(strings.Join(parts[:folders], "")+parts[len(parts)-1]),
			resolve.Definition{File: index, Symbol: -1})
	}
}

// tagKey is the same for FooBar and foo-bar.
func tagKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "")) }

// alias returns the path that one of Nuxt's aliases stands for. It is empty for a module that Nuxt makes up.
func (a *nuxtApp) alias(name string) (target string, isAlias bool) {
	switch head, rest, _ := strings.Cut(name, "/"); head {
	case "~", "@":
		return path.Join(a.source, rest), true
	case "~~", "@@":
		return path.Join(a.root, rest), true
	case "#shared", "#server":
		return path.Join(a.root, head[1:], rest), true
	}
	return "", strings.HasPrefix(name, "#")
}

// addAutoImports reads a file again, since no other project needs every name that a file uses.
func (s *resolver) addAutoImports(from int, app *nuxtApp) {
	file := &s.Files[from]
	text, _ := s.Tree.Read(file.Path) // an unreadable file is listed as skipped
	exports, bound := app.client, map[string]bool{}
	if strings.HasPrefix(file.Path, path.Join(app.root, "server")+"/") {
		exports = app.server
	}
	for _, imported := range file.Outline.Imports {
		for _, name := range imported.Names {
			bound[name.As] = true
		}
	}
	tokens := lex.Append(nil, syntax, file.Path, text)
	for i, token := range tokens {
		name := token.Text(text)
		if token.Kind != lex.Word || exports[name] == nil || bound[name] {
			continue
		}
		before := ""
		if i > 0 {
			before = tokens[i-1].Text(text)
		}
		if outline.Among(before, " const let var function ") || before == "," && strings.HasPrefix(text[token.End:], " = ") {
			bound[name] = true
		} else if d, ok := s.Choose(from, exports[name]); ok && before != "." && !strings.HasPrefix(text[token.End:], ":") {
			s.Refer(from, d, int(token.Line), true)
		}
	}
	if path.Ext(file.Path) == ".vue" {
		s.addTags(from, app, text, bound)
	}
}

func (s *resolver) addTags(from int, app *nuxtApp, text string, bound map[string]bool) {
	line := 1
	for piece := range strings.SplitSeq(text, "<") {
		tag := piece[:strings.IndexAny(piece+" ", " \t\n/>")]
		// A name of one word in lower case is an element of HTML.
		if !bound[tag] && (outline.IsUpper(tag) || strings.Contains(tag, "-")) {
			key := tagKey(tag)
			if d, ok := s.Choose(from, slices.Concat(app.components[key], app.components[strings.TrimPrefix(key, "lazy")])); ok {
				s.AddEdge(from, s.Files[d.File].Path, line, true)
			}
		}
		line += strings.Count(piece, "\n")
	}
}
