package policy

affected: {
	inert: [
		"*.md", "*.mdx", "*.rst", "*.adoc", "*.png", "*.jpg", "*.jpeg", "*.gif", "*.ico", "LICENSE*", "NOTICE*", "AUTHORS*", "CODEOWNERS",
		".gitignore", ".editorconfig", ".mailmap", ".github/**", ".vscode/**", ".idea/**", ".claude/**", ".runner/**", "aidlc/**",
	]
	testData: ["**/testdata/**", "**/fixtures/**", "**/test/**", "**/tests/**", "**/spec/**", "**/__*__/**"]
	benchmarks: ["*.bench.*", "*.benchmark.*"]
	enclosing: ["__init__.py", "conftest.py"]
	shared: [
		"setup.py", "settings.py", "**/settings/*.py", "**/migrations/*.py", "**/templatetags/*.py", "**/management/commands/*.py",
		"*.config.?s", "*.config.[cm]?s", "vitest.workspace.*", "*.setup.?s", "*.setup.?sx", "setupTests.*", "setup-*test.?s", "**/__mocks__/**", ".mocharc.*",
		"build.rs", "Package.swift", "*.gradle.kts", "mix.exs", "test_helper.*", "spec_helper.rb", "rails_helper.rb", "config/**",
	]
	// In all but Go, a linker, a trait or an extension function can join two files that no import does.
	together: {Go: "folder", Rust: "package", C: "package", "C++": "package", "C#": "package", Kotlin: "package", Swift: "package"}
	reading: {
		calls: [
			"open", "Open", "fopen", "ifstream", "read", "read_text", "read_bytes", "read_to_string", "readlines", "readText", "readLines",
			"ReadFile", "readFile", "readFileSync", "readTextFile", "createReadStream", "file_get_contents", "read!", "contentsOfFile",
			"readString", "readAllBytes", "readAllLines", "ReadAllText", "ReadAllLines", "readAsString", "readAsStringSync", "fromFile",
			"FileReader", "FileInputStream", "getResource", "getResourceAsStream", "get_data", "open_text", "resource_string", "joinpath",
			"testfile", "DocFileSuite", "ParseFiles", "ParseGlob", "DirFS", "ReadDir", "readdir", "readdirSync", "read_dir", "listdir",
			"iterdir", "glob", "rglob", "Glob", "globSync", "WalkDir", "include_dir",
		]
		anchors: ["__file__", "__dirname", "__dir__", "__DIR__", "external_resource"]
		resources: ["**/src/main/resources/**", "**/src/*Main/resources/**"]
		ignored: ["setup.py", "hatch_build.py", "noxfile.py", "**/doc*/**/conf.py", ".github/**"]
	}
	mostTargets: 40
	first: {tests: 5, from: 30}
}
