package policy

// A canary's name keeps the start and the end of its neighbour's, since either may be what marks a test file.
let canaryFiles = [
	{when: #"(^|/)test_?([^/]*\.py)$"#, use: "${1}test_runner_canary_${2}"},
	{when: #"([^/]*_tests?\.py)$"#, use: "runner_canary_${1}"},
]

let unittestCanary = {
	name: "test_runner_canary"
	suites: ["RunnerCanaryTest"]
	files: canaryFiles
	texts: [{use: """
		import unittest


		class RunnerCanaryTest(unittest.TestCase):
		    def {name}(self):
		        self.fail("this test must fail")
		"""}]
}

testing: runners: pytest: {
	calls: {pytest: "{exec} python -m pytest", "py.test": "{exec} python -m pytest"}
	valueFlags: ["-c", "-p", "-n", "-m", "-k", "-W", "-o", "--tb", "--ignore", "--ds", "--durations", "--timeout", "--cov", "--cov-report", "--cov-config", "--cov-fail-under"]
	switches: ["-v*", "-q*", "-x", "-s", "-r*", "--verbose", "--strict*", "--doctest-modules"]
	drop: ["--cov*"]
	targets: file: {match: #"^(?:[^\[\]]*/)?(test[^/\[\]]*|[^/\[\]]*_tests?)\.py$"#, args: ["{file}"]}
	expect: "[1-9][0-9]* passed"
	direct: "{exec} python -m pytest"
	filter: {
		name: #"^[A-Za-z_][\w.]*$"#
		flags: ["-k"]
		join: {prefix: "", with: " or "}
		unless: " -[qvsx]*k"
		// pytest obeys the last -k, which is a wrapper's own if it has one.
		variable: "PYTEST_ADDOPTS"
		variables: ["PYTEST_ADDOPTS"]
		conflicts: {files: ["pytest.*", ".pytest.*", "pyproject.toml", "tox.ini", "setup.cfg"], match: #"(?s)addopts.*[\s"'=]-k"#}
	}
	canary: {
		name:  "test_runner_canary"
		files: canaryFiles
		texts: [{use: """
			def {name}():
			    raise AssertionError("this test must fail")
			"""}]
	}
	reports: junit: {
		reader:    "junit"
		ecosystem: "python"
		// Only the older family names each test's file.
		flags: ["--junitxml={report}", "-o", "junit_family=xunit1", "--continue-on-collection-errors"]
		append: {
			PYTEST_ADDOPTS: "'--junitxml={report}' -o junit_family=xunit1 --continue-on-collection-errors"
			TOX_OVERRIDE:   "testenv.pass_env+=PYTEST_ADDOPTS;env_run_base.pass_env+=PYTEST_ADDOPTS;tool.tox.env_run_base.pass_env+=PYTEST_ADDOPTS"
		}
		separators: TOX_OVERRIDE: ";"
		repeats: true
		junit: {
			class:      "module"
			parameters: #"(?s)\[.*"#
			unloaded:   #"(?s)\A[^\n]*\n\n(?:collection failure|internal error)\n(?:.*?\n(E  .*))?"#
			errored:    #"(?m)^(?:\S+: in | +(?:async )?def )(?:async)?(?:[sS]etUp|[tT]earDown)\b"#
		}
	}
	signs: {
		coverage: [#"^(FAIL Required test coverage of|(ERROR: )?Coverage failure: )"#]
		passed: [#"^(=+ )?(\d+ \w+, )*[1-9]\d* passed.* in [\d.]+ ?s"#]
		failed: [#"^(=+ )?[1-9]\d* failed.* in [\d.]+ ?s"#, #"^FAILED \S+::"#]
		broken: [#"^!+ Interrupted: \d+ errors? during collection"#, #"^_+ ERROR collecting "#, #"^ImportError while loading conftest"#]
		empty: [#"^(=+ )?(no tests ran|\d+ (skipped|deselected|xfailed|warnings?)(, \d+ (skipped|deselected|xfailed|warnings?))*) in [\d.]+ ?s"#]
	}
}

testing: runners: unittest: {
	// With "discover", tests import each other from the start folder, which naming a file would break.
	calls: unittest: "{exec} python -m unittest"
	valueFlags: ["-k"]
	switches: ["-v", "-b", "-f"]
	whole: ["discover"]
	targets: file: {match: #"^(\w+/)*test\w*\.py$"#, args: ["{file}"]}
	expect: "^Ran [1-9]"
	direct: "{exec} python -m unittest"
	canary: unittestCanary
	filter: {name: #"^test\w*$"#, each: "-k={name}", unless: " -[vbf]*k", intercept: reports.listing.intercept}
	reports: listing: {
		reader:    "unittest"
		ecosystem: "python"
		flags: ["-v"]
		intercept: ["python -m unittest", "python3 -m unittest", "coverage run -m unittest"]
		output: true
	}
	signs: {
		failed: [#"^FAILED \((failures|errors)="#]
		broken: [#"unittest\.loader\._FailedTest"#, #"^ERROR: setUp(Class|Module) "#]
		empty: [#"^Ran 0 tests"#, #"^NO TESTS RAN"#]
		passed: [#"^OK$"#, #"^[.sxFE]*\.[.sxFE]*$"#, #" \.\.\. ok$"#]
		skipped: [#"^s+$"#, #" \.\.\. skipped "#]
	}
}

testing: runners: django: {
	calls: "manage.py test": "{exec} python manage.py"
	valueFlags: ["--settings", "--parallel", "-v", "--verbosity", "--exclude-tag"]
	switches: ["--noinput", "--no-input", "--keepdb", "--failfast"]
	targets: module: {match: #"^((?:\w+/)*test\w*)\.py$"#, args: ["{1}"], separator: "."}
	direct: "{exec} python manage.py test"
	canary: unittestCanary
	expect: "^Ran [1-9]"
	reports: listing: {
		reader:    "unittest"
		ecosystem: "python"
		flags: ["--verbosity=2"]
		intercept: ["python manage.py test", "python3 manage.py test", "coverage run manage.py test"]
		output: true
	}
	signs: {
		failed: [#"^FAILED \((failures|errors)="#]
		broken: [#"unittest\.loader\._FailedTest"#, #"^ERROR: setUp(Class|Module) "#]
		empty: [#"^Ran 0 tests"#, #"^NO TESTS RAN"#, #"^Found 0 test"#]
		passed: [#"^OK$"#, #"^[.sxFE]*\.[.sxFE]*$"#, #" \.\.\. ok$"#]
		skipped: [#"^s+$"#, #" \.\.\. skipped "#]
	}
}
