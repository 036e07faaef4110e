package policy

replay: {
	linked: node: names: ["node_modules"]

	// Composer's autoloader and launchers find the project from their own real path.
	whole: composer: {names: ["vendor"], beside: ["composer.json"]}

	omitted: {
		own: {names: [".runner", ".idea", ".DS_Store"]}
		records: {names: ["aidlc"], holds: ["spaces"]}
		views: {names: ["auto-*", "plans", "project-profile.yaml"], beside: ["project-profile.yaml"]}
		checkouts: {names: ["worktrees", ".worktrees", ".hg", ".jj"]}
		python: {names: ["__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".tox", ".nox", ".coverage", "htmlcov"]}
		setuptools: {names: ["build"], beside: ["pyproject.toml", "setup.py"], holds: ["lib", "bdist.linux-x86_64", "bdist.linux-aarch64"]}
		node: {names: [".cache", ".vite", ".vite-temp", ".vitest", ".tmp", ".turbo", ".nx", ".next", ".angular", ".parcel-cache", ".pnpm-store", ".nyc_output", ".eslintcache", "*.tsbuildinfo"]}
		coverage: {names: ["coverage"], holds: ["lcov.info", "coverage-final.json", "index.html"]}
		cargo: {names: ["target"], beside: ["Cargo.toml"]}
		maven: {names: ["target"], beside: ["pom.xml", "build.sbt"]}
		gradle: {names: ["build", ".gradle", ".kotlin"], beside: ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"]}
		cmake: {names: ["*"], holds: ["CMakeCache.txt", "meson-private"]}
		dotnet: {names: ["obj"], holds: ["project.assets.json"]}
		swift: {names: [".build"], beside: ["Package.swift"]}
		php: {names: [".phpunit.cache", ".phpunit.result.cache"]}
	}

	kept: cmake: {names: ["*"], holds: ["CMakeCache.txt"]}

	settings: [".env", ".env.*", "*.env", ".envrc", "*.ini", "*.cfg", "*.conf", "*.toml", "*.properties", "*.local.*", "local_settings.py"]
	manifests: ["Cargo.toml", "go.mod", "go.work", "package.json", "pyproject.toml"]
	refusals: ["read-only file system", "readonly database", "permission denied", "erofs", "eacces", "accessdeniedexception"]

	ignoredFiles: 20000
	ignoredBytes: 268435456
	keepDays:     7

	variables: {
		PYTHONDONTWRITEBYTECODE: {value: "1"}
		UV_NO_SYNC: {value: "1"}
		CARGO_TARGET_DIR: {value: "{cache}/cargo", with: ["Cargo.toml"]}
		CARGO_BUILD_BUILD_DIR: {value: "{cache}/cargo", with: ["Cargo.toml"]}
		// Its cache would give the copy findings with the checkout's paths, and the checkout those of the copy.
		GOLANGCI_LINT_CACHE: {value: "{cache}/golangci-lint", with: ["go.mod"]}
		// pnpm 10 reads the first, and later ones the second.
		npm_config_verify_deps_before_run: {value: "false", with: ["pnpm-lock.yaml"]}
		pnpm_config_verify_deps_before_run: {value: "false", with: ["pnpm-lock.yaml"]}
	}

	built: {
		javascript: {
			sources: ["*.[jt]s", "*.[cm][jt]s", "*.[jt]sx", "*.vue", "*.svelte"]
			outputs: ["dist", "lib", "build", "out", "cjs", "esm", "es"]
			manifests: ["package.json"]
			builders: ["build", "build:*", "compile", "tsc", "tsup", "tsdown", "rollup", "unbuild", "tshy", "turbo", "nx"]
			imported: true
		}
		extension: {
			sources: ["*.c", "*.h", "*.cc", "*.cpp", "*.hpp", "*.pyx", "*.pxd", "*.rs", "*.f90"]
			outputs: ["*.so", "*.pyd", "*.node", "*.bundle"]
			manifests: ["pyproject.toml", "setup.py", "package.json", "Gemfile"]
			builders: ["build", "build_ext", "rebuild", "compile", "maturin", "node-gyp", "cargo", "cmake", "tox", "nox"]
		}
		protobuf: {
			sources: ["*.proto"]
			outputs: ["*_pb2.py", "*.pb.go", "*_pb.[jt]s"]
			manifests: ["go.mod", "pyproject.toml", "setup.py", "package.json"]
			builders: ["protoc", "*.protoc", "buf", "generate", "proto"]
		}
	}

	tests: ["test", "tests", "testing", "spec", "__tests__", "test.*", "tests.py", "test_*", "*_test.*", "*.test.*", "*.spec.*", "conftest.py"]

	aliases: {
		files: ["vite.config.*", "vitest.config.*", "vitest.workspace.*", "jest.config.*"]
		words: ["alias", "moduleNameMapper"]
	}
}
