package manifest

import (
	"cmp"
	"path"
	"strings"
)

func readMSBuild(m *Manifest, doc *Node) {
	m.Name, m.Description = stem(m.Path), doc.Text("PropertyGroup", "Description")
	if sdk, version, _ := strings.Cut(doc.Text("@Sdk"), "/"); sdk != "" {
		m.Dependencies = append(m.Dependencies, Dependency{Name: sdk, Version: version, Line: doc.Line})
	}
	for _, group := range doc.descendants("ItemGroup") {
		for _, item := range group.All() {
			switch include := forwardSlashes(item.Text("@Include")); {
			case include == "":
			case item.Key == "PackageReference" || item.Key == "FrameworkReference" || item.Key == "Reference":
				include, _, _ = strings.Cut(include, ",")
				version := cmp.Or(item.Text("@VersionOverride"), item.Text("@Version"), item.Text("Version"))
				m.Dependencies = append(m.Dependencies, Dependency{Name: include, Version: version, Line: item.Line})
			case item.Key == "ProjectReference":
				m.Dependencies = append(m.Dependencies, Dependency{Name: stem(include), Line: item.Line, Path: path.Dir(include)})
			}
		}
	}
	if strings.HasSuffix(doc.Text("PropertyGroup", "OutputType"), "Exe") {
		m.Executables = []string{m.Name}
	}
}

func readSolution(m *Manifest, text string) {
	m.Name = stem(m.Path)
	for line := range strings.SplitSeq(text, "\n") {
		// Project("{TYPE}") = "Name", "Folder\Name.csproj", "{ID}"
		fields := strings.Split(line, `"`)
		if len(fields) > 5 && fields[0] == "Project(" && strings.HasSuffix(fields[5], "proj") {
			m.Members = append(m.Members, path.Dir(forwardSlashes(fields[5])))
		}
	}
}

func readSolutionXML(m *Manifest, doc *Node) {
	m.Name = stem(m.Path)
	for _, project := range doc.descendants("Project") {
		m.Members = append(m.Members, path.Dir(forwardSlashes(project.Text("@Path"))))
	}
}

func forwardSlashes(file string) string { return strings.ReplaceAll(file, `\`, "/") }

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
