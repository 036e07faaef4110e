package testrun_test

import (
	"context"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/wasm"
	"example.com/runner/wasm/abi"
)

// files maps paths to their text. A key may hold several paths, separated by spaces.
type files map[string]string

var (
	rules   = &policy.Builtin().Testing
	scanner = sync.OnceValues(func() (*wasm.Scanner, error) { return wasm.New(context.Background(), wasm.Options{Native: true}) })
)

func scan(t *testing.T, given files) *abi.Scan {
	t.Helper()
	tree := afero.NewMemMapFs()
	for names, text := range given {
		for name := range strings.FieldsSeq(names) {
			if err := afero.WriteFile(tree, name, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	s, err := scanner()
	if err != nil {
		t.Fatal(err)
	}
	result, err := s.Scan(t.Context(), tree, abi.ScanRequest{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// hints reads "source test test; source test".
func hints(text string) []abi.Hint {
	var list []abi.Hint
	for hint := range strings.SplitSeq(text, ";") {
		paths := strings.Fields(hint)
		list = append(list, abi.Hint{Path: paths[0], Tests: paths[1:]})
	}
	return list
}

func TestFocusOnScripts(t *testing.T) {
	for scripts, want := range map[string]string{
		`"test": "vitest"`:                "npm test -- --run a.test.js",
		`"test": "jest"`:                  "npm test -- --runTestsByPath a.test.js",
		`"test": "vitest run --coverage"`: "npx vitest run a.test.js",
		`"test": "pnpm lint && vitest run", "lint": "eslint ."`:                  "npx vitest run a.test.js",
		`"test": "vitest run && eslint ."`:                                       "npx vitest run a.test.js",
		`"test": "tsc && mocha"`:                                                 "npm test",
		`"test": "tsc && vitest run"`:                                            "npm test -- a.test.js",
		`"test": "tsc -p tsconfig.spec.json && vitest --run"`:                    "npx vitest --run a.test.js",
		`"test": "npm run unit", "unit": "mocha"`:                                "npx mocha a.test.js",
		`"test": "npm run lint && npm run unit", "lint": "xo", "unit": "mocha"`:  "npx mocha a.test.js",
		`"test": "npm run gen && npm run unit", "gen": "./gen", "unit": "mocha"`: "npm test",
		`"test": "./gen && npm run unit", "unit": "jest"`:                        "npm test",
		`"test": "TZ=UTC npm run unit", "unit": "jest"`:                          "TZ=UTC npx jest --runTestsByPath a.test.js",
		`"test": "TZ=UTC npm run tz && jest --coverage", "tz": "jest tz.test"`:   "npx jest --runTestsByPath a.test.js",
		`"test": "mocha *.test.js && karma start"`:                               "npx mocha a.test.js",
		`"test": "mocha unit/ && karma start"`:                                   "npm test",
		`"test": "cross-env TZ=UTC nyc mocha -r ./hook test/"`:                   "TZ=UTC npx mocha -r ./hook a.test.js",
		`"test": "node --import tsx --test 'test/*.js'"`:                         "node --import tsx --test a.test.js",
		`"test": "node --expose-gc node_modules/.bin/jest"`:                      "npm test -- --runTestsByPath a.test.js",
		`"test": "jest test/", "pretest": "tsc"`:                                 "npm test",
		`"test": "mocha --unheard-of test/"`:                                     "npm test",
		`"test": "cd sub && jest"`:                                               "npm test",
		`"test": "jest | tee log"`:                                               "npx jest --runTestsByPath a.test.js",
		`"test": "jest $FLAGS"`:                                                  "npm test",
		`"test": "jest -c a && jest -c b"`:                                       "npm test",
		`"test": "ava"`:                                                          "npm test",
	} {
		found := scan(t, files{"package.json": `{"scripts": {` + scripts + `}}`, "a.js a.test.js": ""})
		got := testrun.Focus(found, rules, hints("a.js a.test.js"))
		if got.Run != want || (len(got.Tests) == 0) != (want == "npm test") {
			t.Errorf("%s: got %q for %q, want %q", scripts, got.Run, got.Tests, want)
		}
	}
}

func TestFocusOnCMake(t *testing.T) {
	const gate = "cmake -S . -B build && cmake --build build && ctest --test-dir build --output-on-failure"
	for tests, want := range map[string]string{
		"add_test(NAME ${name} COMMAND ${name})":                gate + ` --no-tests=error -R "cart|json_pointer"`,
		"add_test(NAME all COMMAND all)":                        gate,
		"add_test(NAME ${PROJECT_NAME}_tests COMMAND all)":      gate,
		"add_test(NAME ${n} COMMAND a) gtest_discover_tests(a)": gate,
	} {
		found := scan(t, files{"CMakeLists.txt": "project(shop)\nenable_testing()\n", "tests/CMakeLists.txt": tests, "cart.cpp": ""})
		if got := testrun.Focus(found, rules, hints("cart.cpp tests/cart_test.cpp tests/unit-json_pointer.cpp")); got.Run != want {
			t.Errorf("%s: got %q, want %q", tests, got.Run, want)
		}
	}
}

func TestFocusKeepsSetUp(t *testing.T) {
	const gate, narrowed = "make test", "go test ./cart"
	for steps, want := range map[string]string{
		"go test ./...":                           narrowed,
		"$(GO) test ./...":                        narrowed,
		"echo hi; go vet ./...; go test ./...":    narrowed,
		"go test ./...; ./upload-coverage":        narrowed,
		"export 'A=a b'; B=2 go test ./...":       `A="a b" B=2 ` + narrowed,
		"export PATH; go test ./...":              gate,
		"go generate ./...; go test ./...":        gate,
		"./fetch.sh; $(GO) test ./...":            gate,
		"'ASSETS=$(shell envtest)' go test ./...": gate,
		"A=1 $(GO) test ./...":                    gate,
		"xvfb-run go test ./...":                  gate,
		"./test.sh":                               gate,
	} {
		found := &abi.Scan{Packages: []abi.Package{{
			Path: ".", Ecosystem: "go", Traits: map[string]string{"runner": "go"},
			Commands: map[string]abi.Command{"test": {Run: gate, Steps: strings.Split(steps, "; ")}},
		}}}
		if got := testrun.Focus(found, rules, hints("cart/a.go")); got.Run != want {
			t.Errorf("%s: got %q, want %q", steps, got.Run, want)
		}
	}
}

func TestFocus(t *testing.T) {
	golang := files{"go.mod": "module a", "tool/go.mod": "module b", "Makefile": "test:\n\tCGO_ENABLED=0 go test -tags x -cover ./...", "a.go tool/a.go": ""}
	crate := files{"Cargo.toml": "[package]\nname = 'shop'", "src/lib.rs": ""}
	workspace := files{
		"package.json": `{"scripts": {"test": "vitest run"}}`, "pnpm-workspace.yaml": "packages: ['p/*']",
		"p/bare/package.json": "{}", "p/own/package.json": `{"scripts": {"test": "jest"}}`, "p/bare/a.ts p/own/a.ts": "",
	}
	mixed := files{"package.json": `{"scripts": {"test": "jest"}}`, "requirements.txt": "pytest", "Makefile": "test:\n\tpytest --cov app -q tests", "a.py b.py test_a.py a.js": ""}
	for _, c := range []struct {
		given       files
		hints, want string
	}{
		{golang, "cart/a.go", ".: CGO_ENABLED=0 go test -tags x ./cart"},
		{golang, "README.md; a.go a_test.go; x/b.go; y/c.go y/c_test.go; tool/a.go tool/a_test.go", ".: CGO_ENABLED=0 go test -tags x . ./y"},
		{golang, "tool/x/a.go", "tool: go test ./x"},
		{golang, "README.md", ".: make test"},
		{golang, "../a.go", ".: "},
		{crate, "src/a/mod.rs src/a/mod.rs; src/b/c.rs src/b/c.rs", ".: cargo test -p shop --lib -- a:: b::c::"},
		{crate, "src/a.rs src/a.rs tests/api.rs tests/common/mod.rs", ".: cargo test -p shop --lib --test api"},
		{crate, "src/a.rs", ".: cargo test"},
		{workspace, "p/bare/a.ts p/bare/a.test.ts", ".: pnpm test p/bare/a.test.ts"},
		{workspace, "p/own/a.ts p/own/a.test.ts; p/bare/a.ts p/bare/a.test.ts", "p/own: pnpm test --runTestsByPath a.test.ts"},
		{workspace, "p/own/a.ts; p/own/b.ts p/own/b.test.ts", "p/own: pnpm test"},
		{mixed, "a.py conftest.py test_a.py; a.js a.test.js", ".: python -m pytest -q test_a.py"},
		{mixed, "a.js -x.test.js", ".: npm test -- --runTestsByPath ./-x.test.js"},
		{files{"pom.xml": "<project><modules><module>core</module></modules></project>", "core/pom.xml": "<project/>", "core/src/test/java/ATest.java": ""},
			"core/src/main/java/A.java core/src/test/java/ATest.java core/src/test/java/BTest.java",
			".: mvn -pl core -am test -Dsurefire.failIfNoSpecifiedTests=false -Dtest=ATest,BTest"},
		{files{"settings.gradle": "include 'core'", "build.gradle core/build.gradle": "plugins { id 'java' }", "src/test/java/ATest.java core/src/test/java/BTest.java": ""},
			"src/main/java/A.java src/test/java/ATest.java", ".: gradle :test --tests ATest"},
		{files{"composer.json": `{"require-dev": {"phpunit/phpunit": "9"}}`, "tests/CartTest.php": ""}, "src/Cart.php tests/CartTest.php",
			`.: vendor/bin/phpunit --filter "/(^|[^A-Za-z0-9_])(CartTest)::/"`},
		// ctest builds nothing, so alone it would run stale programs.
		{files{"CMakeLists.txt": "project(a)\nenable_testing()", "a.c": "", ".github/workflows/ci.yml": "jobs:\n  a:\n    steps:\n      - run: ctest --test-dir out"}, "a.c",
			".: cmake -S . -B build && cmake --build build && ctest --test-dir build --output-on-failure"},
		{files{"manage.py": "django", "app/tests.py": ""}, "app/a.py app/tests.py", ".: python manage.py test app.tests"},
		{files{"requirements.txt": "a", "tests/test_a.py": "TestCase"}, "a.py tests/test_a.py", ".: python -m unittest discover -s tests"},
		{files{"mix.exs lib/a.ex": ""}, "lib/a.ex test/a_test.exs", ".: mix test test/a_test.exs"},
		{files{}, "a.go", ".: "},
	} {
		if got := testrun.Focus(scan(t, c.given), rules, hints(c.hints)); got.Dir+": "+got.Run != c.want {
			t.Errorf("%s: got %q in %q, want %q", c.hints, got.Run, got.Dir, c.want)
		}
	}
}

func TestPathsStayText(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs sh")
	}
	found := scan(t, files{"package.json": `{"scripts": {"test": "vitest run"}}`})
	for _, name := range []string{"a b", "it's", "$HOME", "`id`", "a;b", "[id]", "~", "#x", "a\\b", "日本語", "!x", "*"} {
		file := name + ".test.js"
		run := testrun.Focus(found, rules, []abi.Hint{{Path: file, Tests: []string{file}}}).Run
		got, err := exec.Command("sh", "-c", `printf '%s\n' `+run).Output()
		if want := "npm\ntest\n--\n" + file + "\n"; err != nil || string(got) != want {
			t.Errorf("%s: got %q, %v", run, got, err)
		}
	}
}

func TestValidate(t *testing.T) {
	if path, err := rules.Validate(); err != nil {
		t.Fatal(path, err)
	}
	for want, runner := range map[string]testrun.Runner{
		"signs failed":    {Signs: map[string][]string{"failed": {"("}}},
		"signs tally":     {Signs: map[string][]string{"tally": {`(\d+)`}}},
		"targets t match": {Targets: map[string]testrun.Target{"t": {Match: "["}}},
		"targets t args":  {Targets: map[string]testrun.Target{"t": {Match: "a", Args: []string{"{1}"}}}},
		"calls x":         {Calls: map[string]string{"x": "{exe} x"}},
	} {
		path, err := (&testrun.Rules{Runners: map[string]testrun.Runner{"r": runner}}).Validate()
		if err == nil || !reflect.DeepEqual(path, strings.Fields("runners r "+want)) {
			t.Errorf("%s: got %q, %v", want, path, err)
		}
	}
}
