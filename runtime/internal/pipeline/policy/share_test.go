package policy

import (
	"strings"
	"testing"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/store"
)

func TestObstacles(t *testing.T) {
	const project = "[project]\nname = 'shop'\n"
	type tree = map[string]string
	for name, test := range map[string]struct {
		files tree
		want  string
	}{
		"flat":                {tree{"pyproject.toml": project}, "setuptools"},
		"BOM and CRLF":        {tree{"pyproject.toml": "\ufeff[project]\r\nname = 'shop'\r\n"}, "setuptools"},
		"another tool's list": {tree{"pyproject.toml": project + "[tool.mypy]\npackages = ['shop']"}, "setuptools"},
		"bare setup.py":       {tree{"setup.py": "setup(name='shop')\n# packages=[]"}, "setuptools"},
		"bare setup.cfg":      {tree{"setup.cfg": "[metadata]\nname = shop"}, "setuptools"},
		"src layout":          {tree{"pyproject.toml": project, "src/shop.py": ""}, ""},
		"packages found":      {tree{"pyproject.toml": project + "[tool.setuptools.packages.find]"}, ""},
		"packages listed":     {tree{"pyproject.toml": project, "setup.py": "setup(name='shop', packages=['shop'])"}, ""},
		"hatch":               {tree{"pyproject.toml": project + "[build-system]\nbuild-backend = 'hatchling.build'"}, ""},
		"settings alone":      {tree{"pyproject.toml": "[tool.ruff]\nline-length = 99"}, ""},
		"uv, every folder":    {tree{"pyproject.toml": "[tool.uv]\nworkspace = {members = ['*']}"}, "uv"},
		"uv, one folder":      {tree{"pyproject.toml": "[tool.uv.workspace]\nmembers = ['libs/*']"}, ""},
	} {
		disk := afero.NewMemMapFs()
		for file, content := range test.files {
			if err := afero.WriteFile(disk, file, []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		files, err := store.View(disk)
		if err != nil {
			t.Fatal(err)
		}
		if tool, _, _ := strings.Cut(Builtin().Records.Obstacle(files), " "); tool != test.want {
			t.Errorf("%s: got %q, want %q", name, tool, test.want)
		}
	}
}
