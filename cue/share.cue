package policy

share: {records: false, map: false}

records: obstacles: {
	// Automatic discovery refuses a second top-level folder, or takes it for the package in place of a single module.
	setuptools: {
		files: ["pyproject.toml", "setup.cfg", "setup.py"]
		when: [#"^pyproject\.toml:(project|build-system)="#, #"^setup\.cfg:\[metadata\]"#, #"^setup\.py:.*\bsetup\("#]
		unless: [
			#"^pyproject\.toml:build-system\.build-backend=(hatchling|flit|poetry|pdm|maturin|mesonpy|scikit_build_core|uv_build)"#,
			#"^pyproject\.toml:tool\.setuptools\.(packages|py-modules|package-dir)="#,
			#"^setup\.cfg:(packages|py_modules|package_dir)\s*[=:]"#,
			#"^setup\.py:([^#]*[(,])?\s*(packages|py_modules|package_dir)\s*="#,
		]
		unlessFolder: ["src"]
		why: "setuptools would take it for a package"
	}
	uv: {
		files: ["pyproject.toml"]
		when: [#"^pyproject\.toml:tool\.uv\.workspace\.members=(\./)?\*/?$"#]
		unless: [#"^pyproject\.toml:tool\.uv\.workspace\.exclude=(\./)?aidlc/?$"#]
		unlessFolder: []
		why: "uv would take it for a member of the workspace"
	}
	// Unlike uv, Cargo takes hidden folders too, so that no place is safe.
	for folder in ["aidlc", "runner", "claude"] {
		"cargo-\(folder)": {
			files: ["Cargo.toml"]
			when: [#"^Cargo\.toml:workspace\.members=(\./)?\*/?$"#]
			unless: [#"^Cargo\.toml:workspace\.exclude=(\./)?\.?\#(folder)/?$"#]
			unlessFolder: []
			if folder == "aidlc" {
				why: "Cargo would take it for a member of the workspace"
			}
			if folder != "aidlc" {
				why:    #"Cargo would take runner's folders for members of the workspace; add ".runner" and ".claude" to workspace.exclude in Cargo.toml"#
				remedy: "refuse"
			}
		}
	}

	// Hatch reads the root's .gitignore, which is not ours, and the root's .hgignore.
	hatch: {
		files: ["pyproject.toml", "hatch.toml"]
		when: [#"^pyproject\.toml:build-system\.build-backend=hatchling\."#]
		unless: [#"^(pyproject\.toml:tool\.hatch\.|hatch\.toml:)build\.(targets\.sdist\.)?(only-include|packages)="#]
		unlessFolder: []
		why:    "Hatch would publish runner's files in an sdist"
		remedy: "hgignore"
	}
	prettier: {
		files: [
			"package.json", ".prettierignore", ".pre-commit-config.yaml", "Makefile", "Justfile", "justfile",
			".prettierrc", ".prettierrc.json", ".prettierrc.yaml", ".prettierrc.yml", ".prettierrc.js", "prettier.config.js", "prettier.config.mjs",
		]
		when: ["prettier"]
		unless: []
		unlessFolder: []
		why:    "Prettier would check and rewrite runner's files"
		remedy: "prettier"
	}
}
