package detect

import (
	"strings"
	"testing"
)

func TestNeeds(t *testing.T) {
	const compose, shop = "compose.yaml", `{"name": "@acme/shop"}`
	image := func(name string) string { return "services:\n  a: {image: '" + name + "'}" }
	for name, c := range map[string]struct {
		given files
		want  string
	}{
		"its own image":      {files{"package.json": shop, "Dockerfile": "", compose: image("ghcr.io/acme/shop:${TAG:-1}")}, ""},
		"its own server":     {files{"package.json": shop, "docker/Dockerfile.alpine": "", compose: image("shop/server")}, ""},
		"a client's server":  {files{"package.json": shop, compose: image("acme/shop")}, "acme/shop"},
		"an official image":  {files{"package.json": `{"name": "redis"}`, "Dockerfile": "", compose: image("redis:8")}, "redis:8"},
		"the owner's other":  {files{"package.json": shop, "Dockerfile": "", compose: image("shop/postgres")}, "shop/postgres"},
		"built for another":  {files{compose: image("web") + "\n  b: {image: web, build: .}"}, ""},
		"runs the checkout":  {files{compose: "services:\n  a: {image: node, volumes: ['./:/app']}\n  b: {image: mysql, volumes: ['./db:/db']}"}, "mysql"},
		".NET":               {files{"a/a.csproj": "<Project/>"}, "dotnet"},
		".NET, of a version": {files{"a/a.csproj": "<Project/>", "global.json": `{"sdk": {"version": "9.0.100"}}`}, "dotnet>=9.0.100"},
		"Android": {files{"settings.gradle": "include ':app'", "app/build.gradle": "plugins { id 'com.android.application' }"},
			"java android-sdk"},
	} {
		t.Run(name, func(t *testing.T) {
			var needs []string
			if setup := scan(t, c.given).Setup; setup != nil {
				for _, need := range setup.Needs {
					needs = append(needs, need.Name+need.Version)
				}
			}
			equal(t, strings.Join(needs, " "), c.want)
		})
	}
}

func TestFilesNamedLikeManifests(t *testing.T) {
	const manage = "from django.core.management import execute_from_command_line"
	for name, c := range map[string]struct {
		given files
		want  string
	}{
		"a form":               {files{"forms/setup.py": "class SetupForm:\n    def setup(self): pass"}, ".: "},
		"a package":            {files{"lib/setup.py": "from setuptools import setup"}, ".: , lib: "},
		"a module":             {files{"cli/manage.py": "import click"}, ".: "},
		"Django, below":        {files{"app/manage.py": manage, "app/__init__.py app/tests.py uv.lock": ""}, ".: , app: uv run python manage.py test"},
		"Django, below pytest": {files{"app/manage.py": manage, "app/tests.py pytest.ini": ""}, ".: pytest, app: "},
	} {
		t.Run(name, func(t *testing.T) {
			c.given["pyproject.toml"] = "[project]\nname = 'site'"
			var packages []string
			for _, p := range scan(t, c.given).Packages {
				packages = append(packages, p.Path+": "+p.Commands["test"].Run)
			}
			equal(t, strings.Join(packages, ", "), c.want)
		})
	}
}
