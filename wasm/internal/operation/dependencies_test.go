package operation

import (
	"strings"
	"testing"
)

func TestDependencies(t *testing.T) {
	for _, test := range []struct{ path, text, want string }{
		{"web/package.json", "\ufeff" + `{"dependencies": {"b": "^2"}, "devDependencies": {"a": "1", "b": "^2"}}`, "a 1|b ^2"},
		{"deno.json", `{"imports": {"web": "jsr:@oak/oak@17"}}`, "@oak/oak 17"},
		{"composer.json", `{"require": {"php": ">=8"}, "require-dev": {"a/b": "^1"}}`, "a/b ^1|php >=8"},
		{"pyproject.toml", `project.dependencies = ["Flask_Login[x] >=1,<2; os_name=='nt'", "bare"]
dependency-groups.test = ["pytest==8"]
tool.poetry.dependencies = {python = "3", a = "^1", b = {git = "u", rev = "abc"}}`,
			"a ^1|b abc|bare |flask-login >=1,<2|pytest ==8"},
		{"requirements/dev.txt", "a==1 \\\r\n  --hash=sha256:0\r\nb  # why\r\nc>=2 # why\r\nd @ https://h/d.zip\r\n",
			"a ==1|b |c >=2|d https://h/d.zip"},
		{"setup.cfg", "[options]\ninstall_requires =\n  a>=1\n", "a >=1"},
		{"setup.py", `setup(install_requires=["a~=1.0"])`, "a ~=1.0"},
		{"Pipfile", "[packages]\na = '*'\n[dev-packages]\nb = {version = '==2'}\n", "a *|b ==2"},
		{"environment.yml", "dependencies: [conda-forge::numpy=2]", "numpy =2"},
		{"go.mod", "module m\nrequire (\na.b/c v1.2.0\na.b/d v1.0.0 // indirect\n)\n", "a.b/c v1.2.0"},
		{"Cargo.toml", "[dependencies]\na = '1'\nb = {version = '2', optional = true}\nc.workspace = true\n", "a 1|b 2|c "},
		{"pom.xml", `<project><properties><a.v>${v}</a.v><v>3</v><loop>${loop}</loop></properties><dependencies>
<dependency><groupId>g</groupId><artifactId>a</artifactId><version>${a.v}</version></dependency>
<dependency><groupId>g</groupId><artifactId>b</artifactId><version>${loop}</version></dependency>
</dependencies></project>`, "g:a 3|g:b ${loop}"},
		{"build.gradle.kts", "plugins { id(\"a.b\") version \"1\" }\napi(\"c.d:e:2\")\napi(libs.f)", "a.b 1|c.d:e 2|libs.f "},
		{"gradle/libs.versions.toml", `versions.v = "1"
libraries = {a = {module = "g:a", version.ref = "v"}, b = "g:b:2", c = {group = "g", name = "c"}}
plugins.p = {id = "p.q", version = "3"}`, "g:a 1|g:b 2|g:c |p.q 3"},
		{"build.sbt", `libraryDependencies += "g" %% "a" % "1" % Test`, "g:a 1"},
		{"Gemfile", "gem 'a', '~> 1', '>= 1.2', require: 'x'\ngem 'b', git: 'u', tag: 'v2'\ngem 'c'", "a ~> 1, >= 1.2|b v2|c "},
		{"src/A.csproj", `<Project><ItemGroup><PackageReference Include="A" Version="1"/></ItemGroup></Project>`, "A 1"},
		{"pubspec.yaml", "dependencies:\n  a: ^1\n  b: {git: {url: u, ref: r}}\n  c:\n", "a ^1|b r|c "},
		{"mix.exs", `[{:a, "~> 1", only: :test}, {:b, github: "x/b", tag: "v2"}]`, "a ~> 1|b v2"},
		{"Package.swift", `Package(dependencies: [.package(url: "h/a.git", from: "1.2.0")])`, "a from:1.2.0"},
		{"CMakeLists.txt", "find_package(Boost 1.80)", "Boost "},
	} {
		var got []string
		for _, dependency := range codeOf(t, test.path, test.text).Dependencies {
			got = append(got, dependency.Name+" "+dependency.Version)
		}
		if joined := strings.Join(got, "|"); joined != test.want {
			t.Errorf("%s: got %q, want %q", test.path, joined, test.want)
		}
	}
}

func TestUnknownDependenciesDifferFromNone(t *testing.T) {
	for _, test := range []struct {
		path, text, format string
		known              bool
	}{
		{"package.json", "{}", "package.json", true},
		{"package.json", `{"dependencies": `, "package.json", false},
		{"rates.json", "{}", "", false},
	} {
		file := codeOf(t, test.path, test.text)
		if file.Manifest != test.format || (file.Dependencies != nil) != test.known {
			t.Errorf("%s %s: got %q and %#v", test.path, test.text, file.Manifest, file.Dependencies)
		}
	}
}
