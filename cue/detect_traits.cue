package policy

// Each value names a row of testing.runners.
detect: traits: runner: {
	vitest: {order: 1, ecosystem: "node", runs: ["vitest"], deps: ["vitest"]}
	jest: {order: 2, ecosystem: "node", runs: ["jest", "jest.js", "react-scripts test", "craco test"], deps: ["jest"]}
	mocha: {order: 3, ecosystem: "node", runs: ["mocha", "_mocha"], deps: ["mocha"]}
	node: {ecosystem: "node", runs: ["node --test", "tsx --test"]}
	bun: {ecosystem: "node", runs: ["bun test"]}
	tap: {order: 101, ecosystem: "node", deps: ["tap"]}
	deno: {runs: ["deno test"]}
	pytest: {order: 1, ecosystem: "python", runs: ["pytest", "py.test"], deps: ["pytest"]}
	django: {ecosystem: "python", runs: ["manage.py test"]}
	unittest: {ecosystem: "python", runs: ["unittest"]}
	go: {ecosystem: "go", when: [{file: "go.mod"}, {file: "go.work"}]}
	cargo: {ecosystem: "rust", when: [{file: "Cargo.toml"}]}
	maven: {ecosystem: "jvm", runs: ["mvn", "mvnw"], when: [{file: "pom.xml"}]}
	gradle: {ecosystem: "jvm", runs: ["gradle", "gradlew"], when: [{file: "*.gradle*"}]}
	dotnet: {ecosystem: "dotnet", runs: ["dotnet test"]}
	rspec: {order: 1, ecosystem: "ruby", runs: ["rspec"], deps: ["rspec*"]}
	rails: {order: 2, ecosystem: "ruby", runs: ["rails test"]}
	minitest: {ecosystem: "ruby", deps: ["minitest*"]}
	pest: {order: 1, ecosystem: "php", runs: ["pest"], deps: ["pestphp/pest"]}
	phpunit: {ecosystem: "php", runs: ["phpunit"], deps: ["phpunit/phpunit"]}
	swift: {ecosystem: "swift", runs: ["swift test"]}
	mix: {ecosystem: "elixir", runs: ["mix test"]}
	ctest: {ecosystem: "native", runs: ["ctest"]}
	dart: {ecosystem: "dart", runs: ["dart test", "flutter test"]}
}

// The engines, with their drivers and the names that Prisma, Rails, Django and Laravel have for them.
let engines = {
	postgres: {prisma: "postgresql", rails: "postg", django: "postg", laravel: "pgsql", deps: [
		"pg", "postgres", "pg-promise", "@vercel/postgres", "psycopg*", "asyncpg", "github.com/lib/pq", "github.com/jackc/pgx*", "gorm.io/driver/postgres",
		"tokio-postgres", "org.postgresql:*", "*Npgsql*", "postgrex", "ext-*pgsql",
	]}
	mysql: {prisma: "mysql", rails: "mysql", django: "mysql", laravel: "mysql", deps: [
		"mysql", "mysql2", "mariadb", "mysqlclient", "pymysql", "aiomysql", "mysql-connector-python", "trilogy", "github.com/go-sql-driver/mysql", "gorm.io/driver/mysql",
		"*:mysql-connector-*", "org.mariadb.jdbc:*", "MySqlConnector", "MySql.*", "*.MySql", "myxql", "ext-*mysql*",
	]}
	sqlite: {prisma: "sqlite", rails: "sqlite", django: "sqlite", laravel: "sqlite", deps: [
		"sqlite3", "*/sqlite3", "better-sqlite3", "@libsql/client", "aiosqlite", "github.com/*/go-sqlite3", "github.com/glebarez/*sqlite", "modernc.org/sqlite", "gorm.io/driver/sqlite",
		"rusqlite", "org.xerial:sqlite-jdbc", "androidx.room:*", "Microsoft.*.Sqlite", "System.Data.SQLite*", "ecto_sqlite3", "sqflite", "ext-*sqlite*",
	]}
	sqlserver: {prisma: "sqlserver", rails: "sqlserver", django: "mssql", laravel: "sqlsrv", deps: [
		"mssql", "tedious", "pymssql", "github.com/*/go-mssqldb", "*:mssql-jdbc", "Microsoft.EntityFrameworkCore.SqlServer", "*.Data.SqlClient",
	]}
}

// A hosted service comes before the engine behind it. A package with several engines gets them all.
detect: traits: database: {
	supabase: {order: 1, deps: ["@supabase/*", "supabase"], when: [{file: "supabase/config.toml"}]}
	planetscale: {order: 3, deps: ["@planetscale/database"]}
	neon: {order: 4, deps: ["@neondatabase/serverless"]}
	// Firebase's own package is as often there for messages or sign-in.
	firebase: {additive: true, deps: ["cloud_firestore", "@google-cloud/firestore", "@react-native-firebase/firestore"], when: [{file: "firestore.rules"}, {file: "database.rules.json"}]}
	mongodb: {additive: true, deps: ["mongodb", "mongoose", "pymongo", "motor", "mongoid", "go.mongodb.org/mongo-driver*", "org.mongodb:*", "*:*-data-mongodb*", "MongoDB.Driver"], when: [{file: "prisma/schema.prisma", contains: "\"mongodb\""}]}
	oracle: {additive: true, deps: ["oracledb", "cx-oracle", "com.oracle.database.jdbc:*", "Oracle.*"]}
	h2: {additive: true, deps: ["com.h2database:h2"]}
	for name, engine in engines {
		(name): {additive: true, deps: engine.deps, when: [
			{file: "prisma/schema.prisma", contains: "\"\(engine.prisma)\""},
			{file: "config/database.yml*", contains: "adapter: \(engine.rails)"},
			{dep: "django", source: "settings.py", contains: "db.backends.\(engine.django)"},
			{dep: "django", file: "**/settings/base.py", contains: "db.backends.\(engine.django)"},
			{dep: "laravel/framework", source: "database.php", contains: "'DB_CONNECTION', '\(engine.laravel)'"},
			{dep: "laravel/framework", file: ".env.example", contains: "\nDB_CONNECTION=\(engine.laravel)"},
		]}
	}
}

