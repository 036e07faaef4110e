package matcher

import (
	"path"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/manifest"
)

// inText narrows a file to the lines that have the sign's key or text.
func (f *Finder) inText(sign *abi.Sign, place Place) []Place {
	if sign.Key != "" {
		if place.Node = f.Document(place.Path).Find(sign.Key); place.Node == nil || place.Node.Value == "false" {
			return nil
		}
		place.Line = place.Node.Line
	}
	if len(sign.Contains) == 0 {
		return []Place{place}
	}
	var places []Place
	text := f.Text(place.Path)
	for _, wanted := range sign.Contains {
		wanted, captures := strings.CutSuffix(wanted, "NAME")
		if !strings.Contains(text, wanted) {
			continue
		}
		for i, line := range strings.Split(text, "\n") {
			before, after, found := strings.Cut(line, wanted)
			before = strings.TrimSpace(before)
			if !found || strings.HasPrefix(before, "#") || strings.HasPrefix(before, "//") || strings.HasPrefix(before, "<!--") {
				continue
			}
			if words := strings.Fields(after); captures && len(words) > 0 {
				place.Name = strings.Trim(words[0], `"',`)
			}
			place.Line = i + 1
			places = append(places, place)
		}
	}
	return places
}

// secrets are never read, whatever a rule says.
var secrets = []string{".env", ".env.*", "*.env", ".envrc", "*.pem", "*.key", "id_*", ".npmrc", ".netrc", ".pypirc"}

// Text returns a file's text, or "" for one that may hold a secret or cannot be read.
func (f *Finder) Text(file string) string {
	text, known := f.texts[file]
	if !known && !glob.AnyPath(secrets, strings.ToLower(file)) {
		text, _ = f.tree.Read(file) // the tree lists what it cannot read
		f.texts[file] = text
	}
	return text
}

// Document parses a file of settings. It returns nil for one that is code, or broken.
func (f *Finder) Document(file string) *manifest.Node {
	if parsed := f.manifests[file]; parsed != nil {
		return parsed
	}
	text, parse := f.Text(file), manifest.ParseYAML
	switch extension := path.Ext(file); {
	case extension == ".toml":
		parse = manifest.ParseTOML
	case extension == ".ini", extension == ".cfg", extension == ".editorconfig", extension == ".flake8":
		parsed, _ := manifest.Parse("ini", file, text)
		return parsed.Document
	case strings.HasPrefix(extension, ".json"), strings.HasPrefix(text, "{"):
		parse = manifest.ParseJSON
	case strings.HasPrefix(text, "<"):
		parse = manifest.ParseXML
	case strings.HasSuffix(extension, "js"), strings.HasSuffix(extension, "ts"):
		return nil
	}
	if document, err := parse(text); err == nil {
		return document
	}
	return nil
}
