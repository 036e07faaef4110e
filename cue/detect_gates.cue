package policy

// Script names such as format:check and check-fmt.
_checkNames: {
	jobs: [...string]
	out: [for job in jobs for mark in [":", "-", "_"] for name in ["\(job)\(mark)check", "check\(mark)\(job)"] {name}]
}

detect: gates: {
	kinds: {
		format: {
			names: (_checkNames & {jobs: ["format", "formatting", "fmt", "prettier"]}).out
			tools: {
				"prettier --check":                  "prettier"
				"prettier -c":                       "prettier"
				"prettier -l":                       "prettier"
				"prettier --list-different":         "prettier"
				"biome format":                      "@biomejs/biome"
				"dprint check":                      "dprint"
				"oxfmt --check":                     "oxfmt"
				"ruff format --check":               "ruff"
				"ruff format --diff":                "ruff"
				"black --check":                     "black"
				"isort --check*":                    "isort"
				"pint --test":                       "laravel/pint"
				"php-cs-fixer --dry-run":            "friendsofphp/php-cs-fixer"
				"cargo fmt --check":                 ""
				"deno fmt --check":                  ""
				"mix format --check-formatted":      ""
				"dotnet format --verify-no-changes": ""
				"dart format --set-exit-if-changed": ""
				"mvn* spotless:check":               ""
				"gradle* spotlessCheck":             ""
				// gofmt -l succeeds whatever it lists.
				"test -z $(gofmt*-l*)": ""
			}
		}
		generated: {
			names: (_checkNames & {jobs: ["generate", "generated", "gen", "codegen"]}).out
			tools: {
				"go mod tidy -diff":       ""
				"poetry check --lock":     ""
				"graphql-codegen --check": "@graphql-codegen/cli"
				"cog --check":             "cogapp"
			}
		}
		spelling: {
			names: (_checkNames & {jobs: ["spell", "spelling"]}).out
			tools: {codespell: "codespell", cspell: "cspell", typos: "typos"}
		}
		types: tools: {
			mypy:            "mypy"
			pyright:         "pyright"
			basedpyright:    "basedpyright"
			"ty check":      "ty"
			"pyrefly check": "pyrefly"
			"flow check":    "flow-bin"
			psalm:           "vimeo/psalm"
		}
	}
	events: ["pull_request", "merge_group"]
	everyChange: [".gitlab-ci.yml"]
	notKeys: ["if", "continue-on-error", "allow_failure", "services", "container", "environment", "rules", "only", "except", "when", "extends"]
	notJobs: ["*nightly*"]
	launchers: [
		"npx", "npm", "pnpm", "yarn", "bun", "bunx", "uv", "poetry", "pdm", "pipenv", "python", "python3", "php", "composer", "exec", "run", "-m",
		"--frozen", "--locked", "--no-sync", "--no-install", "--silent", "-s",
	]
	avoid: [
		"*secrets.*", "*TOKEN*", "*SECRET*", "*GITHUB_*", "*$CI_*", "+*", "--watch", "--install-types", "--output-file*", "--*-report", "--report*", ">*",
		"deploy*", "publish*", "release*", "upload*", "push", "git", "gh", "curl", "wget", "ssh", "sudo", "docker*", "kubectl", "aws", "psql", "mysql",
		"rm", "mv", "cp", "uvx", "pipx", "dlx", "*@latest", "pre-commit",
	]
}
