package manifest

import "cmp"

func readCargo(m *Manifest, doc *Node) {
	m.Name, m.Description = doc.Text("package", "name"), doc.Text("package", "description")
	for _, scope := range append([]*Node{doc}, doc.Get("target").All()...) {
		m.addCrates(scope.Get("dependencies"), false)
		m.addCrates(scope.Get("dev-dependencies"), true)
		m.addCrates(scope.Get("build-dependencies"), true)
	}
	// A workspace only offers these; the members that take one up name it again.
	m.addCrates(doc.Get("workspace", "dependencies"), true)
	for _, registry := range doc.Get("patch").All() {
		for _, entry := range registry.All() {
			if folder := entry.Text("path"); folder != "" {
				m.locate(cmp.Or(entry.Text("package"), entry.Key), folder, entry.Line)
			}
		}
	}
	m.Members = doc.Get("workspace", "members").Strings()
	for _, excluded := range doc.Get("workspace", "exclude").Strings() {
		m.Members = append(m.Members, "!"+excluded)
	}
	for _, binary := range doc.Get("bin").All() {
		m.Executables = append(m.Executables, cmp.Or(binary.Text("name"), m.Name))
	}
}

func (m *Manifest) addCrates(table *Node, dev bool) {
	for _, entry := range table.All() {
		m.Dependencies = append(m.Dependencies, Dependency{
			Name: cmp.Or(entry.Text("package"), entry.Key), Version: constraint(entry), Line: entry.Line,
			Dev: dev || entry.Text("optional") == "true", Path: entry.Text("path"),
		})
	}
}
