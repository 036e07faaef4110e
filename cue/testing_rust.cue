package policy

testing: runners: cargo: {
	calls: {"cargo test": "cargo", "cargo nextest": "cargo", "cargo nextest run": "cargo"}
	standalone: "cargo test -p {name}"
	asides: ["cargo fmt", "cargo clippy", "cargo check", "$[({]CARGO*[)}] test"]
	keep: ["--all-features", "--no-default-features", "--features", "--features=*"]
	valueFlags: ["--features"]
	targets: {
		integration: {order: 1, match: #"^tests/(\w[\w-]*)(?:/main)?\.rs$"#, args: ["--test", "{1}"], unless: "testTargets"}
		library: {order: 2, match: #"^src/lib\.rs$"#, args: ["--lib"]}
		binary: {order: 3, match: #"^src/(main\.rs|bin/.*\.rs)$"#, args: ["--bins"]}
		// A module of a crate with a library may yet belong to its binary, which --tests includes.
		module: {order: 4, match: #"^src/([\w/]+?)(?:/mod)?\.rs$"#, args: ["--lib"], filter: "{1}::", separator: "::", needs: "library", unless: "binary"}
		anyModule: {order: 5, match: #"^src/([\w/]+?)(?:/mod)?\.rs$"#, args: ["--tests"], filter: "{1}::", separator: "::"}
		customIntegration: {match: #"^tests/.*\.rs$"#, args: ["--test", "*"], needs: "testTargets"}
	}
	condition: {
		match: ##"^#!\[cfg\(feature\s*=\s*"(\w[\w-]*)"\)\]"##
		part:  ##"^\s*#!?\[cfg\((?:all\((?:test, )?)?feature = "(\w[\w-]*)"(?:, feature = "(\w[\w-]*)")?"##
		arg:   "--features={1}"
		all:   "--all-features"
	}
	expect: "ok. [1-9][0-9]* passed"
	direct: "cargo test -p {name}"
	filter: {
		name: #"^([\w:]+)(?: \(example \d+\))?$"#
		flags: ["--"]
		// Filters add up, so a call that may have one of its own gets none.
		when: "^( --?[a-zA-Z][^ ]*| (-[pjF]|--(package|test|bin|features|exclude|target|profile|jobs|manifest-path)) [^ ]+)*$"
		intercept: ["cargo test", "cargo nextest run"]
	}
	canary: {
		name: "runner_canary"
		files: [{when: #"^(src|tests)/.*\.rs$"#, use: "tests/runner_canary.rs"}]
		texts: [{use: """
			#[test]
			fn {name}() {
			    panic!("this test must fail");
			}
			"""}]
	}
	reports: keepGoing: {
		reader:    "cargo"
		ecosystem: "rust"
		calls: ["cargo test", "cargo nextest run"]
		flags: ["--no-fail-fast"]
		// cargo refuses a switch that is given twice.
		unless: ["--no-fail-fast"]
		first: true
		intercept: ["cargo test", "cargo nextest run"]
	}
	reports: console: {
		reader:    "cargo"
		ecosystem: "rust"
		env: {NEXTEST_STATUS_LEVEL: "skip", NEXTEST_HIDE_PROGRESS_BAR: "1"}
		output: true
	}
	signs: {
		passed: [#"^test result: \w+\. [1-9]\d* passed"#, #"^\s+Summary \[.* [1-9]\d* passed"#]
		failed: [#"^test result: FAILED\. \d+ passed; [1-9]"#, #"^thread '.*' .*has overflowed its stack"#, #"^\s+Summary \[.* [1-9]\d* failed"#]
		broken: [#"^error: could not compile "#]
		empty: [#"^test result: ok\. 0 passed"#, #"^\s+Summary \[.*\] 0 tests run"#]
	}
}
