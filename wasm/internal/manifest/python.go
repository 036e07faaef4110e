package manifest

import (
	"cmp"
	"strings"
)

func readPyproject(m *Manifest, doc *Node) {
	poetry := doc.Find("tool.poetry")
	for _, table := range []*Node{poetry, doc.Get("project")} {
		if name := table.Text("name"); name != "" {
			m.Name, m.Description = name, table.Text("description")
		}
		m.Executables = append(m.Executables, table.Get("scripts").Keys()...)
	}
	m.addRequirements(doc.Find("project.dependencies"), Dependency{})
	m.addPythonTable(poetry.Get("dependencies"), false)
	m.addPythonTable(poetry.Get("dev-dependencies"), true)
	for _, group := range poetry.Get("group").All() {
		m.addPythonTable(group.Get("dependencies"), true)
	}
	m.addRequirements(doc.Find("tool.uv.dev-dependencies"), Dependency{Dev: true})
	m.addRequirements(doc.Find("dependency-groups.dev"), Dependency{Dev: true})
	for _, table := range []string{"dependency-groups", "project.optional-dependencies", "tool.pdm.dev-dependencies"} {
		for _, group := range doc.Find(table).All() {
			if table != "dependency-groups" || group.Key != "dev" {
				m.addRequirements(group, Dependency{Dev: true, Group: group.Key, Table: table})
			}
		}
	}
	m.addRequirements(doc.Find("tool.hatch.envs.default.dependencies"), Dependency{Dev: true})
	for _, source := range doc.Find("tool.uv.sources").All() {
		if folder := source.Text("path"); folder != "" {
			m.locate(requirementName(source.Key), folder, source.Line)
		}
	}
	for _, key := range []string{
		"tool.setuptools.dynamic.dependencies.file", "tool.hatch.metadata.hooks.requirements_txt.files",
	} {
		for _, file := range doc.Find(key).Strings() {
			m.Includes = append(m.Includes, Include{file, "requirements"})
		}
	}
	m.addPixi(doc.Find("tool.pixi"))
	m.Members = doc.Find("tool.uv.workspace.members").Strings()
	for _, table := range []string{
		"tool.pdm.scripts", "tool.hatch.envs.default.scripts", "tool.poe.tasks", "tool.taskipy.tasks",
	} {
		m.addScripts(table, "cmd", "shell", "composite", "sequence")
	}
}

func readPipfile(m *Manifest, doc *Node) {
	m.addPythonTable(doc.Get("packages"), false)
	m.addPythonTable(doc.Get("dev-packages"), true)
	m.addScripts("scripts")
}

func readSetupCfg(m *Manifest, doc *Node) {
	m.Name, m.Description = doc.Text("metadata", "name"), doc.Text("metadata", "description")
	if file, elsewhere := strings.CutPrefix(doc.Text("options", "install_requires"), "file:"); elsewhere {
		m.Includes = append(m.Includes, Include{strings.TrimSpace(file), "requirements"})
	}
	m.addRequirements(doc.Get("options", "install_requires"), Dependency{})
	for _, extra := range doc.Get("options.extras_require").All() {
		m.addRequirements(extra, Dependency{Dev: true})
	}
}

func readRequirements(m *Manifest, text string) {
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimPrefix(strings.TrimSpace(line), "-e ")
		if folder := localFolder(line); folder != "" {
			m.locate(folder, folder, i+1)
			continue
		}
		m.addRequirementLine(line, i+1)
	}
}

// addRequirementLine reads a requirement, or pip's option that names a file of them.
func (m *Manifest) addRequirementLine(line string, number int) {
	for _, option := range []string{"--requirement=", "--requirement ", "-r"} {
		if rest, includes := strings.CutPrefix(line, option); includes && strings.TrimSpace(rest) != "" {
			m.Includes = append(m.Includes, Include{strings.Trim(strings.Fields(rest)[0], `"'`), "requirements"})
			return
		}
	}
	m.addRequirement(line, Dependency{Line: number})
}

