package detect

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/defaults"
	"example.com/runner/wasm/internal/walk"
)

// files maps paths to their text. A key may hold several paths, separated by spaces.
type files map[string]string

func scanWith(t *testing.T, tables *abi.Detect, given files) *Result {
	t.Helper()
	fsys := fstest.MapFS{}
	for names, text := range given {
		for name := range strings.FieldsSeq(names) {
			fsys[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	tree, err := walk.Walk(fsys, nil, defaults.Limits())
	if err != nil {
		t.Fatal(err)
	}
	return Project(tree, tables)
}

func scan(t *testing.T, given files) abi.Scan {
	t.Helper()
	return scanWith(t, defaults.Detect(), given).Scan
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func TestStack(t *testing.T) {
	const greenfield = "greenfield [] [] Unknown []"
	for name, c := range map[string]struct {
		given files
		want  string
	}{
		"empty":          {files{}, greenfield},
		"only a README":  {files{"README.md src/.gitkeep": ""}, greenfield},
		"our own output": {files{"aidlc/spaces/default/a.py .runner/local/a.js .claude/hooks/a.ts": ""}, greenfield},
		"scaffolding":    {files{"package.json": `{"devDependencies": {"prettier": "3"}}`}, "greenfield [] [] npm (package.json) []"},
		"projected file, with its list ignored": {files{
			"install.ts": "", ".gitignore": ".cursor\n",
			".cursor/tools/data/aidlc-projection.json": `{"rootIntegrations": [{"path": "install.ts", "policy": "whole-file"}]}`,
		}, greenfield},
		"nested root": {files{"apps/wordbook/package.json": `{"dependencies": {"react": "19"}}`, "apps/wordbook/src/a.tsx": ""},
			"brownfield [TypeScript] [React] npm (package.json) [apps/wordbook]"},
		"pnpm workspace": {files{
			"package.json": `{"devDependencies": {"turbo": "2"}}`, "pnpm-workspace.yaml": "packages: ['apps/*']",
			"apps/web/package.json": `{"dependencies": {"next": "15"}}`, "apps/web/app/page.tsx": "",
		}, "brownfield [TypeScript] [Next.js] pnpm (package.json) [apps/web]"},
		"go": {files{"go.mod": "module a\nrequire github.com/gin-gonic/gin v1.9.0", "cmd/a/main.go internal/b/b.go": ""},
			"brownfield [Go] [Gin] go modules (go.mod) []"},
		"maven modules": {files{
			"pom.xml": "<project><modules><module>core</module></modules></project>", "core/pom.xml": "<project/>",
			"core/src/main/java/com/example/demo/A.java": "",
		}, "brownfield [Java] [] maven (pom.xml) []"},
		"gradle with a version catalog": {files{
			"settings.gradle.kts": `include(":app")`, "gradle/libs.versions.toml": "[plugins]\nboot = {id = 'org.springframework.boot'}",
			"app/build.gradle.kts": "plugins { alias(libs.plugins.boot) }", "app/src/main/kotlin/A.kt": "",
		}, "brownfield [Kotlin] [Spring Boot] gradle (settings.gradle.kts) []"},
		"terraform": {files{"main.tf": ""}, "brownfield [Terraform] [] terraform (main.tf) []"},
		"mix":       {files{"mix.exs lib/a.ex": ""}, "brownfield [Elixir] [] mix (mix.exs) []"},
		"django with more assets than code": {files{
			"manage.py": "import django", "requirements.txt": "Django", "package.json": "{}", "assets/a.js assets/b.js": "",
		}, "brownfield [Python JavaScript] [Django] pip (requirements.txt) []"},
		"laravel": {files{"composer.json package.json": "{}", "artisan app/A.php resources/a.js resources/b.js": ""},
			"brownfield [PHP JavaScript] [Laravel] composer (composer.json) []"},
		"framework only in samples": {files{
			"go.mod": "module a", "a.go examples/web/a.ts": "",
			"examples/web/package.json docs/package.json tests/app/package.json src/fixtures/package.json": `{"dependencies": {"react": "19"}}`,
		}, "brownfield [Go] [] go modules (go.mod) []"},
		"framework only for tests": {files{"package.json": `{"devDependencies": {"express": "5"}}`, "a.js": ""},
			"brownfield [JavaScript] [] npm (package.json) []"},
		"build is source unless beside a manifest": {files{"src/build/plan.py build/a.js dist/a.js": ""}, "brownfield [Python] [] Unknown []"},
		"headers follow C++":                       {files{"CMakeLists.txt src/CMakeLists.txt src/a.cc src/a.h src/b.h": ""}, "brownfield [C++] [] cmake (CMakeLists.txt) []"},
		"flutter's platform folders": {files{
			"pubspec.yaml": "dependencies:\n  flutter:", "lib/main.dart linux/CMakeLists.txt linux/a.cc linux/b.cc": "",
		}, "brownfield [Dart] [Flutter] pub (pubspec.yaml) []"},
		"root that only holds hooks": {files{"package.json web/package.json": "{}", "web/yarn.lock web/src/a.ts": ""},
			"brownfield [TypeScript] [] yarn (package.json) [web]"},
		"nothing but assets": {files{"static/app.js": ""}, "brownfield [JavaScript] [] Unknown []"},
	} {
		t.Run(name, func(t *testing.T) {
			got := scan(t, c.given)
			var languages []string
			for _, language := range got.Languages {
				languages = append(languages, language.Name)
			}
			equal(t, fmt.Sprintf("%s %v %v %s %v", got.ProjectType, languages, got.Frameworks, got.BuildSystem, got.NestedRoots), c.want)
		})
	}
}

func TestBackEndBesideFrontEnd(t *testing.T) {
	got := scanWith(t, defaults.Detect(), files{
		"api/pyproject.toml": "[project]\ndependencies = ['fastapi', 'pytest']", "api/uv.lock api/app/a.py api/tests/test_a.py": "",
		"web/package.json": `{"scripts": {"test": "jest"}}`, "web/pnpm-lock.yaml web/src/a.ts docs/conf.py": "",
	})
	equal(t, got.Scan.NestedRoots, []string{"api", "web"})
	equal(t, got.Scan.Packages[0].Commands["test"], abi.Command{Run: "uv run pytest", Evidence: "api/pyproject.toml:2", Basis: abi.Inferred})
	equal(t, got.Scan.Packages[1].Commands["test"], abi.Command{Run: "pnpm test", Evidence: "web/package.json:1", Steps: []string{"jest"}, Forward: "pnpm test", Basis: abi.Declared})
	equal(t, got.Packages[1].Exec, "pnpm exec")
	equal(t, got.Sources, []Source{
		{Path: "api/app/a.py", Language: "Python"}, {Path: "api/tests/test_a.py", Language: "Python", Test: true},
		{Path: "docs/conf.py", Language: "Python", Sample: true, Package: -1}, {Path: "web/src/a.ts", Language: "TypeScript", Package: 1},
	})
}

func TestLockFileClashIsReported(t *testing.T) {
	got := scan(t, files{"package.json": `{"packageManager": "pnpm@9.0.0"}`, "package-lock.json": "{}"})
	equal(t, got.BuildSystem, "pnpm (package.json)")
	equal(t, got.Warnings, []abi.Warning{{
		Path: "package-lock.json", Message: "is npm's lock file, but this package uses pnpm; delete it if it is left over",
	}})
}

func TestManifestSavedOnWindows(t *testing.T) {
	clean := "{\n\"dependencies\": {\"vue\": \"3\"},\n\"scripts\": {\"test\": \"jest\"}}\n"
	equal(t, scan(t, files{"package.json": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")}), scan(t, files{"package.json": clean}))
}

func TestBrokenManifestDoesNotStopTheScan(t *testing.T) {
	got := scan(t, files{"package.json": "{\n\"a\" 1}", "a.ts tests/broken/package.json": "", "api/go.mod": "module a"})
	if len(got.Packages) != 2 || len(got.Warnings) != 1 || got.Warnings[0].Path != "package.json" || got.Warnings[0].Line != 2 {
		t.Errorf("packages %v, warnings %v", got.Packages, got.Warnings)
	}
}

func TestSubmodulesAndChildRepositories(t *testing.T) {
	got := scan(t, files{
		".gitmodules":          "[submodule \"a\"]\n\tpath = a\n[submodule \"b\"]\n\tpath = libs/b\n[submodule \"c\"]\n\tpath = ../c\n",
		"a/.git api/.git/HEAD": "",
	})
	equal(t, got.ProjectType, abi.Brownfield)
	equal(t, got.Submodules, []abi.Submodule{{Path: "a", Initialized: true}, {Path: "libs/b"}})
	equal(t, got.Repos, []string{"api"})
	equal(t, got.Warnings, []abi.Warning{{
		Path: ".gitmodules", Line: 4, Message: "submodule libs/b is not initialized; run: git submodule update --init --recursive",
	}})
}

func TestPolicyExtendsAndCorrects(t *testing.T) {
	tables := defaults.Detect()
	tables.Frameworks["Kong"] = abi.Framework{Row: abi.Row{Enabled: true}, Deps: []string{"github.com/alecthomas/kong"}}
	tables.Frameworks["Gin"] = abi.Framework{Deps: []string{"github.com/gin-gonic/gin"}}
	tables.Commands = map[string]map[string]string{".": {"test": "make check", "lint": ""}, "rules": {"test": "bazel test ..."}, "gone": {"test": "x"}}
	got := scanWith(t, tables, files{
		"go.mod": "module a\nrequire github.com/alecthomas/kong v1.0.0\nrequire github.com/gin-gonic/gin v1.0.0", "rules/BUILD": "",
	}).Scan
	equal(t, got.Frameworks, []string{"Kong"})
	equal(t, got.Packages[0].Commands, map[string]abi.Command{
		"test":  {Run: "make check", Evidence: "policy", Basis: abi.Declared},
		"build": {Run: "go build ./...", Evidence: "go.mod:1", Basis: abi.Inferred},
	})
	equal(t, got.Packages[1].Commands["test"].Run, "bazel test ...")
	equal(t, got.Warnings[0].Path, "gone")
}

func TestModuleNamedSetupIsNoPackage(t *testing.T) {
	equal(t, len(scan(t, files{"pyproject.toml shop/__init__.py shop/setup.py": ""}).Packages), 1)
}
