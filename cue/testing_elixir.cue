package policy

testing: runners: mix: {
	calls: "mix test": "mix"
	direct: "mix test"
	valueFlags: ["--include", "--exclude"]
	drop: ["--cover"]
	targets: file: {match: #"^[^:]+_test\.exs$"#, args: ["{file}"]}
	reports: trace: {reader: "mix", ecosystem: "elixir", flags: ["--trace"], intercept: ["mix test"], output: true}
	signs: {
		// The summaries that begin with "Result" are those of 1.20 and later.
		passed: [#"^Result: [1-9]\d*(/\d+)? passed"#]
		finished: [#"^(\d+ \w+, )*[1-9]\d* (tests?|doctests?|propert\w+), "#]
		failed: [#"^(\d+ \w+, )+[1-9]\d* failures?"#, #"^Failed: [1-9]\d* \w+"#]
		broken: [#"^== Compilation error in file "#]
		empty: [#"^There are no tests to run"#, #"^(0 tests, )?0 failures"#, #"^Paths given to "mix test" did not match"#, #"^Result: 0 (tests|passed)"#]
		tally: [#"^(\d+) tests?, 0 failures, (\d+) (?:skipped|excluded)(?: \(\d+ excluded\))?$"#]
	}
}
