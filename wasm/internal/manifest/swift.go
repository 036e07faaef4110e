package manifest

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

func readSwiftPackage(m *Manifest, text string) {
	list := tokenize(text, "//")
	var products []token
	for i, t := range list {
		switch list.word(i) {
		case ".library", ".executable":
			products = append(products, token{text: list.group(i + 1).option("name"), line: t.line})
		case "Package":
			m.Name = cmp.Or(m.Name, list.group(i+1).option("name"))
		case ".package":
			call := list.group(i + 1)
			if source := cmp.Or(call.option("url"), call.option("path")); source != "" {
				name := strings.TrimSuffix(path.Base(source), ".git")
				m.Dependencies = append(m.Dependencies, Dependency{
					Name: name, Version: swiftRequirement(call, source), Line: t.line, Path: call.option("path"),
				})
			}
		case ".executableTarget":
			m.Executables = append(m.Executables, list.group(i+1).option("name"))
		}
	}
	// Xcode names the scheme that tests a package after its product, if it has only one.
	if len(products) == 1 && products[0].text == m.Name {
		m.Document = &Node{Line: 1}
		m.Document.add("scheme", products[0].line)
	}
}

// swiftRequirement returns the arguments after a package's source, without quotes or spaces, as in from:1.2.0.
func swiftRequirement(call tokens, source string) string {
	var text strings.Builder
	for _, t := range call[slices.IndexFunc(call, func(t token) bool { return t.text == source })+1:] {
		text.WriteString(t.text)
	}
	return strings.Trim(text.String(), ",")
}

// readXcodeProject takes the SDKs, the kinds of product and the packages for dependencies.
func readXcodeProject(m *Manifest, text string) {
	m.Name = stem(path.Dir(m.Path))
	number := 0
	for line := range strings.Lines(text) {
		number++
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), " = "); key {
		case "SDKROOT", "productType", "repositoryURL":
			name := strings.TrimSuffix(path.Base(strings.Trim(value, `";`)), ".git")
			m.Dependencies = append(m.Dependencies, Dependency{Name: name, Line: number})
		}
	}
}