detect: traits: orm: {
	for name, row in {
		prisma: {deps: ["prisma", "@prisma/client"], when: [{file: "prisma/schema.prisma"}]}
		drizzle: {deps: ["drizzle-orm"], when: [{file: "drizzle.config.*"}]}
		for name in ["typeorm", "kysely", "mongoose", "sequelize", "objection", "peewee", "tortoise-orm", "mongoid", "sequel", "diesel", "sea-orm"] {(name): deps: [name]}
		"mikro-orm": deps: ["@mikro-orm/core"]
		django: when: [{dep: "django", source: "0001_*.py"}]
		sqlalchemy: deps: ["sqlalchemy", "flask-sqlalchemy", "sqlmodel"]
		activerecord: {ecosystem: "ruby", deps: ["activerecord"], when: [{file: "db/schema.rb"}, {dep: "rails", file: "db/migrate/*.rb"}]}
		eloquent: when: [{dep: "laravel/framework", file: "database/migrations/*.php"}]
		doctrine: deps: ["doctrine/orm"]
		gorm: deps: ["gorm.io/gorm", "github.com/jinzhu/gorm"]
		ent: deps: ["entgo.io/ent"]
		xorm: deps: ["xorm.io/xorm"]
		bun: deps: ["github.com/uptrace/bun"]
		jpa: deps: ["*:*-data-jpa", "*:hibernate-core", "*:quarkus-hibernate-orm*"]
		mybatis: deps: ["*:mybatis*"]
		exposed: deps: ["org.jetbrains.exposed:*"]
		room: deps: ["androidx.room:*"]
		"entity-framework": deps: ["*EntityFramework*"]
		ecto: deps: ["ecto_sql"]
	} {(name): row & {additive: true}}
}

// These two tell a project's type where its frameworks do not. Without a layout, templates may be for e-mail alone.
detect: traits: templates: {
	pages: {order: 1, when: [for name in [
		"templates/base.html", "templates/base/*.html", "templates/layout.html", "templates/*/layout.html", "templates/base.html.twig",
		"views/layouts/application.html.*", "views/layouts/*.blade.php", "views/layout.*", "_Layout.cshtml", "layouts/root.html.heex",
	] {file: "**/\(name)"}]}
	other: when: [for extension in ["html", "erb", "haml", "slim", "blade.php", "twig", "cshtml", "jsp", "ejs", "pug", "hbs", "njk", "tmpl", "templ", "jinja", "heex"] {file: "**/*.\(extension)"}]
}
detect: traits: server: routes: {ecosystem: "node", when: [
	{dep: "next", file: "**/api/**/route.?s"}, {dep: "next", file: "**/pages/api/**"}, {dep: "nuxt", file: "**/server/api/**"},
	{dep: "@sveltejs/kit", file: "**/+*server.?s"}, {dep: "@remix-run/node"}, {dep: "@react-router/node"},
]}

detect: traits: schema: {
	prisma: {order: 1, path: true, when: [{file: "prisma/schema.prisma"}, {file: "schema.prisma"}, {file: "prisma/schema/*.prisma"}]}
	drizzle: {order: 2, ecosystem: "node", path: true, when: [{file: "src/db/schema.ts"}, {file: "db/schema.ts"}, {file: "lib/db/schema.ts"}, {file: "src/server/db/schema.ts"}, {file: "drizzle/schema.ts"}]}
	rails: {order: 3, ecosystem: "ruby", path: true, when: [{file: "db/schema.rb"}, {file: "db/structure.sql"}]}
	sql: {path: true, when: [{file: "schema.sql"}, {file: "db/schema.sql"}]}
}

// These say which ways of narrowing a test command would fail.
detect: traits: library: rust: {ecosystem: "rust", path: true, when: [{file: "src/lib.rs"}]}
detect: traits: binary: rust: {ecosystem: "rust", path: true, when: [{file: "src/main.rs"}]}
detect: traits: testTargets: custom: when: [
	{key: "package.autotests", prefix: "false"}, {file: "Cargo.toml", contains: "[[test]]"}, {dep: "com.android.application"}, {dep: "com.android.library"},
	{dep: "TUnit"}, {dep: "xunit.v3*"}, {file: "Rakefile", contains: "Minitest::TestTask"},
	for folder in ["", "test/", "tests/"] for text in ["discover_tests", "gtest_add_tests", "add_test(NAME ${PROJECT_NAME}"] {file: "\(folder)CMakeLists.txt", contains: text},
]
detect: traits: testNames: byFile: {
	ecosystem: "native"
	when: [
		for name in ["CMakeLists.txt", "test/CMakeLists.txt", "tests/CMakeLists.txt", "cmake/test*.cmake"]
		for text in ["add_test(NAME ${", "add_test(NAME \"${", "add_test(${"] {file: name, contains: text},
	]
}
