package policy

let gatePrograms = ["pytest", "ruff", "flake8", "mypy", "pyright", "tox"]
let withPip = {
	ecosystem: "python"
	groupFlags: "dependency-groups": "--group"
	requirements: ["requirements.txt", "*requirements*test*.txt", "*test*requirements*.txt", "*requirements*dev*.txt", "*dev*requirements*.txt", "requirements/base.txt", "requirements/test*.txt", "requirements/dev*.txt", "tests/requirements.txt"]
	programs: gatePrograms
}
let uvGroups = {"dependency-groups": "--group", "project.optional-dependencies": "--extra"}
let withUv = {ecosystem: "python", tools: ["uv"], needs: ["uv"], groupFlags: uvGroups, programs: gatePrograms}
let anyDependency = [{dep: "*"}, {members: true}]
let gemsHere = "bundle config set --local path vendor/bundle"

detect: setup: {
	installs: {
		for name, row in {
			npm: {tool: "npm", locks: ["package-lock.json", "npm-shrinkwrap.json"], frozen: "npm ci", loose: "npm install --no-package-lock"}
			pnpm: {tool: "pnpm", locks: ["pnpm-lock.yaml"], frozen: "pnpm install --frozen-lockfile", loose: "pnpm install --no-lockfile"}
			yarn: {tool: "yarn", locks: ["yarn.lock"], frozen: "yarn install --frozen-lockfile", loose: "yarn install --no-lockfile"}
			bun: {tool: "bun", locks: ["bun.lock", "bun.lockb"], frozen: "bun install --frozen-lockfile", loose: "bun install --no-save"}
		} {
			let nodeInstall = {ecosystem: "node", tools: [row.tool], needs: [if name != "bun" {"node"}, row.tool]}
			(name): nodeInstall & {order: 2, when: [for lock in row.locks {file: lock}], run: [row.frozen]}
			"\(name)Unlocked": nodeInstall & {when: anyDependency, run: [row.loose]}
		}
		yarnBerry: {order: 1, ecosystem: "node", tools: ["yarn"], needs: ["node", "yarn"], when: [{file: "yarn.lock", contains: "__metadata:"}], run: ["yarn install --immutable"]}
		deno: {ecosystem: "deno", needs: ["deno"], when: [{file: "deno.lock"}], run: ["deno install --frozen"]}

		uvWorkspace: withUv & {order: 1, when: [{file: "uv.lock", members: true}], run: ["uv sync --frozen --all-packages {groups}"]}
		uvLocked: withUv & {order: 2, when: [{file: "uv.lock"}], run: ["uv sync --frozen {groups}"]}
		uvUnlocked: withPip & {order: 3, tools: ["uv"], needs: ["uv"], run: ["uv venv --allow-existing", "uv pip install {requirements}"]}
		poetry: {order: 4, ecosystem: "python", tools: ["poetry"], needs: ["python", "poetry"], when: [{file: "poetry.lock"}, {file: "pyproject.toml"}], run: ["poetry install --no-interaction {groups}"], groupFlags: {"tool.poetry.group": "--with", "project.optional-dependencies": "--extras"}, programs: gatePrograms}
		pdm: {order: 4, ecosystem: "python", tools: ["pdm"], needs: ["python", "pdm"], when: [{file: "pdm.lock"}, {file: "pyproject.toml"}], run: ["pdm install --frozen-lockfile {groups}"], groupFlags: "project.optional-dependencies": "--group", programs: gatePrograms}
		pipenv: {order: 4, ecosystem: "python", tools: ["pipenv"], needs: ["python", "pipenv"], when: [{file: "Pipfile.lock"}], run: ["pipenv sync --dev"]}
		pipenvUnlocked: {order: 5, ecosystem: "python", tools: ["pipenv"], needs: ["python", "pipenv"], run: ["pipenv install --dev --skip-lock"]}
		pixiLocked: {order: 1, ecosystem: "python", tools: ["pixi", "pixiProject"], needs: ["pixi"], when: [{file: "pixi.lock"}], run: ["pixi install --frozen"]}
		// Without a lock file, pixi would write one. conda keeps a named environment outside the repository.
		pixi: {order: 2, ecosystem: "python", tools: ["pixi", "pixiProject"], needs: ["pixi"], run: []}
		conda: {order: 2, ecosystem: "python", tools: ["conda", "condaUnnamed"], needs: ["conda"], run: []}
		hatch: {order: 5, ecosystem: "python", tools: ["hatch"], needs: ["hatch"], run: []}
		// pip reads dependency groups from 25.1 on.
		pipGroups: withPip & {order: 6, needs: ["python"], when: [{key: "dependency-groups"}], run: ["python3 -m venv .venv", ".venv/bin/python -m pip install 'pip>=25.1'", ".venv/bin/python -m pip install {requirements}"]}
		pipPlain: withPip & {needs: ["python"], run: ["python3 -m venv .venv", ".venv/bin/python -m pip install {requirements}"]}

		goVendored: {order: 1, ecosystem: "go", needs: ["go"], when: [{file: "vendor/modules.txt"}], run: []}
		go: {order: 2, ecosystem: "go", needs: ["go"], when: [{file: "go.sum"}, {file: "go.work"}], run: ["go mod download"]}
		cargo: {order: 1, ecosystem: "rust", needs: ["rust"], when: [{file: "Cargo.lock"}], run: ["cargo fetch --locked"]}
		// These fetch what they need as they build.
		goAlone: {ecosystem: "go", needs: ["go"], run: []}
		cargoUnlocked: {ecosystem: "rust", needs: ["rust"], run: []}
		jvm: {ecosystem: "jvm", needs: ["java"], run: []}
		// No program on the PATH shows the Android SDK, so it is named and not checked.
		android: {order: 1, ecosystem: "jvm", needs: ["java", "android-sdk"], run: [], when: [
			for plugin in ["com.android.application", "com.android.library", "com.android.tools.build:gradle"] {dep: plugin, inMembers: true},
			{file: "src/main/AndroidManifest.xml", inMembers: true},
		]}
		dotnet: {ecosystem: "dotnet", needs: ["dotnet"], run: []}
		swift: {ecosystem: "swift", needs: ["swift"], run: []}
		flutter: {order: 1, ecosystem: "dart", tools: ["flutter"], needs: ["flutter"], run: []}
		dart: {ecosystem: "dart", needs: ["dart"], run: []}

		bundler: {order: 1, ecosystem: "ruby", needs: ["ruby"], when: [{file: "Gemfile.lock"}], run: [gemsHere, "BUNDLE_FROZEN=true bundle install"]}
		bundlerUnlocked: {ecosystem: "ruby", needs: ["ruby"], when: [{file: "Gemfile"}], run: [gemsHere, "bundle install"]}
		composer: {ecosystem: "php", needs: ["php", "composer"], when: [{file: "composer.lock"}, {file: "composer.json"}], run: ["composer install --no-interaction"]}
		mix: {order: 1, ecosystem: "elixir", needs: ["elixir"], when: [{file: "mix.lock"}], run: ["mix deps.get --check-locked"]}
		mixUnlocked: {ecosystem: "elixir", needs: ["elixir"], when: [{dep: "*"}], run: ["mix deps.get"]}
	}

	groups: ["test*", "dev*"]

	tools: {
		node: {ask: "node --version", names: ["nodejs"], keys: ["engines.node", "volta.node"], actions: ["actions/setup-node"], input: "node-version"}
		for name in ["npm", "pnpm", "yarn", "bun"] {(name): {ask: "\(name) --version", keys: ["packageManager", "engines.\(name)"]}}
		for name in ["deno", "uv", "poetry", "pdm", "pipenv", "hatch", "pixi", "conda", "composer", "swift", "dart", "flutter"] {(name): ask: "\(name) --version"}
		python: {ask: "python3 --version", keys: ["project.requires-python", "tool.poetry.dependencies.python", "requires.python_version"], actions: ["actions/setup-python"], input: "python-version"}
		go: {ask: "go version", names: ["golang"], actions: ["actions/setup-go"], input: "go-version"}
		rust: ask: "cargo --version"
		java: {ask: "java -version", actions: ["actions/setup-java"], input: "java-version"}
		dotnet: {ask: "dotnet --version", names: ["dotnet-core"], atLeast: "global.json": "sdk.version", actions: ["actions/setup-dotnet"], input: "dotnet-version"}
		ruby: {ask: "ruby --version", actions: ["ruby/setup-ruby"], input: "ruby-version"}
		php: {ask: "php --version", keys: ["require.php"], actions: ["shivammathur/setup-php"], input: "php-version"}
		elixir: {ask: "elixir --short-version", actions: ["erlef/setup-beam"], input: "elixir-version"}
		protoc: {ask: "protoc --version", actions: ["arduino/setup-protoc"]}
		just: {ask: "just --version", actions: ["extractions/setup-just"]}
	}

	tests: {
		let testTargets = ["make test*", "just test*", "task test*"]
		node: [for tool in ["npm", "pnpm", "yarn", "bun", "turbo", "nx"] {"\(tool) test*"}, "vitest", "jest", "mocha", "node --test", for target in testTargets {target}]
		python: ["pytest", "tox", "nox", "manage.py test", "-m unittest", "hatch test", "coverage run", for target in testTargets {target}]
		go: ["go test", "gotestsum", for target in testTargets {target}]
		rust: ["cargo test", "cargo nextest", "*CARGO* test", for target in testTargets {target}]
		jvm: ["mvn* test", "mvn* verify", "gradle* test", "gradle* check", "gradle* build"]
		ruby: ["rspec", "rails test*", "rake test", "rake spec"]
		php: ["phpunit", "pest", "artisan test", "composer test"]
		elixir: ["mix test", "mix coveralls*"]
	}

	prepares: [
		for program in ["npm", "pnpm", "yarn", "bun", "npx", "make", "just", "task", "composer", "mix", "rake", "rails", "artisan", "manage.py", "flask", "alembic"]
		for job in ["build*", "*:build", "compile*", "*gen", "generate*", "*:generate", "*migrat*", "prepare*", "*:prepare", "db:*", "ecto.*", "collectstatic", "upgrade head"] {"\(program) \(job)"},
		"go generate", "buf generate", "sqlc generate", "cp *.example", "cp *.example.*", "cp *.sample", "cp *.dist", "cp *.env*", "mkdir", "touch",
	]

	databases: [
		"*migrat*", "db:*", "db-*", "db_*", "*:db", "*-db", "*_db", "*:db:*", "*database*", "seed", "seeds", "seed[:._\\-]*", "seeds.*", "*[:_\\-]seed", "*[:_\\-]seed.*",
		"createdb", "dropdb", "initdb", "resetdb", "psql", "pg_restore", "mysql", "mysqladmin", "mariadb", "sqlite3", "mongo", "mongosh", "mongorestore", "redis-cli", "sqlcmd",
		"prisma db", "drizzle-kit push*", "schema:sync", "schema:drop", "schema:fresh", "schema:update", "supabase db", "wrangler d1",
		"alembic upgrade", "alembic downgrade", "alembic stamp", "flask db", "aerich", "yoyo", "loaddata", "manage.py flush", "createcachetable", "createsuperuser",
		"ecto.*", "doctrine:*", "flyway*", "liquibase*", "goose", "dbmate", "atlas schema", "sqlx db", "diesel setup",
	]
	notDatabases: [
		"cp", "mv", "mkdir", "touch", "echo", "printf", "rm", "rimraf", "cpy", "copyfiles", "shx", "chmod", "tsc", "esbuild", "tsup", "go build", "cargo build",
		// Code is generated from a schema file. What such a script runs is still looked at.
		for program in ["npm", "pnpm", "yarn", "bun", "make", "just", "task"] for job in ["db[:_\\-]gen*", "db[:_\\-]types", "build*"] {"\(program) \(job) $"},
	]
	installHooks: ["preinstall", "install", "postinstall", "prepare", "pre-install-cmd", "post-install-cmd", "post-autoload-dump"]

	covered: [
		"npm ci", "npm install", "npm i", "pnpm install", "pnpm i", "pnpm store", "yarn install", "yarn $", "yarn --*", "bun install", "corepack", "pip* install", "pipx install",
		"-m venv", "uv sync", "uv venv", "uv python", "poetry install", "poetry config", "poetry env", "pdm install", "pdm sync", "pipenv install", "pipenv sync",
		"go mod", "go get", "go build", "go env", "go version", "cargo fetch", "cargo build", "*CARGO* build", "cargo check", "rustup", "bundle install", "bundle config", "composer install", "composer update", "mix deps.get", "mix local.*",
		"apt* update", "brew update", "echo", "printf", "set", "source", "export", "ls", "cat", "pwd", "env $", "which", "git config", "* --version", "* -version", "* -v $", "pip* freeze", "pip* list",
	]
	checks: ["*lint*", "*fmt*", "*format*", "check*", "*:check", "--check", "*typecheck*", "*type-check*", "vet", "clippy", "audit", "ruff", "flake8", "mypy", "black", "isort", "prettier", "rubocop", "pre-commit", "test", "test:*"]
	system: ["apt-get install", "apt install", "brew install", "apk add", "dnf install", "yum install"]
	compose: ["compose.y*ml", "docker-compose.y*ml", "docker-compose.test.y*ml", "docker-compose.dev.y*ml"]
	notVariables: ["CI", "*COLOR*", "*TOKEN*", "GITHUB_*", "CODECOV*", "COVER*", "CARGO*", "RUST*", "GO*", "PIP_*", "UV_*", "PYTHON*", "TOX*", "NODE_*", "TURBO_*", "MAVEN_*", "*_VERSION", "TARGET*", "HUSKY", "OS"]

	contributing: {
		towncrier: {order: 1, text: "a news fragment for towncrier", when: [{key: "tool.towncrier"}, {file: "towncrier.toml"}]}
		changesets: {order: 1, text: "a changeset, if it touches a published package", when: [{file: ".changeset/config.json"}], demanded: [
			{file: ".github/workflows/*.y*ml", contains: "changeset status"},
			for guide in ["CONTRIBUTING.md", ".github/CONTRIBUTING.md"]
			for phrase in ["must include", "must have", "must add", "requires", "require"] {file: guide, contains: "\(phrase) a changeset"},
		]}
		reno: {order: 1, text: "a release note, made by reno", when: [{file: "releasenotes/config.yaml"}, {file: "reno.yaml"}, {dep: "reno"}]}
		changie: {order: 1, text: "a change fragment, made by changie", when: [{file: ".changie.y*ml"}]}
		changelog: {order: 2, text: "a changelog entry", when: [
			{file: ".github/workflows/*change*log*.y*ml", contains: "pull_request"},
			for action in ["changelog-enforcer", "changelog-check"] {file: ".github/workflows/*.y*ml", contains: action},
		]}
		dco: {order: 3, text: "a sign-off on each commit (git commit -s)", when: [{file: ".github/dco.yml"}, {file: ".github/workflows/dco*.y*ml"}, {file: "DCO"}]}
	}
}
