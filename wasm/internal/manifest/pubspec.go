package manifest

func readPubspec(m *Manifest, doc *Node) {
	m.Name, m.Description = doc.Text("name"), doc.Text("description")
	for _, table := range []string{"dependencies", "dev_dependencies"} {
		for _, entry := range doc.Get(table).All() {
			m.Dependencies = append(m.Dependencies, Dependency{
				Name:    entry.Key,
				Version: constraint(entry),
				Line:    entry.Line,
				Dev:     table != "dependencies",
				Path:    entry.Text("path"),
			})
		}
	}
	m.Members = doc.Get("workspace").Strings()
	m.Executables = doc.Get("executables").Keys()
}
