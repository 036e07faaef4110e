package policy

proof: {
	testFiles: {
		snapshots: ["*.snap", "*.golden", "testdata/*", "test-data/*", "test_data/*", "__snapshots__/*", "__fixtures__/*", "__mocks__/*"]
		scripts: ["test.sh", "tests.sh", "run-tests.sh", "run_tests.sh", "test_*.sh", "*_test.sh", "*.bats"]
	}
	productFiles: {}
	documents: {
		text: ["*.md", "*.mdx", "*.markdown", "*.rst", "*.adoc", "doc/*.txt", "docs/*.txt"]
		named: ["README", "CHANGELOG", "CHANGES", "HISTORY", "NEWS", "LICEN[CS]E", "LICEN[CS]E-*", "COPYING", "NOTICE", "AUTHORS", "CONTRIBUTORS"]
		namedText: [for name in named {name + ".txt"}]
		pictures: [for folder in ["doc*/", "/.github/", "/assets/logo", "/logo", "/media/", "/screenshots/"] for type in ["png", "jpg", "gif", "svg"] {"\(folder)*.\(type)"}]
		notes: ["*[Rr]elease?notes*", "RELEASE?NOTES*", "/.changeset/*", "/changelog.d/*", "/changes/*", "/newsfragments/*", "CITATION.cff", "llms.txt"]
		harnesses: byproducts.harnesses
		housekeeping: [".gitignore", ".editorconfig", ".mailmap", ".git-blame-ignore-revs", "CODEOWNERS", ".all-contributorsrc", "/.vscode/*", "/.idea/*"]
	}
	ci: {
		services: ["/.github/*", "/.gitlab/*", ".gitlab-ci.yml", "/.circleci/*", "/.buildkite/*", ".travis.yml", "*appveyor.yml", "azure-pipelines*.yml", "Jenkinsfile", ".cirrus.yml"]
		bots: ["*renovate.json*", ".renovaterc*", "*codecov.y*ml", ".readthedocs.y*ml", ".pre-commit-config.yaml", ".coveralls.yml", ".mergify.yml", ".release-please-manifest.json"]
	}
	build: {
		tools: ["/.*", "*.config.[jt]s", "*.config.[cm][jt]s", "tsconfig*.json", "jsr.json", "biome.json*", "pnpm-workspace.yaml", ".npmrc", ".npmignore", "Dockerfile*", "*.mk", "*.cmake"]
		python: ["/setup.py", "MANIFEST.in", "noxfile.py", "ruff.toml", "mypy.ini", "mkdocs.yml", "py.typed", "*.pyi"]
		rust: ["Cargo.lock", "rust-toolchain*", "rustfmt.toml", "clippy.toml", "deny.toml", "release*.toml"]
		other: ["go.sum", "go.work.sum", "vendor/*", "mvnw*", "gradlew*", "gradle/*", "gradle.properties", "*.gemspec", "flake.*", "VERSION", "version.txt", "*.lock"]
		environments: ["*.nix", "devenv.yaml", "devbox.json", "mise.toml"]
		// Code that is not shipped.
		beside: [for folder in ["docs", "doc", "examples", "example", "_examples", "samples", "bench", "benches", "benchmark", "benchmarks", "fuzz", "playground", "scripts", "hack"] {"/\(folder)/*"}]
	}
	testSetup: {
		files: any: [
			"conftest.py", "pytest.ini", "pytest.toml", "sitecustomize.py", "noxfile.py", "jest.config.*", "jest.setup.*", "vitest.config.*", "vitest.setup.*", "vitest.workspace.*", "setupTests.*",
			".mocharc*", "bunfig.toml", ".config/nextest.toml", ".cargo/config.toml", "junit-platform.properties", ".mvn/maven.config", ".rspec", "spec_helper.rb", "test_helper.*", "phpunit.xml*",
			"dart_test.yaml", "test.sh", "tests.sh", "run-tests.sh", "run_tests.sh", "main_test.go",
		]
		keys: [
			#"^scripts/(pre|post)?test"#, #"^(jest|mocha|ava|vitest)/"#, #"^tool/(pytest|tox)/"#, #"^project/entry-points/pytest11/"#, #"^\[(tool:pytest|pytest|testenv)"#,
			#"^(test|lib/(doc)?test|package/autotests)/"#, #"^[\w-]*test[\w-]*:"#, #"(?i)skipTests|maven\.test\.|<(in|ex)cludes?>.*Test|testFailureIgnore|excludedGroups"#, #"(^|/)(tasks\.)?test ?[{:]"#,
		]
	}
	lintSetup: {
		files: any: [".eslintrc*", "eslint.config.*", ".eslintignore", "biome.json*", "tsconfig*.json", ".golangci.*", "*ruff.toml", ".flake8", "*mypy.ini", ".pylintrc", "*clippy.toml", ".rubocop.yml", "checkstyle*.xml"]
		keys: [#"^scripts/(lint|typecheck|type-check|check)"#, #"^eslintConfig/"#, #"^tool/(ruff|mypy|pyright|pylint)/"#, #"^\[(flake8|mypy)"#, #"^(workspace/)?lints/"#, #"^(lint|vet|typecheck)[\w-]*:"#]
	}
	installed: {
		files: any: [
			"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock*", "uv.lock", "poetry.lock", "pdm.lock", "Pipfile*",
			"*requirements*.txt", "*requirements*.in", "requirements/*", "constraints*.txt", "Gemfile*", "composer.json", "composer.lock",
		]
		keys: [#"^(dev|optional|peer)[Dd]ependencies/"#, #"^(project/(optional-)?dependencies|dependency-groups|tool/poetry/.*dependencies)/"#, #"^dependencies/[^/]+/[\^~]|^dependencies/[^/]+/file:"#]
	}
	signs: {
		imports: [#"^\s*(import|from \S+ import|(pub )?use|using|require|#include|package) "#, #"^\s*(const|let|var) .*= require\([^()]*\);?\s*$"#, #"^\s*([\w.]+ )?"[\w./-]+"$"#, #"^\s*[()]\s*$"#]
		suppressions: [#"# *(noqa|type: *ignore|pylint: *disable|pyright: *ignore|rubocop:disable)"#, #"// *(nolint|lint:ignore|@ts-(ignore|nocheck)|biome-ignore)"#, #"(//|/\*) *eslint-disable"#, ##"#!?\[allow\("##, #"@SuppressWarnings"#]
		missingNames: [
			#"cannot import name '(\w+)'"#, #"No module named '([\w.]+)'"#, #"has no attribute '(\w+)'"#, #"does not have the attribute '(\w+)'"#, #"name '(\w+)' is not defined"#,
			#"unexpected keyword argument '(\w+)'"#, #"(\w+)\)? is not (?:a function|a constructor|defined)"#, #"Cannot find (?:module|package) '([^']+)'"#,
			#"does not provide an export named '(\w+)'"#, #"undefined (?:local variable or )?method [`'](\w+)"#, #"uninitialized constant ([\w:]+)"#, #"Call to undefined (?:method|function) ([\w:]+)"#,
		]
		concurrency: [#"\bgo (func\b|[\w.]+\()"#, #"\.(Go|Parallel)\("#]
	}
	kinds: {
		documents: {order: 10, is: "documents", plans: ["words"]}
		tests: {order: 20, is: "tests", plans: ["rework"], suite: true}
		dependencies: {order: 30, is: "build", plans: ["rework"], suite: true}
		removal: {order: 40, is: "deletion", plans: ["rework"], suite: true}
		refactor: {order: 50, subjects: ["refactor", "perf", "style"], plans: ["rework"], suite: true, sameExpectations: true}
		feature: {order: 60, is: "definitions", subjects: ["feat"], plans: ["build"], suite: true, red: true, newCode: true}
		fix: {order: 70, is: "code", subjects: ["fix"], plans: ["fix"], suite: true, red: true}
	}
	suite:       "whole"
	kindTrailer: "Change-kind"
	waiver: {allowed: true, trailer: "No-test"}
	codeGates: ["go vet", "golangci-lint", "staticcheck", "mypy", "pyright", "flake8", "ruff check", "tsc", "cargo clippy", "cargo check", "rubocop"]
	settings: {
		any: ["Makefile", "GNUmakefile", "[Jj]ustfile", "Taskfile.y*ml", "CMakeLists.txt"]
		go: ["go.mod", "go.work"]
		node: ["package.json", "jest.config.*", "vitest.config.*", "vitest.workspace.*", "vite.config.*", ".mocharc*", "bunfig.toml", "deno.json*"]
		python: ["conftest.py", "pyproject.toml", "pytest.ini", "pytest.toml", "tox.ini", "setup.cfg"]
		rust: ["Cargo.toml", ".config/nextest.toml"]
		jvm: ["pom.xml", "*.gradle", "*.gradle.kts", "junit-platform.properties"]
		ruby: [".rspec", "Rakefile", "spec_helper.rb", "test_helper.rb"]
		other: ["phpunit.xml*", "mix.exs", "test_helper.exs", "Package.swift", "*.csproj", "dart_test.yaml"]
	}
	byproducts: {
		python: ["__pycache__/*", "*.pyc", ".pytest_cache/*", ".mypy_cache/*", ".ruff_cache/*", ".hypothesis/*", ".tox/*", ".venv/*", "*.egg-info/*", ".coverage", ".coverage.*"]
		node: ["node_modules/*", ".nyc_output/*", ".eslintcache", "*.tsbuildinfo"]
		// What `runner install` writes.
		harnesses: [
			".mcp.json", "opencode.json", "skills/project-init/*", ".codex/config.toml", ".codex/hooks.json", ".cursor/mcp.json", ".cursor/hooks.json", ".geminiignore",
			".github/mcp.json", ".github/hooks/runner.json", ".gemini/settings.json", ".kiro/settings/mcp.json", ".kiro/hooks/runner.json", ".opencode/plugins/runner-*.js",
		]
		other: [".DS_Store", ".gradle/*", ".phpunit.result.cache", ".phpunit.cache/*"]
	}
	trailer: "Removed-tests"
	files: {
		private: env: [".env", ".env.*", "*.env", ".envrc", ".dev.vars", "local_settings.py", "master.key"]
		databases: {
			sqlite: [for extension in ["db", "db3", "sqlite", "sqlite3"] for journal in ["", "-wal", "-shm", "-journal"] {"*.\(extension)\(journal)"}]
			other: ["*.duckdb", "*.duckdb.wal"]
		}
		locks: {
			node: ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb", "deno.lock"]
			python: ["uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock", "pixi.lock"]
			other: ["Cargo.lock", "go.sum", "go.work.sum", "Gemfile.lock", "composer.lock", "mix.lock", "pubspec.lock", "Package.resolved", "packages.lock.json", "gradle.lockfile"]
		}
		rebuilt: {
			installs: ["vendor/*", "bower_components/*", ".yarn/*", ".pnp.*", ".pnpm-store/*", ".bundle/*", ".nox/*", ".pixi/*", ".pdm-python", "__pypackages__/*", "Pods/*", ".husky/_/*", ".dart_tool/*"]
			output: [
				for folder in ["build", "_build", ".build", "dist", "dist-*", "out", ".output", "target", "obj", "bin/Debug", "bin/Release", "cjs", "esm", "gen", "generated", "__generated__", "_site", "staticfiles", "public/assets", "public/packs*"] {"\(folder)/*"},
				"*.o", "*.a", "*.so", "*.dylib", "*.dll", "*.exe", "*.pyd", "*.node", "*.class", "*.jar", "*.mo", "*.map", "*.d.ts", "*.min.*", "*.bundle.*", "*.gen.*", "*.generated.*",
			]
			caches: [
				for folder in [".cache", "cache", ".next", ".nuxt", ".svelte-kit", ".astro", ".angular", ".turbo", ".nx", ".vite", ".parcel-cache", ".docusaurus", "storage/framework"] {"\(folder)/*"},
			]
			reports: ["*.log", "*.pid", "coverage/*", "htmlcov/*", "coverage.*", "lcov.info", "junit*.xml", "test-results/*", "test-reports/*", "reports/*", "playwright-report/*"]
			editors: [".idea/*", ".vs/*", "*.swp"]
		}
		generated: ["@generated", "code generated", "auto-generated", "autogenerated", "automatically generated", "file generated by", "generated by the protocol buffer"]
		foreign: [".git", "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt", "mix.exs", "PG_VERSION", "ibdata1", "WiredTiger"]
		authored: {
			text: ["*.md", "*.mdx", "*.rst", "*.yaml", "*.yml", "*.toml", "*.ini", "*.cfg", "*.properties", "Makefile", "Dockerfile"]
			code: ["*.sql", "*.sh", "*.proto", "*.graphql", "*.prisma", "*.cue", "*.tf", "*.lua", "*.zig", "*.hs", "*.clj", "*.css", "*.scss", "*.less"]
			templates: ["*.tmpl", "*.j2", "*.jinja*", "*.hbs", "*.ejs", "*.twig", "*.heex", "*.po"]
			// At the root, such a file is most often a report.
			data: ["*/*.json", "*/*.html", "*/*.xml", "*/*.svg", "*/*.csv"]
		}
		mostFiles: 20000
		mostBytes: 1073741824
	}
	frozen: {
		UV_FROZEN: {value: "1", with: ["uv.lock"]}
		UV_NO_SYNC: {value: "1", with: [".venv"], without: ["uv.lock"]}
	}
}
