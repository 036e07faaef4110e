// Package manifest reads the files that describe a package: one reader for each format.
package manifest

import (
	"cmp"
	"fmt"
	"strings"
)

// Manifest is what one file says about a package.
type Manifest struct {
	// Exports are the variables that a task runner sets for every target: "NAME=value", "NAME" if
	// the value is not known, or "*" if the names are not.
	Exports []string

	Path string
	// Format is empty for a file that no reader knows.
	Format      string
	Name        string
	Description string
	// Dependencies include build plugins and parents, where a format has them.
	Dependencies []Dependency
	// Members are a workspace's folders or folder patterns, from the manifest's own folder.
	// One that starts with "!" is an exception.
	Members     []string
	Scripts     []Script
	Executables []string
	// Includes are the files in which further dependencies are declared.
	Includes []Include
	// Environment is the name of the environment that the file describes.
	Environment string
	// Switches are the build options that are off unless asked for.
	Switches []string
	// Aliases gives the dependency behind each name that a Gradle version catalog defines.
	Aliases map[string]string
	// Catalog is what a Gradle version catalog offers. A package depends only on the entries that it names.
	Catalog []Dependency
	// Document is the whole file, for formats that have keys; otherwise nil.
	Document *Node
}

// Include is a file, from the manifest's own folder, and its format.
type Include struct{ Path, Format string }

// Dependency is a package that another one needs.
type Dependency struct {
	Name string
	// Version is the constraint as written, or the git reference or address that stands in for one.
	Version string
	Line    int
	// Dev is set for what a user of the package can do without.
	Dev bool
	// Path is the folder of a local dependency, from the manifest's own folder.
	Path string
	// Group is the named set that it belongs to, and Table the dotted key that holds such sets.
	Group, Table string
}

// Script is a named shell command: a manifest's script, or a task runner's target.
type Script struct {
	Name string
	Body string
	Line int
	// Table is the dotted key that holds the script.
	Table string
	// Environment is the one that must be named to run it, if any.
	Environment string
	// Needs names the targets that run first.
	Needs []string
	// Exports are the variables that are set for this target alone.
	Exports []string
}

// SyntaxError says where a manifest is broken.
type SyntaxError struct {
	Line    int
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// A format is read from its document, if it has one, or else from its text.
type format struct {
	document func(text string) (*Node, error)
	read     func(m *Manifest, text string) error
}

func structured(document func(string) (*Node, error), read func(*Manifest, *Node)) format {
	return format{document, func(m *Manifest, _ string) error { read(m, m.Document); return nil }}
}

func textual(read func(*Manifest, string)) format {
	return format{read: func(m *Manifest, text string) error { read(m, text); return nil }}
}

var formats = map[string]format{
	"package.json":   structured(ParseJSON, readPackageJSON),
	"pnpm-workspace": structured(ParseYAML, readPackageList),
	"lerna":          structured(ParseJSON, readPackageList),
	"deno":           structured(ParseJSON, readDeno),
	"composer":       structured(ParseJSON, readComposer),
	"pyproject":      structured(ParseTOML, readPyproject),
	"pipfile":        structured(ParseTOML, readPipfile),
	"ini":            structured(parseINI, readSetupCfg),
	"cargo":          structured(ParseTOML, readCargo),
	"pom":            structured(ParseXML, readPOM),
	"gradle-catalog": structured(ParseTOML, readGradleCatalog),
	"msbuild":        structured(ParseXML, readMSBuild),
	"slnx":           structured(ParseXML, readSolutionXML),
	"pubspec":        structured(ParseYAML, readPubspec),
	"taskfile":       structured(ParseYAML, readTaskfile),
	"nx":             structured(ParseJSON, readNxProject),
	"pixi":           structured(ParseTOML, readPixi),
	"conda":          structured(ParseYAML, readConda),
	"pbxproj":        textual(readXcodeProject),
	"sbt":            textual(readSbt),
	"go.mod":         {read: readGoMod},
	"go.work":        {read: readGoWork},
	"requirements":   textual(readRequirements),
	"setup.py":       textual(readSetupPy),
	"gradle":         textual(readGradle),
	"sln":            textual(readSolution),
	"gemfile":        textual(readGemfile),
	"swiftpm":        textual(readSwiftPackage),
	"mix":            textual(readMix),
	"cmake":          textual(readCMake),
	"meson-options":  textual(readMesonOptions),
	"make":           textual(readMakefile),
	"just":           textual(readJustfile),
}

// Parse reads a manifest of the named format; a format with no reader says nothing.
// The manifest is never nil, and an error is a [*SyntaxError].
func Parse(formatName, path, text string) (*Manifest, error) {
	m := &Manifest{Path: path}
	f, known := formats[formatName]
	if !known {
		return m, nil
	}
	m.Format = formatName
	if f.document != nil {
		var err error
		if m.Document, err = f.document(text); err != nil {
			return m, err
		}
	}
	return m, f.read(m, text)
}

// HasPaths reports whether the manifest's reader finds local dependencies.
func (m *Manifest) HasPaths() bool {
	switch m.Format {
	case "", "composer", "pom", "gradle", "gradle-catalog", "cmake", "meson-options",
		"make", "just", "taskfile", "sbt", "pbxproj", "conda", "pixi":
		return false
	}
	return true
}

// PublishedName is the name by which others depend on the package, or "" if they cannot.
func (m *Manifest) PublishedName() string {
	switch {
	case m.Format == "pyproject" || m.Format == "setup.py" || m.Format == "ini":
		return requirementName(m.Name)
	case m.Format == "sln" || m.Format == "slnx" || m.Format == "package.json" && m.Document.Text("private") == "true":
		return ""
	}
	return m.Name
}

// addScripts adds the entries of the table at a dotted key. An entry is a command, a list of
// commands, or a table that holds either under one of the body keys.
func (m *Manifest) addScripts(table string, bodyKeys ...string) {
	for _, entry := range m.Document.Find(table).All() {
		lines := entry.Strings()
		if len(entry.Children) > 0 && entry.Children[0].Key != "" {
			lines = nil
			for _, key := range bodyKeys {
				lines = append(lines, entry.Get(key).Strings()...)
			}
		}
		m.Scripts = append(m.Scripts, Script{Name: entry.Key, Body: strings.Join(lines, "\n"), Line: entry.Line, Table: table})
	}
}

// constraint returns the version in a dependency's entry, which is a string or a table.
func constraint(entry *Node) string {
	for _, source := range []*Node{entry, entry.Get("git")} {
		for _, key := range []string{"version", "rev", "ref", "tag", "branch", "url"} {
			if value := source.Text(key); value != "" {
				return value
			}
		}
	}
	return cmp.Or(entry.Value, entry.Text("git"))
}

// locate records that a dependency is found in a local folder, and on which line that is said.
func (m *Manifest) locate(name, folder string, line int) {
	for i := range m.Dependencies {
		if dependency := &m.Dependencies[i]; dependency.Name == name {
			dependency.Path, dependency.Line = folder, line
			return
		}
	}
	m.Dependencies = append(m.Dependencies, Dependency{Name: name, Line: line, Path: folder, Dev: true})
}
