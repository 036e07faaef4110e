package manifest

import (
	"cmp"
	"path"
)

func readMix(m *Manifest, text string) {
	list := tokenize(text, "#")
	m.Description = list.option("description")
	if apps := list.option("apps_path"); apps != "" {
		m.Members = []string{path.Join(apps, "*")}
	}
	for i, t := range list {
		switch {
		case list.word(i) == "app" && list.word(i+1) == ":" && list.word(i+2) == ":" && m.Name == "":
			m.Name = list.word(i + 3)
		case list.word(i) == "{" && list.word(i+1) == ":" && list.word(i+3) == ",":
			// {:name, "~> 1.0", only: :test}
			tuple := list.group(i)
			dev := tuple.has("only") && !tuple.has("prod") || tuple.has("optional")
			m.Dependencies = append(m.Dependencies, Dependency{
				Name: list.word(i + 2), Line: t.line, Dev: dev, Path: tuple.option("path"),
				Version: cmp.Or(list.literal(i+3), tuple.option("ref"), tuple.option("tag"), tuple.option("branch")),
			})
		}
	}
}
