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
		"flat":                {tree{"pyproject.toml": project}, "setuptools: nest"},
		"BOM and CRLF":        {tree{"pyproject.toml": "\ufeff[project]\r\nname = 'shop'\r\n"}, "setuptools: nest"},
		"another tool's list": {tree{"pyproject.toml": project + "[tool.mypy]\npackages = ['shop']"}, "setuptools: nest"},
		"bare setup.py":       {tree{"setup.py": "setup(name='shop')\n# packages=[]"}, "setuptools: nest"},
		"bare setup.cfg":      {tree{"setup.cfg": "[metadata]\nname = shop"}, "setuptools: nest"},
		"src layout":          {tree{"pyproject.toml": project, "src/shop.py": ""}, ""},
		"packages found":      {tree{"pyproject.toml": project + "[tool.setuptools.packages.find]"}, ""},
		"packages listed":     {tree{"pyproject.toml": project, "setup.py": "setup(name='shop', packages=['shop'])"}, ""},
		"hatch":               {tree{"pyproject.toml": project + "[build-system]\nbuild-backend = 'hatchling.build'"}, "Hatch: hgignore"},
		"hatch, with a list":  {tree{"pyproject.toml": "build-system.build-backend = 'hatchling.build'\ntool.hatch.build.targets.sdist.only-include = ['a']"}, ""},
		"prettier":            {tree{"package.json": `{"devDependencies": {"prettier": "3"}}`}, "Prettier: prettier"},
		"prettier's settings": {tree{".prettierrc": "semi: false"}, "Prettier: prettier"},
		"cargo, every folder": {tree{"Cargo.toml": "[workspace]\nmembers = ['*']\nexclude = ['.runner']"}, "Cargo: nest, Cargo: refuse"},
		"cargo, told":         {tree{"Cargo.toml": "[workspace]\nmembers = ['*']\nexclude = ['.runner', '.claude']"}, "Cargo: nest"},
		"cargo, one folder":   {tree{"Cargo.toml": "[workspace]\nmembers = ['crates/*']"}, ""},
		"settings alone":      {tree{"pyproject.toml": "[tool.ruff]\nline-length = 99"}, ""},
		"uv, every folder":    {tree{"pyproject.toml": "[tool.uv]\nworkspace = {members = ['*']}"}, "uv: nest"},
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
		var found []string
		for _, remedy := range []Remedy{NestRecords, HgIgnore, SkipPrettier, Refuse} {
			if tool, _, needed := strings.Cut(Builtin().Records.Needs(remedy, files), " "); needed {
				found = append(found, tool+": "+string(remedy))
			}
		}
		if got := strings.Join(found, ", "); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
