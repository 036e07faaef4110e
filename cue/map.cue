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
	components:      6
	edges:           60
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
	]
	plainMembers: [
		"new", "init", "initialize", "default", "fmt", "from", "clone", "deref*", "drop", "[Ee]quals", "hash", "hashCode", "GetHashCode", "[Tt]oString", "String", "to_s", "build",
		"render", "[Dd]ispose", "copyWith", "[Oo]n[A-Z]*", "mount", "handle_*", "ngOn*", "initState", "createState", "view[DW]i*", "component[DW]i*", "constructor", "m_*", "toJson", "fromJson",
	]
}

map: holdings: {
	routes: {order: 1, one: "route", when: [
		{syntax: ["js"], code: ["app|router|server|fastify|routes.get|post|put|patch|delete(TEXT,"], named: ["/*"]},
		{syntax: ["python"], code: ["@WORD.route|get|post|put|patch|delete(TEXT"], named: ["/*"]},
		{syntax: ["python"], files: ["urls.py"], code: ["path|re_path(TEXT,"], named: ["?*"]},
		{syntax: ["go"], code: [".GET|POST|PUT|DELETE|PATCH|Get|Post|Put|Delete|HandleFunc(TEXT,"], named: ["/*", "[GPD]* /*"]},
		{syntax: ["rust"], code: ["[get|post|put|patch|delete(TEXT", ".route(TEXT,"], named: ["/*"]},
		{syntax: ["php"], code: ["Route::get|post|put|patch|delete(TEXT"], named: ["?*"]},
		{syntax: ["csharp"], code: [".MapGet|MapPost|MapPut|MapDelete(TEXT"]},
		{syntax: ["elixir"], files: ["router.ex"], code: ["get|post|put|patch|delete|live TEXT,"]},
	]}
	endpoints: {order: 2, one: "API endpoint", when: [{files: ["**/pages/api/**", "**/app/**/route.[jt]s", "+server.[jt]s", "**/server/api/**/*.[jt]s"]}]}
	controllers: {order: 2, one: "controller", when: [{files: ["?*Controller.*", "*_controller.*", "*.controller.*"], not: ["*ViewController.*"]}]}
	commands: {order: 3, one: "command", when: [
		{syntax: ["go"], code: ["Command{Use: TEXT"]},
		{syntax: ["python"], code: ["command() def NAME"]},
		{files: ["**/management/commands/[a-z]*.py", "**/Console/Commands/**", "**/Command/**/*Command.php", "**/mix/tasks/**"]},
	]}
	tables: {order: 4, one: "database model", when: [
		{syntax: ["python"], code: ["__tablename__ = TEXT"]},
		{syntax: ["python"], code: ["class NAME(models|db.Model)"]},
		{syntax: ["ruby"], code: ["class NAME < ApplicationRecord|ActiveRecord"], not: ["**/db/**"], notNamed: ["ApplicationRecord"]},
		{syntax: ["php"], code: ["class NAME extends Model|Authenticatable"]},
		{syntax: ["java", "kotlin", "js"], code: ["@Entity"]},
		{syntax: ["js"], code: ["pgTable|sqliteTable|mysqlTable(TEXT", "mongoose.model(TEXT"]},
		{syntax: ["elixir"], code: ["schema TEXT do"]},
	]}
	migrations: {order: 4, one: "migration", minor: true, when: [{files: ["**/[Mm]igrations/[0-9]*", "**/migrations/Version[0-9]*", "**/db/migrate/*", "**/db/data/[0-9]*", "**/migrations/versions/*"]}]}
	screens: {order: 5, one: "screen", when: [
		{files: ["**/pages/**/*.vue", "**/views/**/*.vue", "**/pages/**/*.[jt]sx", "**/app/**/page.[jt]sx", "+page.svelte", "*_live.ex", "*-page.component.ts"], not: ["_*", "**/components/**"]},
		{files: ["*_page.dart", "*_screen.dart", "*Screen.*", "*ViewController.*"]},
		{files: ["*Activity.java", "*Activity.kt", "*Fragment.java", "*Fragment.kt"], code: ["onCreate|onCreateView|onViewCreated|onCreatePreferences("]},
	]}
	jobs: {order: 6, one: "background job", when: [
		{files: ["**/[Jj]obs/*[Jj]ob.*", "**/workers/*_worker.*", "**/Jobs/*.php"], not: ["application_job.rb"]},
		{syntax: ["python"], code: ["@shared_task def NAME", "app|celery.task def NAME"]},
		{syntax: ["java", "kotlin"], files: ["*Worker.*"], code: ["doWork("]},
	]}
	components: {order: 7, one: "UI component", when: [
		{files: ["*.vue", "*.svelte", "*.component.ts", "**/components/**/*.[jt]sx", "[A-Z]*.[jt]sx"]},
		{syntax: ["swift"], code: ["struct NAME: View"]},
		{syntax: ["dart"], code: ["class NAME extends StatelessWidget|StatefulWidget|ConsumerWidget|HookWidget"], notNamed: ["_*"]},
		{syntax: ["kotlin"], code: ["@Composable fun NAME"]},
	]}
	settings: {order: 9, one: "file of settings", many: "files of settings", minor: true, when: [{files: ["/config/**", "**/Config/*.php"]}]}
	services: {order: 8, one: "service", when: [{files: ["?*Service.*", "*_service.*", "*.service.*"], not: ["I[A-Z]*.cs"]}]}
}
