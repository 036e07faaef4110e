package policy

detect: {
	minorShare: 20
	generated: ["*.min.js", "*.bundle.js", "*-min.js", ".pnp.*"]
	boilerplate: [
		"a description of this package*", "*generated with*", "*bootstrapped with*", "*scaffolded with*", "a new flutter *", "*your*description*here*", "this template *",
		"todo*", "everything you need to build a svelte*", "write a short summary*", "demo project for spring boot*", "this readme would normally*", "documentation for `*",
		"to start your phoenix server*", "look at the*documentation*", "a sample command-line*", "a starting point for*", "my * application description*",
		"the skeleton application for*", "the laravel framework*", "laravel is a web application framework*", "a progressive node.js framework*",
		"a tauri app*", "an electron application*", "this is an * project created with*", "this is an official starter*", "a short description of*",
		"* keeps the contexts that define your domain*", "the entrypoint for defining your web interface*", "top-level package for*", "this project is a starting point*",
	]
	bundles: [".xcodeproj", ".xcworkspace"]
	projections: [
		".claude/tools/data/aidlc-projection.json", ".kiro/tools/data/aidlc-projection.json",
		".codex/tools/data/aidlc-projection.json", ".opencode/tools/data/aidlc-projection.json",
		".aidlc/tools/data/aidlc-projection.json", ".cursor/tools/data/aidlc-projection.json",
	]

	folders: {
		hidden: {role: "excluded", names: [".*"]}
		installed: {role: "excluded", names: ["node_modules", "bower_components", "__pycache__", "site-packages", "aidlc-docs"]}
		records: {role: "excludedAtRoot", names: ["aidlc"]}
		output: {role: "output", names: ["build", "dist", "target", "vendor", "_build", "deps", "obj", "venv", "pods"]}
		fixtures: {role: "fixture", names: ["testdata", "test-data", "test_data", "fixture", "fixtures", "__fixtures__", "*-fixtures", "*_fixtures", "*-fixture", "__snapshots__", "test[-_]resources", "test[-_]files", "testfiles"]}
		copies: {role: "fixture", names: ["vendor", "vendors", "vendored", "_vendor", "third_party", "third-party", "thirdparty", "3rdparty"]}
		docs: {role: "sample", names: ["doc", "docs", "docs_src", "documentation", "reference", "website", "docsite", "*-docs", "docs-*"], unless: ["mod.rs", "*_test.go"]}
		samples: {role: "sample", names: [
			"example", "examples", "_example", "_examples", "*-examples", "sample", "samples", "demo", "demos",
			"templates", "template-*", "*_template", "playground", "playgrounds", "*-playground", "sandbox",
			"bench", "benches", "benchmark", "benchmarks", "fuzz",
		]}
		scripts: {role: "sample", names: ["scripts"], notBeside: "__init__.py"}
		releases: {role: "sample", names: ["*[a-z][-_][0-9].[0-9]*", "*[a-z][-_][0-9][0-9].[0-9]*", "extern", "external", "externals"], unless: ["*.go", "__init__.py", "mod.rs", "index.*"]}
		chores: {role: "sample", names: ["misc", "installer", "packaging", "hack", "buildscripts", "ci"], beside: "README*", unless: ["__init__.py", "mod.rs"]}
		translations: {role: "sample", names: ["l10n", "locales", "translations"], unless: ["*.go", "*.py", "*.rs", "index.*"]}
		assets: {role: "assets", names: ["static", "wwwroot"]}
		nodePublic: {role: "assets", names: ["public"], beside: "package.json"}
		phpPublic: {role: "assets", names: ["public"], beside: "composer.json"}
		rubyPublic: {role: "assets", names: ["public"], beside: "Gemfile"}
		flutterShells: {role: "assets", names: ["android", "ios", "linux", "macos", "windows", "web"], beside: "pubspec.yaml"}
		reactNativeShells: {role: "assets", names: ["android", "ios"], beside: "metro.config.*"}
		capacitorShells: {role: "assets", names: ["android", "ios"], beside: "capacitor.config.*"}
		tuistBuild: {role: "assets", names: ["tuist"], beside: "*.swift"}
		sbtBuild: {role: "assets", names: ["project"], beside: "build.sbt"}
		laravelTranslations: {role: "assets", names: ["lang"], beside: "artisan"}
		godotAddons: {role: "assets", names: ["addons"], beside: "project.godot"}
		tests: {role: "test", names: [
			"test", "tests", "__tests__", "__mocks__", "spec", "e2e", "cypress", "playwright", "*.tests", "*.test", "*.unittests", "*.integrationtests",
			"*-tests", "test-app", "*-test-app", "*_tests", "integration_test", "androidtest", "commontest", "jvmtest", "*uitests",
		]}
		xcodeTests: {role: "test", names: ["*tests"], beside: "*.xcodeproj/project.pbxproj"}
		source: {role: "source", names: ["src", "app", "lib", "pages", "components", "sources", "internal", "pkg", "cmd"]}
	}

	languages: {
		TypeScript: {
			extensions: [".ts", ".tsx", ".mts", ".cts"], syntax: "js", tests: ["*.test.*", "*.spec.*", "*_test.*", "*.test-d.*", "test.*"]
			// Qt's translations.
			lookalike: {starts: ["<?xml", "<!DOCTYPE TS", "<TS"], files: [
				"??.ts", "???.ts", "*[_.-]??.ts", "*_???.ts", "*_??[_@-]*.ts", "**/translation*/**", "**/[il]1?n/**", "**/lang*/**", "**/locale*/**", "**/ts/*",
			]}
		}
		JavaScript: {extensions: [".js", ".jsx", ".mjs", ".cjs"], syntax: "js", tests: ["*.test.*", "*.spec.*", "*_test.*", "test.*"]}
		Vue: {extensions: [".vue"], syntax: "js"}
		Svelte: {extensions: [".svelte"], syntax: "js"}
		Astro: {extensions: [".astro"]}
		Python: {extensions: [".py"], syntax: "python", tests: ["test_*.py", "*_test.py", "tests.py", "conftest.py"]}
		Go: {extensions: [".go"], syntax: "go", tests: ["*_test.go"]}
		Rust: {extensions: [".rs"], syntax: "rust", tests: ["tests.rs", "*_test.rs", "*_tests.rs"]}
		Java: {extensions: [".java"], syntax: "java", tests: ["*Test.java", "*Tests.java"]}
		Kotlin: {extensions: [".kt"], syntax: "kotlin", tests: ["*Test.kt", "*Tests.kt"]}
		Scala: {extensions: [".scala"], syntax: "scala", tests: ["*Spec.scala", "*Suite.scala", "*Test.scala", "*Tests.scala"]}
		Groovy: {extensions: [".groovy"], tests: ["*Spec.groovy", "*Test.groovy"]}
		"C#": {extensions: [".cs"], syntax: "csharp", tests: ["*Test.cs", "*Tests.cs"]}
		"F#": {extensions: [".fs"], tests: ["*Tests.fs"], lookalike: {files: ["*"], starts: ["#version", "precision ", "uniform ", "varying "]}}
		Ruby: {extensions: [".rb"], syntax: "ruby", tests: ["*_spec.rb", "*_test.rb"]}
		PHP: {extensions: [".php"], syntax: "php", tests: ["*Test.php"]}
		Swift: {extensions: [".swift"], syntax: "swift", tests: ["*Tests.swift", "*Test.swift"]}
		C: {extensions: [".c", ".h"], syntax: "c", tests: ["test_*", "*_test.*", "test.c", "tests.c"]}
		"C++": {extensions: [".cpp", ".cc", ".cxx", ".hpp", ".hh", ".hxx"], shared: [".h"], syntax: "c", tests: ["test_*", "*_test.*", "*_unittest.*", "*-test.*", "tst_*"]}
		"Objective-C": {extensions: [".m", ".mm"], shared: [".h"], tests: ["*Tests.m"], lookalike: {files: ["*.m"], starts: ["function", "classdef", "%"]}}
		Elixir: {extensions: [".ex", ".exs"], syntax: "elixir", tests: ["*_test.exs"]}
		Erlang: {extensions: [".erl"], tests: ["*_SUITE.erl", "*_tests.erl"]}
		Dart: {extensions: [".dart"], syntax: "dart", tests: ["*_test.dart"]}
		Terraform: {extensions: [".tf"]}
		Haskell: {extensions: [".hs"], tests: ["*Spec.hs"]}
		Clojure: {extensions: [".clj", ".cljs", ".cljc"], tests: ["*_test.*"]}
		Lua: {extensions: [".lua"], tests: ["*_spec.lua"]}
		Zig: {extensions: [".zig"]}
		GDScript: {extensions: [".gd"], tests: ["test_*.gd", "*_test.gd"]}
		QML: {extensions: [".qml"], tests: ["tst_*.qml"]}
		Shell: {extensions: [".sh", ".bash"], auxiliary: true}
	}
}
