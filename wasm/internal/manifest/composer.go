package manifest

import "path"

func readComposer(m *Manifest, doc *Node) {
	m.Name, m.Description = doc.Text("name"), doc.Text("description")
	for _, table := range []string{"require", "require-dev"} {
		for _, entry := range doc.Get(table).All() {
			m.Dependencies = append(m.Dependencies, Dependency{
				Name: entry.Key, Version: entry.Value, Line: entry.Line, Dev: table == "require-dev",
			})
		}
	}
	for _, file := range doc.Get("bin").Strings() {
		m.Executables = append(m.Executables, path.Base(file))
	}
	m.addScripts("scripts")
}
