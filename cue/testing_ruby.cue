package policy

testing: runners: rspec: {
	calls: rspec: "{exec} rspec"
	direct: "{exec} rspec"
	valueFlags: ["--require", "-r", "--format", "-f", "--tag", "-t", "-I", "--order"]
	targets: file: {match: #"^[^\[\]:]+_spec\.rb$"#, args: ["{file}"]}
	expect: "[1-9][0-9]* examples*, 0 failures"
	reports: json: {
		reader:    "rspec"
		ecosystem: "ruby"
		append: SPEC_OPTS: "--require '{temp}/formatter.rb' --format progress --format RunnerFormatter --out '{report}'"
		// RSpec's own JSON joins the groups' names into one text.
		write: "formatter.rb": """
			require "rspec/core/formatters/json_formatter"
			class RunnerFormatter < RSpec::Core::Formatters::JsonFormatter
			  RSpec::Core::Formatters.register self
			  private def format_example(example)
			    super.merge(groups: example.example_group.parent_groups.reverse.map(&:description))
			  end
			end
			"""
	}
	signs: {
		finished: [#"^[1-9]\d* examples?, "#]
		failed: [#"^\d+ examples?, [1-9]\d* failures?"#]
		broken: [#"errors? occurred outside of examples"#]
		empty: [#"^0 examples, "#]
		tally: [#"^(\d+) examples?, 0 failures, (\d+) pending"#]
	}
}

testing: runners: rails: {
	calls: "rails test": "bin/rails"
	direct: "bin/rails test"
	targets: file: {match: #"^[^*?\[\]{}:]+_test\.rb$"#, args: ["{file}"]}
	expect: "[1-9][0-9]* runs, "
	reports: listing: {reader: "minitest", ecosystem: "ruby", flags: ["--verbose"], append: TESTOPTS: "-v", output: true}
	signs: {
		finished: [#"^[1-9]\d* (runs|tests), \d+ assertions"#]
		failed: [#"^\d+ (runs|tests), \d+ assertions, ([1-9]\d* failures|0 failures, [1-9])"#]
		empty: [#"^0 (runs|tests), 0 assertions"#]
		tally: [#"^(\d+) (?:runs|tests), .* (\d+) skips"#]
	}
}

testing: runners: minitest: {
	calls: "rake test": "{exec} rake"
	// Rake::TestTask reads TEST as a glob.
	targets: file: {match: #"^[\w/.-]*(_test|/test_\w+|/spec_\w+)\.rb$"#, args: ["{file}"], unless: "testTargets"}
	join: {prefix: "TEST={", with: ",", suffix: "}"}
	reports: listing: {reader: "minitest", ecosystem: "ruby", append: TESTOPTS: "-v", output: true}
	signs: {
		finished: [#"^[1-9]\d* (runs|tests), \d+ assertions"#]
		failed: [#"^\d+ (runs|tests), \d+ assertions, ([1-9]\d* failures|0 failures, [1-9])"#]
		empty: [#"^0 (runs|tests), 0 assertions"#]
		tally: [#"^(\d+) (?:runs|tests), .* (\d+) skips"#]
	}
}
