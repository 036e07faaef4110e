package policy

testing: {
	seconds: 600
	env: CI: "true"
	virtualEnvironments: [".venv", "venv"]
	missing: [
		#"^(?:\S*/)?(?:ba|da|z)?sh: (?:(?:line )?\d+: )?(?:exec: )?(\S+): (?:command )?not found$"#,
		#"^\S+: (?:line )?\d+: (\S+): (?:command )?not found$"#,
		#"^'(\S+)' is not recognized as an internal or external command"#,
		#"^(?:\S*/)?env: ['‘]?([^\s'’]+)['’]?: No such file or directory$"#,
		#"^g?make(?:\[\d+\])?: ([^\s*]+): (?:No such file or directory|Command not found)$"#,
		#"^\S*python[\d.]*(?:\.exe)?: No module named ([\w.]+)$"#,
		#"^pyenv: (\S+): command not found$"#,
		#"^error: Failed to spawn: `(\S+)`"#,
		#"^(?:bundler: c|C)ommand not found: (\S+)$"#,
		#"^error: no such (?:sub)?command: `(\S+)`"#,
		#"^error: '(\S+)' is not installed for the toolchain"#,
		#"(?:^error|ERR_PNPM\w+)\s+Command "(\S+)" not found"#,
		#"^npm (?:error|ERR!) npx canceled due to missing packages and no YES option: \["(@?[^@"]+)"#,
	]
	sources: {
		node: [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte", ".astro"]
		deno: [".ts", ".tsx", ".mts", ".js", ".jsx", ".mjs"]
		python: [".py"]
		go: [".go"]
		rust: [".rs"]
		jvm: [".java", ".kt", ".scala", ".groovy"]
		dotnet: [".cs", ".fs"]
		ruby: [".rb", ".erb"]
		php: [".php"]
		swift: [".swift"]
		xcode: [".swift", ".m", ".mm", ".h"]
		elixir: [".ex", ".exs", ".erl"]
		dart: [".dart"]
		native: [".c", ".h", ".cc", ".cpp", ".cxx", ".hpp"]
	}
	launchers: ["cross-env", "env", "npx", "pnpm", "yarn", "bunx", "exec", "run", "nyc", "c8", "--reporter=*", "python", "python3", "-m", "coverage", "uv", "poetry", "pdm", "pixi", "bundle", "php", "@php"]
	choosing: ["-c", "--config*", "--project*", "--selectProjects*", "--root*", "--dir*", "--testPath*", "--testMatch*", "-t", "-k", "-g", "--grep*", "--testNamePattern*"]
	label: #"^(\S+ test\S*|\S+:test\S*): "#
	asides: [
		"echo", "date", "tsc --noEmit", "vue-tsc --noEmit", "tsgo --noEmit", "tsd", "oxfmt", "eslint", "xo", "standard", "biome", "oxlint", "prettier", "ruff", "flake8", "mypy", "rubocop",
		"coverage report", "artisan config:clear", "*pm run lint*", "pnpm lint*", "yarn lint*", "*pm run typecheck", "pnpm typecheck", "*pm run test:types", "pnpm test:types",
	]
}

// No package has this runner. Its signs join all the others' where the runner is unknown.
testing: runners: generic: signs: {
	passed: [#"^# PASS: +[1-9]"#]
	finished: [#"^ok \d+ [^#]*$"#]
	failed: [#"^not ok \d+[^#]*$"#, #"^\[  FAILED  \] "#, #"^(# FAIL|Fail): +[1-9]"#, #"^\s*[1-9]\d* (tests? )?failed$"#]
	empty: [#"(?i)^no tests? (were )?(found|ran|to run)"#, #"^1\.\.0\b"#]
}
