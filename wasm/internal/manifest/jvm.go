package manifest

import (
	"cmp"
	"strings"
)

func readPOM(m *Manifest, doc *Node) {
	m.Name, m.Description = doc.Text("artifactId"), doc.Text("description")
	add := func(artifact *Node, dev bool) {
		if id := artifact.Get("artifactId"); id != nil {
			m.Dependencies = append(m.Dependencies, Dependency{
				Name: artifact.Text("groupId") + ":" + id.Value, Line: id.Line, Dev: dev,
				Version: withProperties(artifact.Text("version"), doc.Get("properties")),
			})
		}
	}
	add(doc.Get("parent"), false)
	for _, dependency := range doc.Get("dependencies").All() {
		add(dependency, dependency.Text("scope") == "test")
	}
	for _, managed := range doc.Get("dependencyManagement", "dependencies").All() {
		add(managed, managed.Text("scope") != "import")
	}
	for _, plugin := range doc.Get("build", "plugins").All() {
		add(plugin, false)
	}
	for _, modules := range doc.descendants("modules") {
		m.Members = append(m.Members, modules.Strings()...)
	}
}

// withProperties replaces each ${name} that the file itself defines.
func withProperties(text string, properties *Node) string {
	const depth = 4 // a property may name another, or itself
	for range depth {
		before, rest, _ := strings.Cut(text, "${")
		name, after, _ := strings.Cut(rest, "}")
		value := properties.Text(name)
		if name == "" || value == "" {
			break
		}
		text = before + value + after
	}
	return text
}

func readGradle(m *Manifest, text string) {
	list := tokenize(text, "//")
	m.Name = list.option("rootProject.name")
	for i := range list {
		switch word := list.word(i); {
		case word == "include":
			for _, project := range list.statement(i) {
				if project.quoted && strings.Contains(m.Path, "settings.") {
					m.Members = append(m.Members, strings.ReplaceAll(strings.TrimPrefix(project.text, ":"), ":", "/"))
				}
			}
		case word == "from" && list.word(i-1) == "apply" && list.literal(i) != "":
			m.Includes = append(m.Includes, Include{list.literal(i), "gradle"})
		default:
			addGradleDependency(m, list, i)
		}
	}
}

func addGradleDependency(m *Manifest, list tokens, i int) {
	name := gradleName(list, i)
	if name == "" {
		return
	}
	configuration := list.word(i - 1)
	if configuration == "(" {
		configuration = list.word(i - 2)
	}
	dev := configuration == "classpath" || strings.Contains(strings.ToLower(configuration), "test")
	// "apply false" only fixes a plugin's version for the subprojects.
	if declaration := list.restOfLine(i); !declaration.has("apply") || !declaration.has("false") {
		m.Dependencies = append(m.Dependencies, Dependency{
			Name: name, Version: gradleVersion(list, i), Line: list[i].line, Dev: dev,
		})
	}
}

// gradleVersion returns the version in "group:name:version", or the one that follows a plugin.
func gradleVersion(list tokens, i int) string {
	if list[i].quoted {
		_, version := splitCoordinates(list[i].text)
		return version
	}
	return list.restOfLine(i).option("version")
}

func splitCoordinates(coordinates string) (name, version string) {
	parts := strings.SplitN(coordinates, ":", 3)
	if len(parts) < 3 {
		return coordinates, ""
	}
	return parts[0] + ":" + parts[1], parts[2]
}

// gradleName returns the plugin or library that a token names, or "".
func gradleName(list tokens, i int) string {
	switch t, word := list[i], list.word(i); {
	case word == "id" || word == "plugin":
		return list.literal(i)
	case word == "kotlin" && list.literal(i) != "":
		return "org.jetbrains.kotlin." + list.literal(i)
	case strings.HasPrefix(word, "libs."):
		return word
	case t.quoted && !strings.ContainsAny(t.text, " /"):
		if parts := strings.Split(t.text, ":"); len(parts) > 1 && strings.Contains(parts[0], ".") {
			return parts[0] + ":" + parts[1]
		}
	}
	return ""
}

func readGradleCatalog(m *Manifest, doc *Node) {
	m.Aliases = map[string]string{}
	accessor := strings.NewReplacer("-", ".", "_", ".")
	add := func(prefix string, entry *Node, name, version string) {
		declared := entry.Get("version")
		if ref := declared.Text("ref"); ref != "" {
			declared = doc.Get("versions", ref)
		}
		m.Aliases[prefix+accessor.Replace(entry.Key)] = name
		version = cmp.Or(version, strings.Join(declared.Strings(), ", "))
		m.Catalog = append(m.Catalog, Dependency{Name: name, Version: version, Line: entry.Line})
	}
	for _, library := range doc.Get("libraries").All() {
		coordinates := cmp.Or(library.Value, library.Text("module"), library.Text("group")+":"+library.Text("name"))
		name, version := splitCoordinates(coordinates)
		add("libs.", library, name, version)
	}
	for _, plugin := range doc.Get("plugins").All() {
		id, version, _ := strings.Cut(cmp.Or(plugin.Value, plugin.Text("id")), ":")
		add("libs.plugins.", plugin, id, version)
	}
}

// readSbt finds "group" %% "artifact".
func readSbt(m *Manifest, text string) {
	list := tokenize(text, "//")
	for i, t := range list {
		// With a plain "=", it is an argument, such as a developer's name.
		if m.Name == "" && list.word(i) == "name" && list.word(i+1) != "=" {
			m.Name = list[i:min(i+4, len(list))].option("name")
		}
		artifact := i + 1
		for list.word(artifact) == "%" {
			artifact++
		}
		if t.quoted && artifact > i+1 && artifact < len(list) && list[artifact].quoted && list.word(i-1) != "%" {
			line, version := list.restOfLine(i), ""
			if list.word(artifact+1) == "%" && artifact+2 < len(list) {
				version = list[artifact+2].text
			}
			m.Dependencies = append(m.Dependencies, Dependency{
				Name:    t.text + ":" + list[artifact].text,
				Version: version,
				Line:    t.line,
				Dev:     line.has("Test") || line.has("test"),
			})
		}
	}
	m.Includes = []Include{{"project/plugins.sbt", "sbt"}, {"project/Dependencies.scala", "sbt"}}
}
