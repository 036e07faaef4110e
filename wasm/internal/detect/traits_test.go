package detect

import (
	"strings"
	"testing"
)

func TestTraits(t *testing.T) {
	type traits = map[string]string
	for name, c := range map[string]struct {
		given files
		want  traits
	}{
		"none": {files{"package.json": `{"dependencies": {"a": "1"}}`}, traits{}},
		"the script before the dependencies": {files{
			"package.json": `{"scripts": {"test": "npm run unit", "unit": "mocha"}, "devDependencies": {"vitest": "3", "mocha": "10"}}`,
		}, traits{"runner": "mocha"}},
		"the dependencies behind a wrapper": {files{"package.json": `{"scripts": {"test": "./run"}, "devDependencies": {"jest": "29"}}`}, traits{"runner": "jest"}},
		"Prisma": {files{"package.json": `{"dependencies": {"@prisma/client": "6"}}`, "prisma/schema.prisma": `provider = "postgresql"`},
			traits{"orm": "prisma", "database": "postgres", "schema": "prisma/schema.prisma"}},
		"a service before its engine": {files{"package.json": `{"dependencies": {"pg": "8", "@supabase/supabase-js": "2"}}`}, traits{"database": "supabase"}},
		"several engines":             {files{"package.json": `{"dependencies": {"pg": "8", "mysql2": "3"}}`}, traits{"database": "mysql, postgres"}},
		"a driver for tests, and Firebase for messages": {files{
			"package.json": `{"dependencies": {"pg": "8", "firebase-admin": "13"}, "devDependencies": {"sqlite3": "5", "typeorm": "1"}}`,
		}, traits{"database": "postgres"}},
		"Django": {files{
			"requirements.txt": "django", "site/settings.py": "'django.db.backends.sqlite3'",
			"cart/migrations/0001_initial.py cart/templates/base.html": "",
		}, traits{"database": "sqlite", "orm": "django", "templates": "pages"}},
		"a page among the tests": {files{"package.json": "{}", "tests/templates/base.html": ""}, traits{}},
		"Go":                     {files{"go.mod": "module a\nrequire github.com/jackc/pgx/v5 v5.0.0"}, traits{"runner": "go", "database": "postgres"}},
	} {
		t.Run(name, func(t *testing.T) { equal(t, scan(t, c.given).Packages[0].Traits, c.want) })
	}
}

func TestStepsComeInTheOrderInWhichTheyRun(t *testing.T) {
	got := scan(t, files{"package.json": `{"scripts": {"pretest": "gen", "test": "npm run build && jest 'a b'", "build": "tsc"}}`}).Packages[0]
	equal(t, got.Commands["test"].Steps, []string{"gen", "tsc", "jest 'a b'"})
	equal(t, got.Commands["test"].Forward, "npm test --")
	equal(t, len(got.Commands["build"].Steps), 0)
}

func TestStepsStartWithWhatIsExported(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"Makefile":     {"export A := 1\nifdef CI\nexport B = 2\nendif\ntest: export C = $(D)\nlint: export E = 5\ntest: fetch a.go\n\tgo test", "export A=1; export B; export C; make fetch; go test"},
		"justfile":     {"export A := \"1\"\nexport B := `pwd`\ntest:\n  go test", "export A=1; export B; go test"},
		"Taskfile.yml": {"tasks:\n  test:\n    env: {A: 1}\n    cmds: [go test]", `export \*; go test`},
	} {
		got := scan(t, files{"go.mod": "module a", "a.go": "package a", name: c.text}).Packages[0]
		equal(t, strings.Join(got.Commands["test"].Steps, "; "), c.want)
	}
}
