package policy

// A name with "%" or "$" may be a template for several cases. The exceptions stand for hooks.
let jsFilter = {
	name:    #"^[^%$\n\r]+$"#
	except:  #"^\((file|suite)\)$|^"(before|after) \w+" hook"#
	pattern: true
}

let jsCanary = {
	name: "runner canary"
	files: [
		{when: #"(^|/)(test[-_])([^/]*)$"#, use: "${1}${2}runner-canary-${3}"},
		{when: #"([^/]*)$"#, use: "runner-canary.${1}"},
	]
}

let mustFail = """
	('{name}', () => {
	  throw new Error('this test must fail');
	});
	"""

testing: runners: vitest: {
	calls: {"vitest run": "{exec} vitest", "vitest --run": "{exec} vitest", vitest: "{exec} vitest run"}
	valueFlags: ["--project", "--config", "-c", "--environment", "--reporter", "--pool", "--mode", "--exclude", "--testTimeout", "--test-timeout"]
	switches: ["--run", "--globals", "--passWithNoTests", "--no-*"]
	drop: ["--coverage*"]
	asides: ["tsc tsconfig.spec.json", "tsc tsconfig.test.json"]
	targets: file: {match: #"[._-](test|spec)\.[cm]?[jt]sx?$"#, args: ["{file}"]}
	expect: "Tests .*[1-9][0-9]* passed"
	direct: "{exec} vitest run"
	filter: {
		jsFilter
		join: {prefix: "--testNamePattern=(", with: "|", suffix: ")"}
		unless: " (-t|--test-?[nN]ame-?[pP]attern)"
		conflicts: {files: ["vite*.config.*"], match: "testNamePattern"}
		nodeScript: reports.tasks.nodeScript
	}
	canary: {jsCanary, texts: [{use: "import { test } from 'vitest';\n\ntest\(mustFail)"}]}
	reports: tasks: {
		reader:    "jest"
		ecosystem: "node"
		reporters: true
		flags: ["--reporter=default", "--reporter={temp}/vitest.cjs"]
		nodeScript: #"/vitest/vitest\.mjs$"#
	}
	signs: {
		coverage: [#"^ERROR: (Coverage for|Uncovered) .* threshold"#]
		passed: [#"^\s*Tests  .*\b[1-9]\d* passed"#]
		failed: [#"^\s*Tests  [1-9]\d* failed"#]
		broken: [#"⎯ Failed Suites \d+ ⎯"#, #"⎯ Startup Error ⎯"#]
		empty: [#"^No test files found"#, #"^\s*Tests  (no tests|\d+ (skipped|todo))"#]
	}
}

testing: runners: jest: {
	calls: {jest: "{exec} jest", "jest.js": "{exec} jest", "react-scripts test": "{exec} react-scripts", "craco test": "{exec} craco"}
	valueFlags: ["--config", "-c", "--env", "--maxWorkers", "-w", "--testTimeout", "--selectProjects", "--reporters"]
	switches: ["--runInBand", "-i", "--ci", "--verbose", "--silent", "--forceExit", "--passWithNoTests", "--detectOpenHandles", "--no-*"]
	drop: ["--coverage", "--coverage=*", "--collectCoverage"]
	// Without this flag, a path is read as a regular expression.
	lead: ["--runTestsByPath"]
	targets: file: {match: #"([._-](test|spec)|(^|/)(test|__tests__/.*))\.[cm]?[jt]sx?$"#, args: ["{file}"]}
	expect: "Tests: .*[1-9][0-9]* passed"
	direct: "{exec} jest"
	filter: {
		jsFilter
		join: {prefix: "--testNamePattern=(", with: "|", suffix: ")"}
		unless: " (-t|--test-?[nN]ame-?[pP]attern)"
		conflicts: {files: ["jest.config.*"], match: "testNamePattern"}
		nodeScript: reports.json.nodeScript
	}
	canary: {
		jsCanary
		texts: [
			{when: #"from ['"]@jest/globals"#, use: "import { test } from '@jest/globals';\n\ntest\(mustFail)"},
			{when: "@jest/globals", use: "const { test } = require('@jest/globals');\n\ntest\(mustFail)"},
			{use: "test\(mustFail)"},
		]
	}
	reports: json: {
		reader:    "jest"
		ecosystem: "node"
		unless: ["--outputFile"]
		flags: ["--json", "--outputFile={report}"]
		nodeScript: #"/(jest(-cli)?/bin/jest|(react-scripts|craco|craco/dist)/scripts/test)\.js$"#
	}
	signs: {
		coverage: [#"^Jest: .*([cC]overage (threshold|data) for |Coverage for .* threshold|Uncovered count for )"#]
		passed: [#"^Tests: .*\b[1-9]\d* passed"#]
		failed: [#"^Tests: +[1-9]\d* failed"#]
		broken: [#"● Test suite failed to run"#]
		empty: [#"^No tests found"#, #"^Tests: +(0 total|\d+ (skipped|todo))"#]
	}
}

testing: runners: mocha: {
	compiled: true
	calls: {mocha: "{exec} mocha", "_mocha": "{exec} mocha"}
	valueFlags: ["--require", "-r", "--reporter", "-R", "--timeout", "-t", "--ui", "-u", "--config", "--file", "--import", "--loader", "--extension", "--slow", "-s", "--exclude", "--ignore"]
	switches: ["--recursive", "--exit", "--bail", "-b", "--check-leaks", "--parallel", "--colors", "--forbid-only", "--no-*"]
	targets: file: {match: #"^[^*?\[\]{}]+\.[cm]?[jt]sx?$"#, args: ["{file}"]}
	expect: "[1-9][0-9]* passing"
	direct: "{exec} mocha"
	filter: {
		jsFilter
		join: {prefix: "--grep=(", with: "|", suffix: ")"}
		unless: " (-[gfi]|--(f?grep|invert))"
		variables: ["MOCHA_OPTIONS"]
		conflicts: {files: [".mocharc*", "package.json"], match: #"\b(f?grep|invert)["']?\s*:"#}
		nodeScript: reports.events.nodeScript
	}
	canary: {jsCanary, texts: [{when: #"(?m)^suite\("#, use: "test\(mustFail)"}, {use: "it\(mustFail)"}]}
	reports: events: {
		reader:    "jest"
		ecosystem: "node"
		reporters: true
		flags: ["--require", "{temp}/mocha.cjs"]
		nodeScript: #"/mocha/bin/_?mocha(\.js)?$"#
	}
	signs: {
		// As nyc and c8 word it.
		coverage: [#"^ERROR: Coverage for .* threshold"#]
		passed: [#"^\s+[1-9]\d* passing \("#]
		failed: [#"^\s+[1-9]\d* failing$"#]
		broken: [#"^\s*Exception during run:"#]
		empty: [#"^\s+0 passing \("#, #"^Error: No test files found"#]
	}
}

testing: runners: node: {
	compiled: true
	calls: {"node --test": "node", "tsx --test": "{exec} tsx"}
	valueFlags: ["--import", "--require", "-r", "--loader", "--test-reporter", "--test-concurrency", "--test-timeout", "--env-file", "--conditions"]
	switches: ["--experimental-*", "--no-*", "--test-force-exit"]
	drop: ["--experimental-test-coverage", "--test-coverage-*"]
	targets: file: {match: #"^[^*?\[\]{}]+\.[cm]?[jt]s$"#, args: ["{file}"]}
	expect: " pass [1-9]"
	direct: "node --test"
	filter: {
		jsFilter

		// A subtest runs only if the test around it does.
		suites: true
		join: {prefix: "--test-name-pattern=(", with: "|", suffix: ")"}
		first:  true
		when:   " --test( |$)"
		unless: " --test-name-pattern"
		intercept: ["node"]
	}
	canary: {
		jsCanary
		texts: [
			{when: #"(?m)^import\b"#, use: "import { test } from 'node:test';\n\ntest\(mustFail)"},
			{use: "const { test } = require('node:test');\n\ntest\(mustFail)"},
		]
	}
	// Node wants as many destinations as reporters, unless there is just one.
	reports: alone: {
		reader:    "jest"
		ecosystem: "node"
		reporters: true
		when: ["--test"]
		unless: ["--test-reporter"]
		flags: ["--test-reporter={temp}/node.cjs", "--test-reporter-destination=stdout", "--test-reporter=spec", "--test-reporter-destination=stdout"]
		first: true
		intercept: ["node"]
		nodeScript: #"/tsx/dist/cli\.m?js$"#
	}
	reports: besideReporter: {
		reader:    "jest"
		ecosystem: "node"
		reporters: true
		when: ["--test", "--test-reporter"]
		unless: ["--test-reporter-destination"]
		flags: ["--test-reporter={temp}/node.cjs", "--test-reporter-destination=stdout", "--test-reporter-destination=stdout"]
		first: true
		intercept: ["node"]
		nodeScript: #"/tsx/dist/cli\.m?js$"#
	}
	reports: besideDestination: {
		reader:    "jest"
		ecosystem: "node"
		reporters: true
		when: ["--test", "--test-reporter-destination"]
		flags: ["--test-reporter={temp}/node.cjs", "--test-reporter-destination=stdout"]
		first: true
		intercept: ["node"]
		nodeScript: #"/tsx/dist/cli\.m?js$"#
	}
	signs: {
		passed: [#"^[#ℹ] pass ([1-9]\d*)$"#]
		hollow: [#"^ok \d+ - .*\.[cm]?[jt]s$"#, #"^✔ .*\.[cm]?[jt]s \([\d.]+ms\)$"#]
		failed: [#"^[#ℹ] fail [1-9]"#]
		// A file that does not load is reported as one failed test.
		broken: [#"^  exitCode: [1-9]"#, #"^  'test failed'$"#]
		empty: [#"^[#ℹ] pass 0$"#, #"^Could not find '"#]
	}
}

// It has no targets, since a run of some files falls short of the coverage that it demands.
testing: runners: tap: {
	calls: tap: "{exec} tap"
	signs: {
		passed: [#"^# \{ total: \d+, pass: [1-9]"#]
		// A line that is not indented is a whole file's, which also fails when it does not load.
		failed: [#"^ +not ok \d+([^#]|\\[#])*(# time=.*)?$"#]
		empty: [#"^# \{ total: \d+, (pass: 0, )?skip: \d+ \}"#]
	}
}

testing: runners: bun: {
	calls: "bun test": "bun"
	valueFlags: ["--preload", "--timeout"]
	drop: ["--coverage"]
	// Without "./", a path is read as a filter.
	targets: file: {match: #"[._](test|spec)\.[cm]?[jt]sx?$"#, args: ["./{file}"]}
	expect: "[1-9][0-9]* pass"
	direct: "bun test"
	reports: junit: {
		reader:    "bun"
		ecosystem: "node"
		flags: ["--reporter=junit", "--reporter-outfile={report}"]
		append: BUN_OPTIONS: "--reporter=junit --reporter-outfile={report}"
		repeats: true
		junit: {nested: true, unloaded: #"^\(unhandled error\)\n"#, errored: #"^\(unnamed\)\n"#}
	}
	signs: {
		unlisted: [#"^# Unhandled error between tests"#]
		passed: [#"^ *[1-9]\d* pass$"#]
		failed: [#"^\(fail\) "#]
		broken: [#"^# Unhandled error between tests"#]
		empty: [#"^ *0 pass$"#, #"^(error: )?(No tests found|0 test files matching)"#, #"^The following filters did not match"#, #"^Test filter .* had no matches"#]
	}
}

testing: runners: deno: {
	calls: "deno test": "deno"
	direct: "deno test"
	valueFlags: ["--config", "-c", "--import-map"]
	switches: ["-A", "--allow-*", "--unstable*", "--doc", "--parallel", "--no-*", "--trace-leaks"]
	drop: ["--coverage*"]
	targets: file: {match: #"^[^*?]+\.m?[jt]sx?$"#, args: ["{file}"]}
	expect: "[1-9][0-9]* passed"
	signs: {
		passed: [#"^(ok|FAILED) \| [1-9]\d* passed"#]
		failed: [#"^FAILED \| .*\| [1-9]\d* failed"#]
		broken: [#" \(uncaught error\)$"#]
		empty: [#"^ok \| 0 passed"#, #"^error: No test modules found"#]
	}
}
