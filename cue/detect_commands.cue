package policy

detect: {
	kinds: {
		test: {
			readOnly: true
			names: ["test", "tests", "test:unit", "test-unit", "test_unit", "unit-test", "unit-tests", "unittest", "unit", "test:run", "test:spec", "spec", "phpunit"]
			ciNames: ["test:*", "test-*", "test_*", "*:test", "*-test", "*-tests", "*_tests", "vitest", "jest", "mocha", "coverage"]
			notNames: ["*e2e*", "*integration*", "*browser*", "*lint*", "*type*", "*dts*", "*format*", "*build*", "*size*", "*bench*", "*smoke*", "*install*", "*deps*", "*setup*", "*doc*", "*trivy*", "*security*", "*audit*"]
			avoid: ["--watch", "--watchAll", "--watch=true", "--ui", "codecov", "coveralls", "nodemon", "docker", "docker-compose", "*$GITHUB_*", "*$CI_*"]
			files: ["script/test", "scripts/test", "scripts/test.sh", "test.sh", "run-tests.sh", "run_tests.sh", "bin/test"]
			others: {
				names: ["build*", "*dts", "lint*", "*lint", "*types", "type*check", "*:typecheck", "format*", "clean"]
				calls: [
					"tsc", "vue-tsc", "tsd", "svelte-check", "eslint", "standard", "xo", "biome", "prettier", "stylelint", "publint", "attw",
					"rimraf", "tsup", "tsdown", "rollup", "vite build", "next build", "next lint", "mix --production",
				]
			}
		}
		lint: {
			readOnly: true
			names: ["lint", "lint:check", "lint-check", "lint:ci", "check:lint", "test:lint", "lint:js", "eslint", "clippy", "phpcs"]
			avoid: ["--watch"]
		}
		typecheck: {
			readOnly: true
			names: ["typecheck", "type-check", "check-types", "check:types", "types:check", "test:types", "lint:types", "type:check", "test:typecheck", "tsc", "mypy", "typing", "phpstan", "analyse"]
			loose: {names: ["check", "check:*", "types", "*:types", "ts", "ts:*", "*:ts", "*:tsc", "svelte-check"], calls: ["svelte-check", "astro check", "vue-tsc", "tsc --noEmit", "nux? typecheck"]}
			avoid: ["--watch", "-w"]
		}
		build: {
			names: ["build", "compile"]
			avoid: ["--watch", "push", "publish", "upload", "docker", "docker-compose"]
		}
		dev: {
			names: ["dev", "start:dev", "develop", "start", "serve", "run", "server"]
			avoid: ["install", "sync"]
			longRunning: true
			// These serve what was built earlier, and show no edit.
			others: calls: [
				for program in ["node", "bun", "serve", "*-serve", "http-server", "pm2*"] for folder in ["dist", "build", "out", ".output", ".next"]
				for start in ["", "./"] {"\(program) \(start)\(folder)*"},
				"next start", "nuxt start", "* preview",
			]
		}
	}

	taskRunners: {
		just: {order: 1, files: ["Justfile", "justfile", ".justfile"], format: "just", run: "just"}
		make: {order: 2, files: ["GNUmakefile", "Makefile", "makefile"], format: "make", run: "make"}
		task: {order: 3, files: ["Taskfile.yml", "Taskfile.yaml"], format: "taskfile", run: "task"}
	}

	watchers: {
		vitest: {unless: ["run", "--run", "--watch=false", "--no-watch"], add: "--run"}
		"ng test": {unless: ["--watch=false", "--no-watch"], add: "--watch=false"}
		"react-scripts test": {unless: ["--watchAll=false", "CI=true"], add: "--watchAll=false"}
		"craco test": {unless: ["--watchAll=false", "CI=true"], add: "--watchAll=false"}
	}

	instructions: {files: ["agents.md", "claude.md"], warnings: ["never", "don't", "do not", "avoid", "instead of", "not use", "not run"]}

	idle: ["echo", "exit", "true", ":", "printf"]

	ci: {
		files: [
			".github/workflows/*.yml", ".github/workflows/*.yaml", ".gitea/workflows/*.yml", ".forgejo/workflows/*.yml",
			".gitlab-ci.yml", ".circleci/config.yml", ".travis.yml", "azure-pipelines.yml", "bitbucket-pipelines.yml",
		]
		notFiles: ["release*", "publish*", "deploy*", "nightly*", "bench*", "codeql*", "*fuzz*", "docs*", "copilot*"]
		keys: ["run", "script", "command", "bash"]
		setup: ["install", "add", "echo", "printf", "which", "--version", "docker", "require"]
		valueFlags: ["--cov", "--ignore*", "--deselect", "--exclude", "--source", "--config*", "--*dir", "--*report", "-p", "-c", "-k", "-m"]
		negations: ["gradle* -x", "gradle* --exclude-task"]
		scoping: ["--filter*", "-F", "--prefix*", "--cwd*", "--dir", "-C", "workspace", "--workspace=*", "--manifest-path*", "--package*"]
	}
}
