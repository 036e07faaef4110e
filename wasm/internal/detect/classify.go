package detect

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
)

// Classify gives a file's language, or "", and says whether it is a test file, by its path alone.
func Classify(tables *abi.Detect, file string) (language string, test bool) {
	name := path.Base(file)
	for _, candidate := range rows(tables.Languages) {
		if slices.Contains(candidate.def.Extensions, strings.ToLower(path.Ext(name))) {
			language, test = candidate.name, glob.Any(candidate.def.Tests, name)
			break
		}
	}
	for _, rule := range rows(tables.Folders) {
		if rule.def.Role != abi.FolderTest || rule.def.Beside != "" {
			continue
		}
		for folder := range strings.SplitSeq(strings.ToLower(path.Dir(file)), "/") {
			test = test || glob.Any(rule.def.Names, folder)
		}
	}
	return language, test
}

// ManifestFormat returns the format of a manifest that has a reader, going by its path, or "".
func ManifestFormat(tables *abi.Detect, file string) string {
	for _, ecosystem := range rows(tables.Ecosystems) {
		for _, rule := range rows(ecosystem.def.Manifests) {
			if rule.def.Format != "opaque" && glob.Match("**/"+rule.name, file) {
				return rule.def.Format
			}
		}
	}
	return ""
}
