package integration

import (
	"path"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/walk"
)

// maxOpened is how many compose files are read, and how many Dockerfiles: those nearest the root.
const maxOpened = 20

// kindOf says what a file is to other repositories by its name, or gives "".
func kindOf(name string) string {
	extension := path.Ext(name)
	yaml := extension == ".yaml" || extension == ".yml"
	switch {
	case extension == ".proto":
		return "proto"
	case extension == ".graphqls" || name == "schema.graphql":
		return "graphql"
	case (yaml || extension == ".json") && (strings.Contains(name, "openapi.") || strings.Contains(name, "swagger.")):
		return "openapi"
	case yaml && (strings.HasPrefix(name, "compose.") || strings.HasPrefix(name, "docker-compose")):
		return "compose"
	case name == "dockerfile" || name == "containerfile":
		return "dockerfile"
	}
	return ""
}

func (v *viewer) readFiles(tables *abi.Detect) {
	var files []string
	for _, file := range v.tree.Files {
		if kind := kindOf(strings.ToLower(path.Base(file))); kind != "" && v.tree.Has(file) && !setAside(file, tables, kind) {
			files = append(files, file)
		}
	}
	walk.SortByDepth(files)
	composed, built := 0, 0
	for _, file := range files {
		switch kind := kindOf(strings.ToLower(path.Base(file))); kind {
		case "compose":
			if composed++; composed > maxOpened || !v.readCompose(file) {
				v.Unread = append(v.Unread, file)
			}
		case "dockerfile":
			if built++; built <= maxOpened {
				v.readDockerfile(file)
			}
		default:
			v.offer(kind, file, "", file)
		}
	}
}

// setAside reports whether a file lies among tests, fixtures or other people's code, or among samples.
func setAside(file string, tables *abi.Detect, kind string) bool {
	folders := strings.Split(strings.ToLower(file), "/")
	for _, rule := range tables.Folders {
		aside := rule.Role == abi.FolderExcluded || rule.Role == abi.FolderFixture ||
			rule.Role == abi.FolderTest || rule.Role == abi.FolderSample
		for depth, name := range folders[:len(folders)-1] {
			atRoot := depth == 0 && (rule.Role == abi.FolderOutput || rule.Role == abi.FolderRootOnly)
			// A description of an API is often kept with the documentation.
			documents := kind == "openapi" && rule.Role == abi.FolderSample &&
				(strings.HasPrefix(name, "doc") || name == "reference" || name == "website")
			if (aside && !documents || atRoot) && rule.Enabled && rule.Beside == "" && glob.Any(rule.Names, name) {
				return true
			}
		}
	}
	return false
}

func (v *viewer) readDockerfile(file string) {
	for i, line := range strings.Split(v.read(file), "\n") {
		words := strings.Fields(line)
		if len(words) < 2 || !strings.EqualFold(words[0], "EXPOSE") {
			continue
		}
		for _, port := range words[1:] {
			if port[0] < '0' || port[0] > '9' {
				break
			}
			v.offer("port", port, "", at(file, i+1))
		}
	}
}
