package manifest

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// summary writes a dependency as name:line, with "?" if it is for development and "=" before its folder.
func summary(m *Manifest) string {
	parts := []string{m.Name}
	for _, d := range m.Dependencies {
		part := fmt.Sprintf("%s:%d", d.Name, d.Line)
		if d.Dev {
			part += "?"
		}
		if d.Path != "" {
			part += "=" + d.Path
		}
		parts = append(parts, part)
	}
	for _, member := range m.Members {
		parts = append(parts, "member "+member)
	}
	for _, script := range m.Scripts {
		parts = append(parts, fmt.Sprintf("%s:%d{%s}", script.Name, script.Line, script.Body))
	}
	for _, executable := range m.Executables {
		parts = append(parts, "bin "+executable)
	}
	return strings.TrimPrefix(strings.Join(parts, ", "), ", ")
}

var samples = []struct{ format, path, text, want string }{
	{"package.json", "package.json", `{"name": "@a/shop", "bin": "cli.js", // a comment
"dependencies": {"ui": "file:../ui"},
"devDependencies": {"vitest": "1"}, "workspaces": {"packages": ["apps/*"]},
"scripts": {"test": "vitest"},}`, "@a/shop, ui:2=../ui, vitest:3?, member apps/*, test:4{vitest}, bin shop"},
	{"deno", "deno.json", `{"imports": {"web": "jsr:@oak/oak@17"}, "tasks": {"test": {"command": "deno test"}}}`, "@oak/oak:1, test:1{deno test}"},
	{"composer", "composer.json", `{"require-dev": {"a/b": "1"}, "scripts": {"test": ["a", "b"]}}`, "a/b:1?, test:1{a\nb}"},
	{"pyproject", "pyproject.toml", `[project]
name = "shop"
dependencies = [
  "Flask_Login>=1",
  "core",
]
scripts.shop = "shop:main"
[dependency-groups]
test = ["pytest", {include-group = "x"}]
[tool.uv.sources]
core = {path = "../core"}`, "shop, flask-login:4, core:11=../core, pytest:9?, bin shop"},
	{"requirements", "requirements.txt", "# flask\n-r base.txt\nDjango[argon2]==5\ngit+https://example.com/a\n-e ../core", "django:3, ../core:5?=../core"},
	{"setup.py", "setup.py", "# install_requires=['no']\nsetup(name='a', install_requires=[\n'flask>1'], extras_require={'t': ['pytest']})", "a, flask:3, t:3?, pytest:3?"},
	{"ini", "setup.cfg", "[metadata]\nname = a\n[options]\ninstall_requires =\n  flask>=2", "a, flask:5"},
	{"go.mod", "go.mod", "module a.io/b\nrequire (\na.io/c v1.0.0\na.io/d v1.0.0 // indirect\n)\nreplace a.io/c => ../c", "a.io/b, a.io/c:6=../c"},
	{"go.work", "go.work", "go 1.22\nuse ./api", "member api"},
	{"cargo", "Cargo.toml", "[package]\nname = 'a'\n[dependencies.web]\npackage = 'axum'\n[dev-dependencies]\nb = {path = '../b'}\n[[bin]]\nname = 'x'\n[[bin]]\nname = 'y'", "a, axum:3, b:6?=../b, bin x, bin y"},
	{"pom", "pom.xml", `<?xml version="1.0" encoding="ISO-8859-1"?><project><artifactId>a</artifactId>
<!-- <dependency>spring-boot</dependency> --><modules><module>core</module></modules><dependencies>
<dependency><groupId>j</groupId><artifactId>unit</artifactId><scope>test</scope></dependency></dependencies></project>`, "a, j:unit:3?, member core"},
	{"gradle", "build.gradle.kts", "plugins { id(\"a.b\") version \"1\"\nid(\"c.d\") apply false }\n// api(\"no.pe:x:1\")\ntestImplementation(\"org.j:unit:5\")", "a.b:1, org.j:unit:4?"},
	{"gradle", "settings.gradle", "rootProject.name = 'a'\ninclude ':app',\n  'libs:core'", "a, member app, member libs/core"},
	{"msbuild", "Web.csproj", `<Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup><ProjectReference Include="..\Core\Core.csproj"/></ItemGroup></Project>`, "Web, Microsoft.NET.Sdk.Web:1, Core:1=../Core"},
	{"sln", "A.sln", `Project("{1}") = "Web", "src\Web\Web.csproj", "{2}"`, "A, member src/Web"},
	{"gemfile", "Gemfile", "# gem 'no'\ngroup :test do\n  gem 'rspec'\nend\ngem \"rails\"\ngem 'a', path: '../a', group: :development", "rspec:3?, rails:5, a:6?=../a"},
	{"swiftpm", "Package.swift", "let p = Package(name: \"A\", dependencies: [\n.package(url: \"https://example.com/vapor.git\", from: \"4\")])", "A, vapor:2"},
	{"mix", "mix.exs", "[app: :shop]\n[{:phoenix, \"~> 1\"},\n{:credo, \"~> 1\", only: :dev}]", "shop, phoenix:2, credo:3?"},
	{"pubspec", "pubspec.yaml", "name: a\ndependencies:\n  b:\n    path: ../b", "a, b:3=../b"},
	{"cmake", "CMakeLists.txt", "PROJECT(a C)\nfind_package(Qt6)\nadd_executable(x x.c)", "a, Qt6:2, bin x"},
	{"make", "Makefile", "D=docker run -v a:b\nE+=x dev:y\nF = \\\nlint a:b\ndefine H\nstart: it\nendef\ntest:\n\tgo test\n", "test:8{go test}"},
	{"make", "Makefile", "GO := go\nURL = a:b\ntest: X=1\ntest: build ## help\n\t@go test\n", "test:4{go test}"},
	{"just", "Justfile", "set shell := ['sh']\ntest *args:\n  cargo test\nrelease version:\n  x\nlint mode='all':\n  y", "test:2{cargo test}, lint:6{y}"},
}

func TestParse(t *testing.T) {
	for _, c := range samples {
		m, err := Parse(c.format, c.path, c.text)
		if got := summary(m); err != nil || got != c.want {
			t.Errorf("%s:\n got %q, %v\nwant %q", c.path, got, err, c.want)
		}
	}
}

func TestBrokenManifestNamesItsLine(t *testing.T) {
	for _, c := range []struct {
		format, text string
		line         int
	}{
		{"package.json", "", 1},
		{"package.json", "{\n\"a\": 1\n\"b\": 2}", 3},
		{"package.json", strings.Repeat("[", 5000) + strings.Repeat("]", 5000), 1},
		{"cargo", "[package]\nname = \n", 2},
		{"cargo", "a = " + strings.Repeat("[", 1<<20), 1},
		{"pom", "<project>\n<a>\n</b>", 3},
		{"pom", strings.Repeat("<a>", 5000), 1},
		{"pubspec", "name: a\nb: c: d", 2},
		{"go.mod", "module a\nrequire b", 2},
	} {
		var syntax *SyntaxError
		if _, err := Parse(c.format, "file", c.text); !errors.As(err, &syntax) || syntax.Line != c.line {
			t.Errorf("%s %.30q: got %v, want line %d", c.format, c.text, err, c.line)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range samples {
		f.Add(c.text)
		f.Add(c.text[:len(c.text)/2])
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name := range formats {
			var syntax *SyntaxError
			if m, err := Parse(name, "file", text); m == nil || err != nil && !errors.As(err, &syntax) {
				t.Errorf("%s: manifest %v, error %v", name, m, err)
			}
		}
	})
}