func readSetupPy(m *Manifest, text string) {
	list := tokenize(text, "#")
	for i := range list {
		word := strings.ToLower(list.word(i))
		if (word == "setup" || word == "setuptools.setup") && list.word(i+1) == "(" {
			m.Name, m.Description = list[i:].option("name"), list[i:].option("description")
		}
		name := list[i].text
		if list[i].quoted && strings.Contains(name, "req") && strings.HasSuffix(name, ".txt") &&
			!strings.Contains(name, "dev") && !strings.Contains(name, "test") {
			m.Includes = append(m.Includes, Include{name, "requirements"})
		}
		if !strings.Contains(word, "require") || list.word(i+1) != "=" {
			continue
		}
		runtime := word == "install_requires" || word == "requires" || word == "requirements" || word == "required"
		for _, t := range list.group(i + 2) {
			if t.quoted {
				m.addRequirement(t.text, Dependency{Line: t.line, Dev: !runtime})
			}
		}
	}
}

func (m *Manifest) addRequirements(list *Node, like Dependency) {
	for _, item := range list.All() {
		like.Line = item.Line
		m.addRequirement(item.Value, like)
	}
}

func (m *Manifest) addRequirement(specifier string, dependency Dependency) {
	if _, address, direct := strings.Cut(specifier, "@"); direct {
		dependency.Path = localFolder(address)
	}
	if dependency.Name = requirementName(strings.TrimPrefix(specifier, "-e ")); dependency.Name != "" {
		dependency.Version = cmp.Or(dependency.Version, requirementVersion(strings.TrimPrefix(specifier, "-e ")))
		m.Dependencies = append(m.Dependencies, dependency)
	} else if folder := localFolder(strings.TrimPrefix(specifier, "-e ")); folder != "" {
		m.locate(folder, folder, dependency.Line)
	}
}

// localFolder returns the relative path in a requirement's address, as pip, PDM and Hatch spell it, or "".
func localFolder(address string) string {
	address = strings.TrimLeft(address, " \t")
	for _, root := range []string{"file:///${PROJECT_ROOT}/", "{root:uri}/"} {
		if rest, ok := strings.CutPrefix(address, root); ok {
			address = "./" + rest
		}
	}
	address = strings.TrimPrefix(strings.TrimPrefix(address, "file:"), "//")
	if !strings.HasPrefix(address, "./") && !strings.HasPrefix(address, "../") {
		return ""
	}
	return address[:strings.IndexAny(address+" ", " \t;#[")]
}

func (m *Manifest) addPythonTable(table *Node, dev bool) {
	for _, entry := range table.All() {
		if entry.Key != "python" {
			m.addRequirement(entry.Key, Dependency{
				Line: entry.Line, Dev: dev || entry.Text("optional") == "true", Path: entry.Text("path"),
				Version: constraint(entry),
			})
		}
	}
}

// requirementVersion returns what follows the name and the extras in a PEP 508 specifier, less markers and pip's options.
func requirementVersion(specifier string) string {
	rest := strings.TrimSpace(specifier[len(requirementName(specifier)):])
	if strings.HasPrefix(rest, "[") {
		_, rest, _ = strings.Cut(rest, "]")
	}
	for _, end := range []string{";", " #", "\t#", " --", "\\"} {
		rest, _, _ = strings.Cut(rest, end)
	}
	if strings.HasPrefix(rest, "#") {
		return ""
	}
	return strings.Trim(rest, "@() \t")
}

// requirementName returns the normalised name that a PEP 508 specifier starts with.
func requirementName(specifier string) string {
	end := 0
	for end < len(specifier) && isWordByte(specifier[end]) {
		end++
	}
	if end == 0 || specifier[0] == '-' || specifier[0] == '.' || strings.IndexAny(specifier[end:], "+:/") == 0 {
		return ""
	}
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(specifier[:end]), "_", "-"), ".", "-")
}
