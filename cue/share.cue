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
}
