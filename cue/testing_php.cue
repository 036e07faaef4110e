package policy

testing: runners: phpunit: {
	calls: {phpunit: "vendor/bin/phpunit", "artisan test": "php artisan"}
	direct: "vendor/bin/phpunit"
	valueFlags: ["-c", "--configuration", "--bootstrap", "-d"]
	drop: ["--coverage-*=*", "--coverage-text"]
	// Before version 10, a second path is ignored; a filter works in all.
	lead: ["--filter"]
	targets: class: {match: #"(^|/)\w+Test\.php$"#, args: ["{stem}"]}
	// A bare CartTest would also match ShoppingCartTest.
	join: {prefix: "/(^|[^A-Za-z0-9_])(", with: "|", suffix: ")::/"}
	reports: junit: {reader: "phpunit", ecosystem: "php", flags: ["--log-junit", "{report}"], intercept: ["phpunit"]}
	reports: faults: {reader: "php-faults", ecosystem: "php", output: true}
	signs: {
		passed: [#"^OK \([1-9]\d* tests?"#, #"^\s+Tests: .*\b[1-9]\d* passed"#]
		failed: [#"^Tests: \d+, Assertions: \d+.*(Errors|Failures): [1-9]"#, #"^\s+Tests: .*\b[1-9]\d* failed"#]
		broken: [#"^(PHP )?Parse error: "#, #"^ParseError: "#]
		empty: [#"^No tests executed!"#, #"^\s+INFO\s+No tests found"#]
		skipped: [#"^Tests: \d+, Assertions: 0\b"#]
		tally: [#"^Tests: (\d+), Assertions: [1-9].*(?:Skipped|Incomplete): (\d+)"#]
	}
}

testing: runners: pest: {
	calls: {pest: "vendor/bin/pest", "artisan test": "php artisan"}
	valueFlags: ["-c", "--configuration"]
	drop: ["--coverage", "--min=*", "--parallel"]
	targets: file: {match: #"Test\.php$"#, args: ["{file}"]}
	reports: junit: {reader: "phpunit", ecosystem: "php", flags: ["--log-junit", "{report}"]}
	reports: faults: {reader: "php-faults", ecosystem: "php", output: true}
	signs: {
		passed: [#"^\s+Tests: .*\b[1-9]\d* passed"#]
		failed: [#"^\s+Tests: .*\b[1-9]\d* failed"#]
		broken: [#"^\s+ParseError\b"#]
		empty: [#"^\s+INFO\s+No tests found"#, #"^\s+Tests: +\d+ (skipped|todos?)"#]
	}
}
