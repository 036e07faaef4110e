package policy

map: {
	smallRepository: 20
	largePartition:  50
	manyPartitions:  20
	moduleFiles:     3
	splitFiles:      20
	modules:         24
	splitShare:      30
	rows:            50
	pages:           15
	components:      5
	edges:           8
	wrappers: ["src", "lib", "main", "java", "kotlin", "scala", "source", "sources", "packages", "crates", "pkg", "*main"]
	attached: ["*migrations", "migrate", "management", "concerns"]
	entryFiles: ["doc.go", "*.go", "__init__.py", "lib.rs", "mod.rs", "main.rs", "index.*", "mod.ts", "package-info.java"]
	unlisted: ["aidlc", "aidlc-docs"]
	decisions: [
		"**/architecture.md", "**/architecture.rst", "design.md", "rationale.md", "doc*/design.*", "doc*/project-layout.md",
		"**/adr/*.md", "**/adrs/*.md", "**/decisions/*.md",
	]
	unnamed: ["index", "page", "+page", "route", "+server", "__init__", "mod", "lib", "\\[*", "(*"]
	guides: ["agents.md", "claude.md", "architecture.md", "contributing.md", "development.md", "hacking.md", "readme.md", ".github/copilot-instructions.md", "doc*/*architecture*.md", "doc*/*structure*.md"]
	plainBases: [
		"Object", "NSObject", "*QObject", "Any*", "*ABC", "Generic", "Codable", "Decodable", "Encodable", "Equatable", "Hashable", "Identifiable", "Sendable", "CaseIterable",
		"Comparable", "Serializable", "Parcelable", "Cloneable", "Closeable", "AutoCloseable", "IDisposable", "IEquatable", "Stringable", "JsonSerializable", "Product",
		"Application*", "*Controller", "Model", "*Exception", "*Error", "Migration",
	]
	sideFolders: [
		"script", "scripts", "tool", "tools", "tooling", "dev", "devtools", "build", "hack", "extra", "contrib", "docker", "deploy", "deployment", "ci",
		"gen", "generate", "codegen", "*migrations", "migration", "migrate", "seed", "seeds", "seeders", "mock", "mocks", "test*", "*[-_]test", "*[-_]test[-_]*", "*bench*", "fuzz*", "xtask", "magefile*",
	]
	programNames: ["*main*", "*app", "*application", "*server", "*cli", "program", "index", "run", "start*", "launch*", "daemon", "bot", "cmd/", "bin/"]
	praise: [
		"fast", "blazing", "blazingly", "lightning-fast", "simple", "easy", "easy-to-use", "powerful", "modern", "flexible", "beautiful", "elegant", "sleek", "intuitive",
		"user-friendly", "feature-rich", "full-featured", "robust", "awesome", "amazing", "ultimate", "best", "premier", "leading", "next-generation",
	]
	cautions: ["must", "never", "only", "always", "should", "instead", "warning", "deprecated", "unless", "not", "since", "because", "automatically", "atomically"]
	plainWords: [
		"the", "and", "for", "with", "from", "that", "this", "all", "are", "its", "any", "new", "given", "use", "used", "using", "class", "type", "struct", "interface",
		"function", "method", "object", "instance", "package", "module", "folder", "directory", "file", "code", "component", "hook", "helper", "util", "utility", "utilities",
		"represent", "return", "create", "contain", "provide", "implement", "implementation", "define", "definition", "handle", "hold", "get", "set", "base", "common", "shared",
		"system", "application", "app", "data", "value", "model", "related", "various", "specified", "current", "list", "functionality", "react", "custom", "reusable",
		"management", "manage", "source", "static", "asset", "which", "into", "within", "logic", "information", "about", "single", "main",
	]
}

// A migration may copy a model as it once was.
let migrationFolders = ["**/*[Mm]igrations/**", "**/migrate/**", "**/alembic/**", "**/priv/repo/**"]

let modelSigns = [
	{syntax: ["python"], code: ["__tablename__ = TEXT"]},
	{syntax: ["python"], code: ["class NAME(models|db.Model)"], notNamed: ["*Mixin", "Abstract*", "Base*", "*Base", "*Model"]},
	{syntax: ["java", "kotlin"], code: ["@Entity"]},
	{syntax: ["js"], code: ["pgTable|sqliteTable|mysqlTable(TEXT", "mongoose.model(TEXT"]},
	{syntax: ["elixir"], code: ["schema TEXT do"]},
]

map: holdings: {
	routes: {order: 1, one: "route", located: true, usualIn: ["routes", "router", "routers"], when: [
		{syntax: ["js"], code: ["app|router|server|fastify|routes.get|post|put|patch|delete(TEXT,"], named: ["/*"]},
		{syntax: ["python"], code: ["@WORD.route|get|post|put|patch|delete(TEXT"], named: ["/*"]},
		{syntax: ["go"], code: [".GET|POST|PUT|DELETE|PATCH|Get|Post|Put|Delete|HandleFunc(TEXT,"], named: ["/*", "[GPD]* /*"], not: ["*client*", "**/client/**"]},
		{syntax: ["csharp"], code: [".MapGet|MapPost|MapPut|MapDelete(TEXT"]},
	]}
	commands: {order: 3, one: "command", located: true, usualIn: ["cmd", "cli", "command", "commands"], when: [
		{syntax: ["go"], code: ["Command{Use: TEXT"]},
		{syntax: ["python"], code: ["command() def NAME"]},
	]}
	tables: {order: 4, one: "database model", usualIn: ["model", "models", "entity", "entities"], when: [for sign in modelSigns {sign, not: migrationFolders}]}
	jobs: {order: 6, one: "background job", when: [{syntax: ["python"], code: ["@shared_task def NAME", "app|celery.task def NAME"]}]}
}

map: starts: {
	orchestrator: {order: 50, when: [{syntax: ["csharp"], code: ["DistributedApplication.CreateBuilder("]}]}
	framework: when: [{config: ["config.ru", "public/index.php"]}, {files: ["[aw]sgi.py"], code: ["get_wsgi_application|get_asgi_application("]}]
	next: when: [{config: [for root in ["", "src/"] for file in ["pages/_app", "app/layout"] {"\(root)\(file).[jt]s*"}]}]
	server: when: [
		{config: ["web/app.php", "www/index.php", "webroot/index.php"]},
		{syntax: ["php"], files: ["/index.php"], code: ["require|require_once"]},
		{syntax: ["python"], code: ["app|application = FastAPI|Flask|Starlette|Sanic|Quart|Litestar("]},
		{syntax: ["java", "kotlin"], code: ["@SpringBootApplication"]},
		{syntax: ["csharp"], files: ["Program.cs"], code: ["WebApplication|Host.CreateBuilder|CreateDefaultBuilder|CreateApplicationBuilder("]},
		{syntax: ["js"], code: ["NestFactory.create", "app.whenReady("]},
		{syntax: ["js"], files: ["index.*", "main.*", "server.*", "app.*"], code: ["app|server|httpServer|fastify.listen("]},
	]
	browser: {order: 200, when: [{syntax: ["js"], files: ["main.*", "**/src/index.*"], code: ["createRoot|createApp|bootstrapApplication("]}]}
}
