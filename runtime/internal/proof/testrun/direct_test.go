package testrun_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/runner/runtime/internal/proof/testrun"
)

func TestDirect(t *testing.T) {
	pom := "<project><artifactId>a</artifactId>%s</project>"
	for _, c := range []struct {
		tree              files
		given, run, tests string
	}{
		{
			files{"go.mod": "module shop\n", "Makefile": "test:\n\t./generate\n\tgo test .\n", "cart/a_test.go": "package cart"},
			"cart/a_test.go web/a.test.js", "go test ./cart in .", "cart/a_test.go",
		},
		{
			files{"web/package.json": `{"scripts": {"test": "jest unit"}, "devDependencies": {"jest": "30"}}`, "web/a.test.js": ""},
			"web/a.test.js web/a.js", "npx jest --runTestsByPath a.test.js in web", "web/a.test.js",
		},
		{
			files{"Cargo.toml": "[package]\nname = \"kiln\"\n", "src/lib.rs tests/a.rs": ""},
			"tests/a.rs", "cargo test -p kiln --test a in .", "tests/a.rs",
		},
		{
			files{
				"pom.xml":      fmt.Sprintf(pom, "<modules><module>core</module></modules>"),
				"core/pom.xml": fmt.Sprintf(pom, ""), "core/src/test/java/ATest.java": "",
			},
			"core/src/test/java/ATest.java", "mvn -pl core -am test -Dsurefire.failIfNoSpecifiedTests=false -Dtest=ATest in .",
			"core/src/test/java/ATest.java",
		},
		{files{"Makefile": "test:\n\t./check\n", "a_test.py": ""}, "a_test.sh", " in .", ""},
	} {
		got := testrun.Direct(scan(t, c.tree), rules, strings.Fields(c.given))
		if got.Run+" in "+got.Dir != c.run || strings.Join(got.Tests, " ") != c.tests {
			t.Errorf("%s: got %+v, want %s", c.given, got, c.run)
		}
	}
}

func TestFindsRaces(t *testing.T) {
	for _, c := range []struct {
		runner, run string
		want        bool
	}{
		{"go", "make test", true},
		{"", "go test ./...", true},
		{"go", "go test -covermode=count ./...", false},
		{"", "make test", false},
		{"pytest", "pytest", false},
	} {
		if got := rules.FindsRaces(testrun.Command{Runner: c.runner, Run: c.run}); got != c.want {
			t.Errorf("%s: got %t", c.run, got)
		}
	}
}
