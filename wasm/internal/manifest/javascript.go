package manifest

import (
	"path"
	"strings"
)

func readPackageJSON(m *Manifest, doc *Node) {
	m.Name, m.Description = doc.Text("name"), doc.Text("description")
	for _, table := range []string{"dependencies", "peerDependencies", "optionalDependencies", "devDependencies"} {
		for _, entry := range doc.Get(table).All() {
			optionalPeer := table == "peerDependencies" && doc.Text("peerDependenciesMeta", entry.Key, "optional") == "true"
			dev := table == "devDependencies" || optionalPeer
			dependency := Dependency{Name: entry.Key, Version: entry.Value, Line: entry.Line, Dev: dev}
			protocol, folder, _ := strings.Cut(entry.Value, ":")
			if protocol == "file" || protocol == "link" || protocol == "portal" {
				dependency.Path = folder
			} else if folder = strings.TrimPrefix(entry.Value, "workspace:"); strings.HasPrefix(folder, "../") {
				dependency.Path = folder
			}
			m.Dependencies = append(m.Dependencies, dependency)
		}
	}
	m.Members = append(doc.Get("workspaces").Strings(), doc.Get("workspaces", "packages").Strings()...)
	m.addScripts("scripts")
	m.Executables = doc.Get("bin").Keys()
	if doc.Text("bin") != "" {
		m.Executables = []string{path.Base(m.Name)}
	}
}

func readPackageList(m *Manifest, doc *Node) { m.Members = doc.Get("packages").Strings() }

func readDeno(m *Manifest, doc *Node) {
	m.Name = doc.Text("name")
	for _, entry := range doc.Get("imports").All() {
		dependency := Dependency{Name: entry.Key, Version: entry.Value, Line: entry.Line}
		if registry, name, _ := strings.Cut(entry.Value, ":"); (registry == "jsr" || registry == "npm") && name != "" {
			unversioned, version, _ := strings.Cut(name[1:], "@")
			dependency.Name, dependency.Version = name[:1]+unversioned, version
		} else if strings.HasPrefix(entry.Value, ".") {
			dependency.Path = entry.Value
		}
		m.Dependencies = append(m.Dependencies, dependency)
	}
	m.Members = append(doc.Get("workspace").Strings(), doc.Get("workspace", "members").Strings()...)
	m.addScripts("tasks", "command")
}

func readNxProject(m *Manifest, doc *Node) { m.Name = doc.Text("name") }
