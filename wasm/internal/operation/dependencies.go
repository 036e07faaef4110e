package operation

import (
	"cmp"
	"slices"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/internal/walk"
)

// dependenciesOf returns a manifest's format and what it depends on. The list is nil if that is not known.
func dependenciesOf(tree *walk.Tree, tables *abi.Detect, name string) (format string, list []abi.Dependency) {
	if format = detect.ManifestFormat(tables, name); format == "" {
		return "", nil
	}
	text, refusal := tree.ReadUnlisted(name)
	if refusal != "" {
		return format, nil
	}
	parsed, err := manifest.Parse(format, name, text)
	if err != nil {
		return format, nil
	}
	list = []abi.Dependency{}
	for _, dependency := range slices.Concat(parsed.Dependencies, parsed.Catalog) {
		list = append(list, abi.Dependency{Name: dependency.Name, Version: dependency.Version})
	}
	// What an included file holds is not read here, so the file stands for it.
	for _, include := range parsed.Includes {
		if include.Format == "requirements" && detect.ManifestFormat(tables, include.Path) == "" {
			list = append(list, abi.Dependency{Name: "file:" + include.Path})
		}
	}
	slices.SortFunc(list, func(a, b abi.Dependency) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Version, b.Version))
	})
	return format, slices.Compact(list)
}
