package detect

import (
	"testing"

	"example.com/runner/wasm/abi"
)

const workflow = ".github/workflows/ci.yml"

// runs returns a workflow whose one command is on line 5.
func runs(command string) string {
	return "jobs:\n  a:\n    steps:\n      - run: |\n          " + command
}

func TestTestCommand(t *testing.T) {
	for name, c := range map[string]struct {
		given         files
		run, evidence string
	}{
		"what CI runs": {files{
			"package.json": `{"scripts": {"test": "vitest", "test-unit": "vitest --project unit"}}`, "pnpm-lock.yaml": "", workflow: runs("pnpm run test-unit"),
		}, "pnpm run test-unit --run", workflow + ":5"},
		"a coverage script does not displace the plain one": {files{
			"package.json": `{"scripts": {"test": "mocha", "test-ci": "nyc mocha"}}`, workflow: runs("npm run test-ci"),
		}, "npm test", "package.json:1"},
		"an unusual name that CI runs": {files{
			"package.json": `{"scripts": {"test:e2e": "cypress", "test:node": "ava"}}`, workflow: runs("npm run test:e2e && npm run test:node"),
		}, "npm run test:node", workflow + ":5"},
		"watching is turned off": {files{"package.json": `{"scripts": {"test": "ng test"}}`}, "npm test -- --watch=false", "package.json:1"},
		"an upload rules a script out": {files{
			"package.json": `{"scripts": {"test": "npm run unit && npm run up", "unit": "jest", "up": "codecov"}}`,
		}, "npm run unit", "package.json:1"},
		"the configuration of the unit tests": {files{
			"composer.json": `{"require-dev": {"phpunit/phpunit": "^12"}}`,
			workflow:        runs("./vendor/bin/phpunit -c tests/integration.xml && ./vendor/bin/phpunit -c tests/units.xml"),
		}, "vendor/bin/phpunit -c tests/units.xml", workflow + ":5"},
		"PHPUnit with nothing to run": {files{"composer.json": `{"require-dev": {"phpunit/phpunit": "^12"}}`}, "", ""},
		"PHPUnit with a folder of tests": {files{
			"composer.json": `{"require-dev": {"phpunit/phpunit": "^12"}}`, "tests/CartTest.php": "",
		}, "vendor/bin/phpunit tests", "composer.json:1"},
		"npm's placeholder":    {files{"package.json": `{"scripts": {"test": "echo \"Error: no test specified\" && exit 1"}}`}, "", ""},
		"bun test is not ours": {files{"package.json": `{"scripts": {"test": "jest"}}`, "bun.lock": ""}, "bun run test", "package.json:1"},
		"members' scripts": {files{
			"package.json": `{"workspaces": ["p/*"]}`, "p/a/package.json": `{"scripts": {"test": "jest"}}`,
		}, "npm test --workspaces --if-present", "package.json:1"},
		"CI's variables stay in CI": {files{
			"go.mod": "module a", "Makefile": "test:\n\tgo test -race ./...", workflow: runs("go test -tags ${{ matrix.tags }} ./... | tee $GITHUB_OUTPUT"),
		}, "go test ./...", workflow + ":5"},
		"a Justfile":     {files{"go.mod": "module a", "Justfile": "\ntest:\n  go test ./..."}, "just test", "Justfile:2"},
		"a Go workspace": {files{"go.work": "use ./a\nuse ./b", "a/go.mod b/go.mod": "module a", "a/a.go": ""}, "go test ./a/... ./b/...", "go.work:1"},
		"pytest in an extra": {files{
			"pyproject.toml": "[project.optional-dependencies]\ntest = ['pytest']", "uv.lock tests/test_a.py": "",
		}, "uv run --extra test pytest", "pyproject.toml:2"},
		"CI's folder, but not a flag's": {files{
			"requirements.txt": "pytest", "src/a.py tests/unit/test_a.py": "", workflow: runs("pytest --cov src tests/unit"),
		}, "pytest tests/unit", workflow + ":5"},
		"installing is not running": {files{"requirements.txt a.py": "", workflow: runs("pip install pytest")}, "", ""},
		"a target that needs an active environment": {files{
			"pyproject.toml": "[tool.poetry.dev-dependencies]\npytest = '8'", "tests/test_a.py": "", "Makefile": "test:\n\tpytest",
		}, "poetry run pytest", "pyproject.toml:2"},
		"tests behind a CMake option": {files{"CMakeLists.txt": "option(A_BUILD_TESTS \"x\" OFF)\nenable_testing()", "a.c": ""},
			"cmake -S . -B build -DA_BUILD_TESTS=ON && cmake --build build && ctest --test-dir build --output-on-failure", "CMakeLists.txt:2"},
		"CMake without tests": {files{"CMakeLists.txt a.c": ""}, "", ""},
		"a solution": {files{
			"A.sln": `Project("{1}") = "T", "tests\T\T.csproj", "{2}"`, "tests/T/T.csproj": "<Project/>", "tests/T/ATests.cs": "",
		}, "dotnet test A.sln", "A.sln:1"},
		"CI that tests one project is no evidence for the solution": {files{
			"A.sln": `Project("{1}") = "T", "tests\T\T.csproj", "{2}"`, "tests/T/T.csproj": "<Project/>", "tests/T/ATests.cs": "",
			".github/workflows/ci.yml": "jobs:\n  a:\n    steps:\n      - run: dotnet test --project tests/T/T.csproj\n",
		}, "dotnet test A.sln", "A.sln:1"},
		"rspec's mocks under minitest": {files{"Gemfile": "gem 'rspec-mocks'", "Rakefile": "Rake::TestTask.new", "test/a_test.rb": ""},
			"bundle exec rake test", "Rakefile:1"},
		"a script that needs an argument": {files{"Makefile a.c": "", "test.sh": "#!/bin/sh\nOS=$1\n"}, "", ""},
		"a script file":                   {files{"Makefile a.c": "", "scripts/test.sh": "#!/bin/sh"}, "./scripts/test.sh", "scripts/test.sh:1"},
	} {
		t.Run(name, func(t *testing.T) {
			got := scan(t, c.given).Packages[0].Commands["test"]
			equal(t, [3]string{got.Run, got.Dir, got.Evidence}, [3]string{c.run, "", c.evidence})
		})
	}
}

func TestMemberRunsFromItsWorkspace(t *testing.T) {
	got := scan(t, files{
		"settings.gradle": "include 'libs:core'", "gradlew libs/core/build.gradle libs/core/src/test/java/ATest.java": "",
	})
	equal(t, got.Packages[1].Commands["test"], abi.Command{Run: "./gradlew :libs:core:test", Dir: ".", Evidence: "libs/core/build.gradle:1", Basis: abi.Inferred})
}

func TestCICommandBelongsToItsFolder(t *testing.T) {
	got := scan(t, files{
		"package.json web/package.json": `{"scripts": {"test": "jest", "test:unit": "jest unit"}}`, workflow: runs("cd web && npm run test:unit"),
	})
	equal(t, got.Packages[0].Commands["test"].Run, "npm test")
	equal(t, got.Packages[1].Commands["test"].Run, "npm run test:unit")
}

func TestOperatorsNeedNoSpaces(t *testing.T) {
	for _, script := range []string{"jest&&eslint .", "jest;eslint .", "jest||eslint .", "jest && eslint ."} {
		got := scan(t, files{"package.json": `{"scripts": {"test": "` + script + `"}}`}).Packages[0]
		equal(t, got.Commands["test"].Steps, []string{"jest", "eslint ."})
		equal(t, got.Traits["runner"], "jest")
	}
}
