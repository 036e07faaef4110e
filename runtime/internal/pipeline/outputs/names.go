package outputs

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

// These tables are Go and not CUE, since it is the policy that they hold back.
var (
	documentTypes = strings.Fields(".md .markdown .txt .rst .adoc .html .svg .dot .gv .mmd .puml .json .jsonl .yaml .yml .toml .xml .graphml .csv .tsv .log")

	loadedByName = lazy.MustCompile(`^(?:` + strings.Join([]string{
		// Agents' instructions. Those in capitals alone are also common names of modules, whose pages are in lower case.
		`(?i:(claude|agents|gemini)(\.local|\.override)?\.md|.*\.(instructions|prompt|agent|chatmode)\.md)`,
		`(AGENT|SKILL|QWEN|CRUSH|WARP)\.(?i:md)`,
		// pytest runs test*.txt as doctests.
		`(?i:(cmakelists|cmakecache|conanfile|test.*|.*requirements.*|constraints)\.txt)`,
		`(?i:(` + settingsNames + `|.*\.(config|conf|tf|tfvars))\.(json|ya?ml))`,
		`(?i:(cargo|pyproject|pixi|uv|poetry|pdm|hatch|pylock.*|ruff|tox|pytest|mise.*|rust-toolchain|rustfmt|clippy|bunfig|config|project|.*\.versions)\.toml)`,
		`(?i:(pom|build|ivy|settings|extensions|phpunit|testng)\.xml)`,
	}, "|") + `)$`)

	// hidden does not match "..md", the page of a package whose path is ".".
	hidden = lazy.MustCompile(`(?i)/(\.[^./]|node_modules/)`)
)

// settingsNames are the JSON and YAML files that package managers, task runners and agents look for.
const settingsNames = `package|package-lock|npm-shrinkwrap|pnpm-.*|[jt]sconfig.*|deno|jsr|bower|project|workspace|nx|turbo|lerna|rush|moon|angular|biome|` +
	`composer|pubspec.*|analysis_options|dart_test|global|vcpkg.*|cmake(user)?presets|compile_commands|pyrightconfig|environment|buf(\..*)?|` +
	`(docker-)?compose(\..*)?|devcontainer|taskfile(\..*)?|lefthook.*|action|chart|kustomization|mkdocs|renovate|` +
	`settings(\.local)?|mcp|hooks|plugin|opencode|crush|gemini-extension`

// CheckName says why a step may not write a file of this name, in a place where it may write.
// A step writes documents and data, never what a toolchain or an agent would load unasked.
func CheckName(name string) error {
	switch {
	case !slices.Contains(documentTypes, strings.ToLower(path.Ext(name))):
		return fmt.Errorf("steps write documents and data; end the name in one of %s", strings.Join(documentTypes, " "))
	case hidden.MatchString(name):
		return errors.New("tools load what is hidden or lies in node_modules; choose a plain name")
	case loadedByName.MatchString(path.Base(name)):
		return errors.New("a toolchain or an agent loads a file of that name; choose another")
	}
	return nil
}
