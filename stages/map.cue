package policy

steps: {
	map: {verb: "map", on: ["apply", "map", "check", "propose"], needs: ["scan"], when: #"scan.projectType == "brownfield""#}

	"map-page": {
		verb: "merge"
		on: ["apply", "map"]
		needs: ["map"]
		after: ["map-notes"]
		template: "map"
		cap:      "map"
		spare:    "map.only"
	}
	"conventions-page": {
		verb: "merge"
		on: ["apply", "map"]
		needs: ["map"]
		after: ["map-notes"]
		template: "conventions"
		cap:      "conventions"
		spare:    "map.only"
	}
	"landmines-page": {
		verb: "merge"
		on: ["apply", "map"]
		needs: ["map"]
		after: ["map-notes"]
		template: "landmines"
		cap:      "landmines"
		spare:    "map.only"
	}
	"module-pages": {
		verb: "merge"
		on: ["apply", "map"]
		needs: ["map"]
		after: ["map-notes"]
		each:     "map.modules"
		when:     #"item.page != """#
		template: "module"
		cap:      "module"
		sweep:    #"{{if not .map.only}}{{folder "module-pages"}}{{end}}"#
	}
	"map-inputs": {
		verb: "render"
		on: ["apply", "map"]
		needs: ["map"]
		template: "map-inputs"
	}
	"map-index": {verb: "index", on: ["apply", "map"], needs: ["map-page"], template: "map-index"}

	// The validation gate. It warns, since half a map is better than none.
	"partitions-reported": {
		verb: "check"
		on: ["apply", "map"]
		needs: ["map-page"]
		onFailure: "warn"
		each:      "map.reports"
		reads:     #"{{output "map-page"}}"#
		that:      #"len(item.unscanned) == 0 || item.partition == "." || file.text contains "Unmapped Areas""#
		message:   "{{.item.partition}} was not wholly scanned, and map.md has no Unmapped Areas to say so"
	}
	"partitions-represented": {
		verb: "check"
		on: ["apply", "map"]
		needs: ["map-page"]
		onFailure: "warn"
		each:      "map.reports"
		when:      "item.files > 0"
		reads:     #"{{output "map-page"}}"#
		that: #"""
			file.text contains "| Other |" || file.text contains "<!-- Other modules" || file.text contains "to fit the cap" ||
			all(item.modules, file.text contains replace(#, "|", "\\|"))
			"""#
		message: "map.md leaves out a module of {{.item.partition}}; check the map template and the merge rules"
	}
	"modules-complete": {
		verb: "check"
		on: ["apply", "map"]
		needs: ["module-pages"]
		onFailure: "warn"
		each:      "map.modules"
		when:      #"item.page != """#
		reads:     #"{{output "module-pages"}}"#
		that:      #"all(["**Path:**", "**Responsibility:**"], file.text contains #) && (none(item.components, .notable) || file.text contains "Key Components")"#
		message:   #"{{output "module-pages" | relative (folder "map-page")}} is missing, or lacks its Path, Responsibility or Key Components"#
	}
}
