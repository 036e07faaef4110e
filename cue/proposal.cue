package policy

proposal: {
	heading: "Working in this repository"
	lines: {commands: 8, prerequisites: 7, traps: 8, conventions: 3}

	kinds: {
		test: {order: 1, text: "Test"}
		lint: {order: 2, text: "Lint"}
		typecheck: {order: 3, text: "Check types"}
		build: {order: 4, text: "Build"}
		dev: {order: 5, text: "Run locally"}
	}

	guessable: {
		go: any: ["go test ./...", "go build ./...", "go vet ./...", "go run *", "golangci-lint run"]
		rust: any: ["cargo test", "cargo test --workspace", "cargo build", "cargo build --workspace", "cargo check", "cargo clippy", "cargo run"]
		node: any: [
			"npm test", "npm run test", "npm run build", "npm run lint", "npm run dev", "npm start", "npm run start", "npx tsc --noEmit",
			"pnpm run build", "pnpm run dev", "yarn build", "yarn run build", "yarn dev", "yarn run dev", "bun run build", "bun run dev",
		]
		python: any: [
			"pytest", "python -m pytest", "python -m unittest", "python -m build", "ruff check .", "ruff check --no-fix .", "mypy", "mypy .",
			"python manage.py test", "python manage.py runserver", "uv build", "poetry build",
		]
		ruby: any: ["bundle exec rspec", "bundle exec rake", "bundle exec rake test", "bundle exec rubocop", "bin/rails test", "bin/rails server"]
		maven: any: [for tool in ["mvn", "./mvnw"] for goal in ["test", "package", "-DskipTests package", "spring-boot:run"] {"\(tool) \(goal)"}]
		gradle: any: [for tool in ["gradle", "./gradlew"] for task in ["test", "check", "build", "assemble", "bootRun"] {"\(tool) \(task)"}]
		other: any: [
			"dotnet test", "dotnet build", "dotnet run", "dotnet test *.sln", "dotnet build *.sln", "swift test", "swift build", "mix test", "mix compile",
			"dart test", "flutter test", "vendor/bin/phpunit", "make",
		]
	}

	tools: {
		pnpm: text:   "Install packages with `pnpm`, not npm."
		yarn: text:   "Install packages with `yarn`, not npm."
		bun: text:    "Install packages with `bun`, not npm."
		uv: text:     "Install packages with `uv`, not pip."
		poetry: text: "Install packages with `poetry`, not pip."
		pdm: text:    "Install packages with `pdm`, not pip."
		pipenv: text: "Install packages with `pipenv`, not pip."
		pixi: text:   "Install packages with `pixi`, not pip."
	}

	versions: {
		node: {tool: "Node", any: [".nvmrc", ".node-version"]}
		python: {tool: "Python", any: [".python-version"]}
		ruby: {tool: "Ruby", any: [".ruby-version"]}
		java: {tool: "Java", any: [".java-version"]}
		rust: {tool: "Rust", any: ["rust-toolchain.toml", "rust-toolchain"]}
		asdf: {order: 200, any: [".tool-versions"]}
	}

	envExamples: dotenv: any: [".env.example", ".env.sample", ".env.template", ".env.dist"]

	guides: {
		contributing: any: ["CONTRIBUTING.md", ".github/CONTRIBUTING.md", "docs/CONTRIBUTING.md", "CONTRIBUTING.rst"]
		readme: any: ["README.md", "README.rst"]
	}

	needHeadings: english: any: ["prerequisites", "pre-requisites", "requirements", "system requirements", "development requirements"]

	skills: english: any: ["knowledge", "familiar", "familiarity", "understanding", "experience", "comfortable", "optional", "optionally"]

	services: common: any: ["docker", "podman", "postgres", "postgresql", "mysql", "mariadb", "redis", "mongodb", "elasticsearch", "protoc", "cmake"]

	setup: {
		script: {order: 1, any: ["bin/setup", "./bin/setup", "script/bootstrap", "./script/bootstrap", "script/setup", "make setup", "make bootstrap", "just setup"]}
		corepack: {order: 2, any: ["corepack enable"]}
		services: {order: 3, any: ["docker compose up -d *", "docker-compose up -d *", "docker compose up -d", "docker-compose up -d"]}
		database: {order: 4, any: [
			"./manage.py migrate", "python manage.py migrate", "rails db:setup", "bin/rails db:setup", "bin/rails db:prepare",
			"alembic upgrade head", "npx prisma migrate dev", "php artisan migrate", "mix ecto.setup", "make migrate",
		]}
		browsers: {order: 5, any: ["npx playwright install*", "pnpm exec playwright install*", "playwright install*"]}
	}

	traps: {
		migrations: {any: ["Django migrations", "Alembic migrations", "Rails migrations", "Prisma migrations", "Database migrations"], said: ["migrations", "migration"]}
		dialects: any: ["One schema for each database"]
		builds: any: ["Two builds"]
		patched: {any: ["Patched dependencies"], said: ["patches", "patched"]}
		submodules: {any: ["Submodules"], said: ["submodule", "submodules"]}
		warnings: {any: ["Warnings are errors", "Warnings fail*"], said: ["warnings", "warning"]}
		api: any: ["Recorded public API"]
		changesets: {any: ["Changesets"], said: ["changeset", "changesets"]}
		// This one is true of a clone, not of the project, and is better fixed than written down.
		env: {enabled: false, any: ["Environment file is not ignored"]}
	}

	habits: {
		prettier: {any: ["Prettier formats*"], text: "Format with Prettier", said: ["run format", "pnpm format", "npm format", "yarn format"]}
		biome: {any: ["Biome is set up*"], text: "Code must pass Biome"}
		black: {any: ["Black formats*"], text: "Format with Black"}
		spotless: {any: ["Spotless formats*"], text: "Format with Spotless", said: ["spotlessApply", "spotless:apply"]}
		"spring-javaformat": {any: ["Spring Java Format*"], text: "Format with Spring Java Format", said: ["Spring Java Format"]}
		"swift-format": {any: ["swift-format formats*"], text: "Format with swift-format"}
		"clang-format": {any: ["clang-format formats*"], text: "Format with clang-format"}
	}

	customs: {
		"sign-off": {any: ["signed-off-by", "git commit -s", "developer certificate of origin"], text: "Commits need a `Signed-off-by` line", said: ["DCO", "signoff", "sign-off"]}
		conventional: {any: ["conventional commits", "conventional commit"], text: "Commit messages follow Conventional Commits"}
		changelog: {any: ["update the changelog", "add a changelog entry", "add an entry to the changelog", "add an entry in changes", "add a news fragment", "add a changelog fragment"], text: "A change needs a changelog entry", said: ["changelog"]}
	}
}
