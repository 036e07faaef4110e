package codemap

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/runner/wasm/abi"
)

// fold joins the reports: a module that spans partitions is one module.
func (m *mapper) fold(out *abi.Map) {
	found := m.sumReports(out)
	out.Unmapped = m.unmapped(out.Reports)
	m.measure(out)

	weights := tally{}
	for _, u := range found {
		weights[u.Path] = u.weight()
		if u.Kind == abi.CodeModule {
			out.CodeModules++
		}
		words, _ := m.ownWords(u)
		m.quoted[words]++
	}
	out.Modules, out.Others = []abi.Module{}, []abi.OtherModule{}
	pages, written := m.pageNames(found), 0
	for _, name := range weights.ranked() {
		u := m.units[name]
		paged := slices.Contains(m.req.Pages, pages[name])
		small := m.onlyConfigures(u, out.Mapped) || len(u.Files) < m.rules.ModuleFiles && len(found) > m.rules.ModuleFiles
		if !paged && (small || len(out.Modules) >= m.rules.Rows) {
			out.Others = append(out.Others, abi.OtherModule{Name: u.Name, Path: u.Path, Files: len(u.Files)})
			continue
		}
		described := m.describe(u, m.components(u))
		m.detail(&described, u)
		if paged || m.deservesPage(&described) && written < m.rules.Pages {
			described.Page = pages[name]
			written++
		}
		out.Modules = append(out.Modules, described)
	}
	m.drawLinks(out)
}

// sumReports adds up the files, and returns each module once.
func (m *mapper) sumReports(out *abi.Map) []*unit {
	var found []*unit
	seen := tally{}
	for _, report := range out.Reports {
		out.Mapped += report.Files
		for _, name := range report.Modules {
			if seen[name]++; seen[name] == 1 {
				found = append(found, m.units[name])
			}
		}
	}
	return found
}

// onlyConfigures reports whether a module's files look like build configuration.
func (m *mapper) onlyConfigures(u *unit, mapped int) bool {
	isRoot := u.Path == "."
	aroundCode := (u.Package >= 0 || isRoot) && m.unitOf(u.Home) != u
	aroundPackages := isRoot && len(m.project.Scan.Packages) > 2
	if (aroundCode || aroundPackages) && len(u.importers) == 0 && len(u.imports) == 0 {
		return true
	}
	// So do a few files at the root of a large tree.
	starts := slices.ContainsFunc(u.Files, func(i int) bool { return m.files[i].Outline.Main > 0 && !m.files[i].Test && !m.files[i].Sample })
	return isRoot && u.code*20 < mapped && !starts && u.code < 2*m.rules.ModuleFiles
}

// measure counts the languages and lines of the mapped files.
func (m *mapper) measure(out *abi.Map) {
	languages, lines := tally{}, 0
	for _, u := range m.modules.Modules {
		for _, i := range u.Files {
			if file := &m.files[i]; u.Kind != abi.SampleModule {
				languages[file.Language]++
				lines += file.Lines
			}
		}
	}
	out.Languages, out.Lines = []abi.Language{}, roughly(lines)
	for _, name := range languages.ranked() {
		out.Languages = append(out.Languages, abi.Language{Name: name, Files: languages[name]})
	}
}

// deservesPage is true where a page would say more than the module's row, or where a model may add to it.
func (m *mapper) deservesPage(module *abi.Module) bool {
	if module.Kind != abi.CodeModule {
		return false
	}
	notable := 0
	for _, c := range module.Components {
		if c.Notable {
			notable++
		}
	}
	addsToRow := module.Responsibility != "" && notable > 1
	describesItself := module.Source != "" && m.codeModules < manyModules
	return m.req.Sources || describesItself || addsToRow
}

// pageNames gives each module a file name that is safe, and distinct in any letter case.
func (m *mapper) pageNames(units []*unit) map[string]string {
	const longest = 60
	names, taken := map[string]string{}, tally{}
	for _, u := range units {
		words := strings.FieldsFunc(strings.ToLower(u.Name), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
		})
		name := strings.Join(words, "-")
		name = strings.ToValidUTF8(name[:min(len(name), longest)], "")
		if name == "" || slices.Contains(reservedPages, name) {
			name += "-module"
		}
		if taken[name]++; taken[name] > 1 {
			name += "." + strconv.Itoa(taken[name])
		}
		names[u.Path] = strings.TrimPrefix(name, "-")
	}
	return names
}

// reservedPages are devices on Windows, or files that agent harnesses load as instructions.
var reservedPages = []string{"con", "prn", "aux", "nul", "com1", "lpt1", "claude", "agents", "gemini"}

// drawLinks gives all the links between the rows' code or, if they are too many to take in, none.
func (m *mapper) drawLinks(out *abi.Map) {
	rows := slices.DeleteFunc(slices.Clone(out.Modules), func(row abi.Module) bool { return row.Kind != abi.CodeModule })
	out.Dependencies = []abi.Dependencies{}
	for _, row := range rows {
		from, drawn := m.units[row.Path], abi.Dependencies{From: row.Name}
		for _, name := range from.imports.ranked() {
			if to := m.units[name]; slices.ContainsFunc(rows, func(other abi.Module) bool { return other.Path == name }) {
				drawn.To = append(drawn.To, to.Name)
				drawn.Links = append(drawn.Links, abi.ModuleLink{Module: to.Name, Names: m.through(from, to)})
			}
		}
		if len(drawn.To) > 0 {
			out.Dependencies = append(out.Dependencies, drawn)
			out.Links += len(drawn.To)
		}
	}
	if out.Links > m.rules.Edges {
		out.Dependencies = []abi.Dependencies{}
	}
}
