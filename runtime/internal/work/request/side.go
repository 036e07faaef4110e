package request

import (
	"slices"

	"example.com/runner/wasm/abi"
)

// ProjectSide says whether a project is FRONTEND, BACKEND or FULLSTACK, or returns "" if that is not known.
// To name one side is to deny the other, so it takes more than the lack of a known framework.
func ProjectSide(scan *abi.Scan, rules *TypeRules) string {
	anyPackage := func(holds func(abi.Package) bool) bool { return slices.ContainsFunc(scan.Packages, holds) }
	hasTrait := func(name string) bool { return anyPackage(func(p abi.Package) bool { return p.Traits[name] != "" }) }
	hasPages := anyPackage(func(p abi.Package) bool { return p.Traits["templates"] == "pages" })
	isMixed := anyPackage(func(p abi.Package) bool { return p.Ecosystem != scan.Packages[0].Ecosystem })
	front := rules.Frontend.framework(scan.Frameworks) != ""
	back := rules.Backend.framework(scan.Frameworks) != "" || hasTrait("server")
	switch {
	case back && (front || hasPages):
		return "FULLSTACK"
	case back && !isMixed && !hasTrait("templates"):
		return "BACKEND"
	case front && !isMixed && !hasTrait("database") && !hasTrait("orm"):
		return "FRONTEND"
	}
	return ""
}
