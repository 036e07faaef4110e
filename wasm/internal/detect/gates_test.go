package detect

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestChecksOfCIBecomeGates(t *testing.T) {
	const node = `{"devDependencies": {"prettier": "3", "eslint": "9"}, "scripts": {
		"lint": "eslint .", "style": "prettier --check .", "format:check": "node fmt.js", "fmt:check": "prettier -w .",
		"all": "eslint . && prettier -c .", "gen:check": "node gen.js && git diff --exit-code", "build": "tsc",
		"spell:check": "cspell .", "check:gen": "node gen.js --token $NPM_TOKEN"}}`
	const python = "[project]\nname = 'a'\ndependencies = ['mypy', 'pyright', 'black', 'isort', 'codespell']\n[tool.mypy]"
	job := func(head string, steps ...string) string {
		return "on: [push, pull_request]\njobs:\n  a:\n    " + head + "\n    steps:\n      - run: " + strings.Join(steps, "\n      - run: ")
	}
	js := func(ci string) files { return files{"package.json": node, "a.js": "", workflow: ci} }
	py := func(ci string) files { return files{"pyproject.toml": python, "uv.lock a.py": "", workflow: ci} }
	golang := func(ci string) files { return files{"go.mod": "module a", "a.go": "", workflow: ci} }
	const style = "npm run style"
	for name, c := range map[string]struct {
		given files
		want  string
	}{
		"a script by its tool":  {js(job("", "npm ci", style)), "format: npm run style"},
		"a script by its name":  {js(job("", "npm run format:check")), "format: npm run format:check"},
		"a tool":                {js(job("", "npx prettier -c src")), "format: npx prettier -c src"},
		"the same check twice":  {js(job("", style, "npx prettier --check .")), "format: npm run style"},
		"two formatters":        {py(job("", "black --check .", "isort --check .")), "format: uv run black --check . && uv run isort --check ."},
		"a second type checker": {py(job("", "uv run mypy", "uv run pyright", "codespell")), "spelling: uv run codespell; types: uv run pyright"},
		"the toolchain":         {golang(job("", `test -z "$(gofmt -l .)"`, "go mod tidy -diff")), `format: test -z "$(gofmt -l .)"; generated: go mod tidy -diff`},
		"GitLab":                {files{"package.json": node, ".gitlab-ci.yml": "a:\n  script: [npm run style]"}, "format: npm run style"},

		"a writer":             {js(job("", "npm run fmt:check")), ""},
		"after a writer":       {js(job("", "npx prettier --write .", style)), ""},
		"after a build":        {js(job("", "npm run build", style)), ""},
		"regenerate and diff":  {js(job("", "npm run gen:check")), ""},
		"with the linter":      {js(job("", "npm run all")), ""},
		"an undeclared tool":   {js(job("", "npm run spell:check", "npx cspell .")), ""},
		"a token":              {js(job("", "npm run check:gen")), ""},
		"a secret":             {js(job("env: {A: '${{ secrets.A }}'}", style)), ""},
		"a service":            {js(job("services: {db: {image: postgres}}", style)), ""},
		"a conditional job":    {js(job("if: github.ref == 'main'", style)), ""},
		"an optional step":     {js(job("", style+"\n        continue-on-error: true")), ""},
		"an ignored exit code": {js(job("", style+" || true")), ""},
		"a variable":           {js(job("", "npx prettier -c $FILES")), ""},
		"only on a push":       {js(strings.Replace(job("", style), ", pull_request", "", 1)), ""},
		"an install":           {py(job("", "pip install codespell")), ""},
		"it cannot fail":       {golang(job("", "gofmt -l .")), ""},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			commands := scan(t, c.given).Packages[0].Commands
			for _, kind := range slices.Sorted(maps.Keys(commands)) {
				if commands[kind].FromCI {
					got = append(got, kind+": "+commands[kind].Run)
				}
			}
			equal(t, strings.Join(got, "; "), c.want)
		})
	}
}
