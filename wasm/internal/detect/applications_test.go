package detect

import (
	"fmt"
	"testing"
)

const (
	phoneProject = "SDKROOT = iphoneos;\nproductType = \"com.apple.product-type.bundle.unit-test\";"
	phonePackage = `Package(name: "A", platforms: [.iOS(.v17)], targets: [.testTarget(name: "ATests")])`
)

func TestApplications(t *testing.T) {
	for name, c := range map[string]struct {
		given files
		want  string
	}{
		"Bazel beside CMake": {files{"MODULE.bazel CMakeLists.txt a/BUILD b/BUILD c/BUILD a/a.cc b/b_test.cc": ""},
			"[C++] [] bazel (MODULE.bazel): bazel test //..."},
		"CMake that also offers Bazel": {files{"MODULE.bazel BUILD.bazel CMakeLists.txt a.cc": ""}, "[C++] [] cmake (CMakeLists.txt): "},
		"an iOS app with packages": {files{
			"Shop.xcodeproj/project.pbxproj": phoneProject, "Shop/ShopApp.swift": "import SwiftUI",
			"Packages/A/Package.swift": phonePackage, "Packages/A/Sources/A/A.swift": "",
		}, "[Swift] [SwiftUI] xcode (Shop.xcodeproj): xcodebuild -project Shop.xcodeproj -scheme Shop test -destination 'platform=iOS Simulator,name=iPhone 17'"},
		"a workspace, its scheme and CI's device": {files{
			"S.xcodeproj/project.pbxproj": phoneProject, "S.xcworkspace/contents.xcworkspacedata S/A.swift": "",
			"S.xcodeproj/xcshareddata/xcschemes/Main.xcscheme": "<TestableReference", workflow: runs("xcodebuild test -destination name=iPad"),
		}, "[Swift] [] xcode (S.xcworkspace): xcodebuild -workspace S.xcworkspace -scheme Main test -destination name=iPad"},
		"a package for phones alone": {files{"Package.swift": phonePackage, "Tests/ATests/ATests.swift": ""}, "[Swift] [] swiftpm (Package.swift): "},
		"pixi": {files{"a.py": "", "pixi.toml": "[dependencies]\npyside6 = '*'\n[feature.dev.tasks]\ntest = 'pytest'\n[environments]\nci = ['dev']"},
			"[Python] [PySide] pixi (pixi.toml): pixi run --environment ci test"},
		"conda": {files{"test_a.py": "", "environment.yml": "name: lab\ndependencies:\n- conda-forge::pytest=8\n- pip:\n  - streamlit"},
			"[Python] [Streamlit] conda (environment.yml): conda run -n lab pytest"},
		"Turborepo": {files{"package.json": `{"workspaces": ["a"]}`, "a/package.json": "{}", "a/a.ts": "", "turbo.json": `{"tasks": {"test": {}}}`},
			"[TypeScript] [Turborepo] npm (package.json): npx turbo run test"},
		"a build above a larger front end": {files{
			"go.mod": "module a", "a.go b.go c.go": "", "ui/package.json": `{"dependencies": {"vue": "3"}}`, "ui/a.ts ui/b.ts ui/c.ts ui/d.ts": "",
		}, "[Go TypeScript] [Vue] go modules (go.mod): go test ./..."},
		"requirements that lie elsewhere": {files{"requirements.txt": "--requirement=a/site.txt", "a/site.txt": "-r ../requirements.txt\n-r base.txt", "a/base.txt": "Flask", "a.py": ""},
			"[Python] [Flask] pip (requirements.txt): "},
		"Qt, and its translations": {files{
			"CMakeLists.txt": "add_subdirectory(src/app)", "src/app/CMakeLists.txt": "find_package(Qt${V})", "src/a.cpp": "", "a_de.ts a_pt_BR.ts": "<?xml version",
		}, "[C++] [Qt] cmake (CMakeLists.txt): "},
		"qmake, with its tests apart": {files{"a.pro": "QT += core", "a.cpp": "", "tests/unit.pro": "CONFIG += testcase"},
			"[C++] [Qt] qmake (a.pro): qmake -o build/Makefile tests/unit.pro && make -C build check"},
		"Python that Meson builds": {files{"pyproject.toml": "[tool.ruff]", "meson.build": "", "src/meson.build": "python = import('python')", "src/window.py": "@Gtk.Template()"},
			"[Python] [GTK] meson (meson.build): "},
		"Blazor on the server": {files{"A.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web"/>`, "Program.cs _Imports.razor": ""}, "[C#] [ASP.NET Core Blazor] dotnet (A.csproj): "},
		"Meson, with its tests off": {files{"meson.build": "test('a', a)", "a.c": "", "meson.options": "option('docs', type: 'boolean', value: false)\n" +
			"option(\n'tests',\ntype: 'feature',\nvalue: 'disabled',\n)\noption('unit-tests', type : 'boolean', value : false)\noption('build_tests', type: 'boolean', value: true)"},
			"[C] [] meson (meson.build): meson setup -Dtests=enabled -Dunit-tests=true build && meson test -C build"},
		"Tuist": {files{"Tuist.swift Tuist/Package.swift": "", "Project.swift": "product: .unitTests", "Shop/ShopApp.swift": "import SwiftUI"},
			"[Swift] [SwiftUI] tuist (Tuist.swift): tuist test --no-selective-testing"},
		"a backup beside a project": {files{"Shop/Backup.csproj Shop/Shop.csproj": "<Project/>", "Shop/A.cs": ""}, "[C#] [] dotnet (Shop.csproj): "},
		"Click as a command":        {files{"pyproject.toml": "[project]\ndependencies = ['click']\n[project.scripts]\na = 'a:main'", "a.py": ""}, "[Python] [Click] python (pyproject.toml): "},
		"Click that Flask brought":  {files{"requirements.txt": "flask\nclick", "a.py": ""}, "[Python] [Flask] pip (requirements.txt): "},
		"CMake, with tests enabled below": {files{"CMakeLists.txt": "option(BUILD_TESTS \"\" OFF)\nadd_subdirectory(tests)", "tests/CMakeLists.txt": "enable_testing()", "a.c": ""},
			"[C] [] cmake (CMakeLists.txt): cmake -S . -B build -DBUILD_TESTS=ON && cmake --build build && ctest --test-dir build/tests --output-on-failure"},
		"two lock files, and CI's choice": {files{"package.json": `{"scripts": {"test": "jest"}}`, "bun.lock package-lock.json a.js": "", workflow: runs("npm run lint")},
			"[JavaScript] [] npm (package.json): npm test"},
		"CMake's options behind a macro": {files{"CMakeLists.txt": "shop_option(BUILD_TESTING \"\" OFF)\nenable_testing()", "a.c": ""},
			"[C] [] cmake (CMakeLists.txt): cmake -S . -B build -DBUILD_TESTING=ON && cmake --build build && ctest --test-dir build --output-on-failure"},
		"Maven, with its tests off": {files{"pom.xml": "<project><properties><skipTests>true</skipTests></properties></project>", "src/test/java/ATest.java src/main/webapp/WEB-INF/web.xml": ""},
			"[Java] [Servlet] maven (pom.xml): mvn test -DskipTests=false"},
		"Codeception": {files{"composer.json": `{"require-dev": {"codeception/codeception": "5"}}`, "codeception.yml a.php": "", workflow: runs("vendor/bin/codecept run Unit")},
			"[PHP] [] composer (composer.json): vendor/bin/codecept run Unit"},
		"PHPUnit, configured among its tests": {files{"composer.json": `{"require-dev": {"phpunit/phpunit": "11"}}`, "tests/phpunit.xml a.php": ""},
			"[PHP] [] composer (composer.json): vendor/bin/phpunit -c tests/phpunit.xml"},
		"a property in capitals": {files{"A.csproj": "<Project><PropertyGroup><UseWPF>True</UseWPF></PropertyGroup></Project>", "A.cs": ""}, "[C#] [WPF] dotnet (A.csproj): "},
		"vendored by attribute":  {files{".gitattributes": "lib/** linguist-vendored", "lib/a.js lib/b.js a.py": ""}, "[Python] [] Unknown: "},
		"Godot":                  {files{"project.godot a.gd": ""}, "[GDScript] [Godot] godot (project.godot): "},
	} {
		t.Run(name, func(t *testing.T) {
			got, languages, test := scan(t, c.given), []string{}, ""
			for _, language := range got.Languages {
				languages = append(languages, language.Name)
			}
			if len(got.Packages) > 0 {
				test = got.Packages[0].Commands["test"].Run
			}
			equal(t, fmt.Sprintf("%v %v %s: %s", languages, got.Frameworks, got.BuildSystem, test), c.want)
		})
	}
}

func TestCommandsOfApplications(t *testing.T) {
	const unitToo = `{"scripts": {"test": "playwright test", "test:unit": "jest"}}`
	for name, c := range map[string]struct {
		given      files
		kind, want string
	}{
		"a test script that only builds": {files{"package.json": `{"scripts": {"test": "npm run build && npm run dts && tsc", "build": "node b.js", "dts": "x"}}`}, "test", " "},
		"svelte-check":                   {files{"package.json": `{"scripts": {"check": "svelte-kit sync && svelte-check"}}`}, "typecheck", "npm run check package.json:1"},
		"a built bundle":                 {files{"package.json": `{"scripts": {"start": "NODE_ENV=a node dist/main.js"}}`}, "dev", " "},
		"Django's settings": {files{"manage.py": "django", "tests.py": "", workflow: runs("./manage.py test --settings a.ci -v2")},
			"test", "python manage.py test --settings a.ci " + workflow + ":5"},
		"tests that CI leaves out": {files{"build.gradle gradlew src/test/ATest.java": "", workflow: runs("./gradlew clean build \\\n            -x test")},
			"test", "./gradlew test build.gradle:1"},
		"what AGENTS.md states":    {files{"package.json": unitToo, "AGENTS.md": "Never run `npm test`.\n\n```\nnpm run test:unit # quick\n```"}, "test", "npm run test:unit AGENTS.md:4"},
		"what it states elsewhere": {files{"package.json": unitToo, "web/a.js": "", "CLAUDE.md": "Run `npm run test:unit` in `web/`."}, "test", "npm test package.json:1"},
		"what it only repeats":     {files{"package.json": unitToo, "CLAUDE.md": "- Test: `npm test`"}, "test", "npm test package.json:1"},
	} {
		t.Run(name, func(t *testing.T) {
			got := scan(t, c.given).Packages[0].Commands[c.kind]
			equal(t, got.Run+" "+got.Evidence, c.want)
		})
	}
}

func TestNxProjectRunsFromItsWorkspace(t *testing.T) {
	got := scan(t, files{"package.json nx.json": "{}", "apps/api/project.json": `{"name": "api", "targets": {"test": {}}}`, "apps/api/a.ts": ""}).Packages[1].Commands["test"]
	equal(t, [2]string{got.Run, got.Dir}, [2]string{"npx nx test api", "."})
}
