package detect

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/manifest"
)

// composeServices returns the services of the Compose files that do not run the repository's own code.
func (s *scanner) composeServices() []abi.Need {
	var needs []abi.Need
	for _, pattern := range s.tables.Setup.Compose {
		for _, file := range s.matching(".", pattern) {
			text, _ := s.tree.Read(file)            // an unreadable file is listed as skipped
			document, _ := manifest.ParseYAML(text) // a broken one names no service
			services := document.Get("services").All()
			for _, service := range services {
				image := service.Text("image")
				isBuilt := slices.ContainsFunc(services, func(other *manifest.Node) bool {
					return other.Get("build") != nil && other.Text("image") == image
				})
				if image != "" && !isBuilt && !mountsRepository(service) && !s.isOwnImage(image) {
					needs = append(needs, serviceNeed(file, service))
				}
			}
		}
	}
	return needs
}

func mountsRepository(service *manifest.Node) bool {
	return slices.ContainsFunc(service.Get("volumes").All(), func(volume *manifest.Node) bool {
		source, _, _ := strings.Cut(volume.Value+volume.Text("source"), ":")
		return source == "." || source == "./"
	})
}

// isOwnImage reports whether an image is named after the project, and the project builds one.
// A client library has the name of its server too, but an official image has no owner.
func (s *scanner) isOwnImage(image string) bool {
	owner, name := path.Split(strings.ToLower(image))
	name = name[:strings.IndexAny(name+":", ":@}")]
	if name == "server" || name == "app" {
		name = path.Base(owner)
	}
	isNamesake := func(p *pkg) bool {
		project := shortName(p.name())
		return p.workspace == nil && project != "" && (name == project || strings.HasPrefix(name, project+"-"))
	}
	return owner != "" && slices.ContainsFunc(s.packages, isNamesake) && len(s.filesBelow(s.folder("."), "**/*Dockerfile*")) > 0
}

// shortName gives "shop" for "@acme/shop", "example.com/acme/shop/v2" and "shop.app".
func shortName(name string) string {
	if folder, last := path.Split(name); folder != "" && strings.TrimRight(last, "0123456789") == "v" {
		name = folder
	}
	name, _, _ = strings.Cut(path.Base(name), ".")
	return strings.ToLower(name)
}
