package policy

testing: runners: go: {
	calls: "go test": "go"
	standalone: "go test"
	asides: [
		"go vet", "go fmt", "gofmt", "golangci-lint", "staticcheck", "go clean", "go tool cover", "go list", "tee", "grep",
		"gotestsum", "$[({]GO*[)}] test", "$[({]GO*[)}] vet", "$[({]GO*TEST*[)}]",
	]
	keep: ["-short", "-tags", "-tags=*", "--tags=*", "-mod=*"]
	valueFlags: ["-tags"]
	targets: package: {match: #"\.go$"#, args: ["./{dir}"], source: true}
	expect: "^ok.*[s)]$"
	direct: "go test"
	filter: {
		name:   #"^(?:Test|Fuzz|Example)[\pL\pN_]*$"#
		except: "^TestMain$"
		join: {prefix: "-run=^(", with: "|", suffix: ")"}
		first:  true
		unless: " --?(test[.])?(run|bench|fuzz)([= ]|$)"
		variables: ["GOFLAGS"]
		// A method of a testify suite runs only below its suite's test.
		conflicts: {files: ["*_test.go"], match: #"(?m)^func \([^)]*\) ({names})\("#}
		intercept: ["go test"]
	}
	race: {flags: ["-race"], first: true, unless: " --?covermode[= ](set|count)", intercept: ["go test"]}
	canary: {
		name:   "TestRunnerCanary"
		header: #"(?m)^package [\pL\pN_]+"#
		files: [{when: #"[^/]*_test\.go$"#, use: "runner_canary_test.go"}]
		texts: [{when: header, use: """
			{header}

			import "testing"

			func {name}(t *testing.T) { t.Fatal("this test must fail") }
			"""}]
	}
	reports: json: {
		reader:    "go"
		ecosystem: "go"
		flags: ["-json"]
		first: true
		// GOFLAGS=-json would also change what `go list` and `go env` print to a Makefile.
		intercept: ["go test"]
		env: GOTESTSUM_JSONFILE: "{report}"
		output: true
	}
	signs: {
		passed: [#"^--- PASS: "#]
		failed: [#"--- FAIL: \S+( \([\d.]+s\))?$"#, #"^FAIL\t\S+\t[\d.]+s$"#, #"^panic: test timed out"#]
		broken: [#"^FAIL\s.*\[(build|setup) failed\]"#]
		empty: [#"\[no test files\]$"#, #"\[no tests to run\]$"#, #"^no packages to test"#, #"^\s+\S+\s+coverage: 0\.0% of statements$"#]
		skipped: [#"^--- SKIP: "#]
		finished: [#"^ok\s+\S+\s+(\(cached\)|[\d.]+s)(\s+coverage: (\[no statements\]|[^\[]*))?$"#]
	}
}
