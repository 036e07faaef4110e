package operation

import (
	"maps"
	"strings"
	"testing"

	"example.com/runner/wasm/abi"
)

type texts = map[string]string

// affectedByPeak changes libs/heat/peak.js, which has a test of its own, and which app/line.js may reach by a specifier.
func affectedByPeak(t *testing.T, specifier string, more texts) (selected bool, whole []abi.WholeSuite) {
	t.Helper()
	files := texts{
		"package.json":           `{"devDependencies": {"jest": "30", "left-pad": "1", "@types/vscode": "1"}}`,
		"libs/heat/peak.js":      "export const peak = 1\n",
		"libs/heat/peak.test.js": "import './peak'\ntest('it', () => {})\n",
		"app/line.js":            "import '" + specifier + "'\n",
		"app/line.test.js":       "import './line'\ntest('it', () => {})\n",
	}
	maps.Copy(files, more)
	found, err := affectedTests(mounted{FS: treeOfTexts(files)}, abi.AffectedRequest{Paths: []string{"libs/heat/peak.js"}})
	if err != nil {
		t.Fatal(err)
	}
	return len(found.Tests) == 2, found.Whole
}

func TestAffectedFollowsAliases(t *testing.T) {
	for _, c := range [][3]string{
		{"@heat/peak", "jest.config.js", `module.exports = {moduleNameMapper: {'^@heat/(.*)$': '<rootDir>/libs/heat/$1'}}`},
		{"@heat/peak.js", "package.json", `{"jest": {"rootDir": "libs", "moduleNameMapper": {"^@heat/(.*)\\.js$": ["<rootDir>/no/$1", "<rootDir>/heat/$1"]}}}`},
		{"heat/peak", "jest.config.json", `{"modulePaths": ["<rootDir>/libs"]}`},
		{"@/peak", "vite.config.ts", `export default {resolve: {alias: {'@': fileURLToPath(new URL('./libs/heat', import.meta.url))}}}`},
		{"@/peak", "vitest.config.mts", "export default {test: {alias: {\"@/\": `${resolve(__dirname, \"libs\")}/heat/`}}}"},
		{"h/peak", "vite.config.js", `export default {resolve: {alias: [{find: /^h\/(.*?)/, replacement: r("./libs/heat/$1")}]}}`},
		{"hot", "vite.config.js", "const libs = path.resolve('libs')\nconst alias = {hot: MIN ? 'min.js' : libs + '/heat/peak'}\nexport default {resolve: {alias}}"},
		{"hot", "config/webpack.base.js", `const own = {hot$: path.join(__dirname, '../libs/heat/peak.js')}; x = {alias: {...own}}`},
		{"hot/peak", "rollup.config.mjs", `export default {plugins: [alias({entries: [{find: 'hot', replacement: './libs/heat'}]})]}`},
		{"hot-peak", ".babelrc", `{"plugins": [["module-resolver", {"alias": {"^hot-(.+)": "./libs/heat/\\1"}}]]}`},
		{"peak", "babel.config.js", `module.exports = {plugins: [['module-resolver', {root: ['./libs/heat']}]]}`},
		{"left-pad", "webpack.config.js", "\ufeffmodule.exports = {resolve: {alias: {\r\n// ours\r\n'left-pad': './libs/heat/peak'}}}"},
		{"../libs/heat/peak", "libs/heat/peak.d.ts", "export const peak: number"},
		{"../libs/heat", "libs/heat/package.json", `{"types": "peak.d.ts", "main": "peak.js"}`},
	} {
		if selected, whole := affectedByPeak(t, c[0], texts{c[1]: c[2]}); !selected || len(whole) > 0 {
			t.Errorf("%s by %s: selected is %v, and it widens to %v", c[0], c[2], selected, whole)
		}
	}
}

func TestAffectedFindsTheSourceOfABuiltEntry(t *testing.T) {
	for manifest, source := range map[string]string{
		`"main": "dist/heat.cjs.js"`:                                 "src/index.js",
		`"main": "lib/cjs/main.js"`:                                  "src/main.js",
		`"types": "index.d.ts", "main": "build/bundle.js"`:           "src/index.js",
		`"exports": {".": {"default": "./dist/esm/api.esm.min.js"}}`: "src/api.js",
		`"exports": {"node": "./other.js", "browser": "./web.js"}`:   "web.js",
	} {
		selected, whole := affectedByPeak(t, "@x/heat", texts{
			"package.json":           `{"workspaces": ["libs/*"]}`,
			"libs/heat/package.json": `{"name": "@x/heat", ` + manifest + `}`,
			"libs/heat/index.d.ts":   "",
			"libs/heat/other.js":     "",
			"libs/heat/" + source:    "import './peak'\nimport '../peak'\n",
		})
		if !selected || len(whole) > 0 {
			t.Errorf("%s: selected is %v, and it widens to %v", manifest, selected, whole)
		}
	}
}

func TestAffectedFindsPackagesThatTheScanLeavesOut(t *testing.T) {
	for _, root := range []string{`{"workspaces": ["scripts/*"]}`, `{"dependencies": {"kit": "workspace:*"}}`} {
		selected, whole := affectedByPeak(t, "kit", texts{
			"package.json":             root,
			"scripts/kit/package.json": `{"name": "kit"}`,
			"scripts/kit/index.js":     "import '../../libs/heat/peak'\n",
		})
		if !selected || len(whole) > 0 {
			t.Errorf("%s: selected is %v, and it widens to %v", root, selected, whole)
		}
	}
}

func TestAffectedWidensForUnresolvedImports(t *testing.T) {
	computed := texts{"vite.config.js": "export default {resolve: {alias: aliases()}}"}
	bundled := texts{"package.json": `{"workspaces": ["libs/*"]}`, "libs/heat/package.json": `{"name": "hot", "main": "dist/a.js"}`}
	for _, c := range []struct {
		specifier string
		files     texts
		widens    bool
	}{
		{"@heat/peak", nil, true},
		{"~hot", nil, true},
		{"hot", computed, true},
		{"hot", texts{"vite.config.js": "export default {resolve: {alias: {hot: folders.heat}}}"}, true},
		{"hot", texts{"jest.config.js": "const a = b, b = {...a}; x = {moduleNameMapper: {...b, '^(?!c)': ' ', d: ((("}, true},
		{"hot", bundled, true},
		{"../libs/heat/dist/a.js", bundled, true},
		{"left-pad/peak", computed, false},
		{"fs/promises", computed, false},
		{"virtual:peak", computed, false},
		{"@jest/peak", computed, false},
		{"vscode", computed, false},
		{"@/peak.css", computed, false},
		{"undeclared", nil, false},
		{"./generated", nil, false},
		{"@/generated", texts{"vite.config.js": "export default {resolve: {alias: {'@': './app'}}}"}, false},
		{"@cold/line", nil, false},
		{"left-pad", texts{"app/untested.js": "import '~hot'"}, false},
	} {
		selected, whole := affectedByPeak(t, c.specifier, c.files)
		saysWhy := len(whole) == 1 && whole[0].Path == "app/line.js" && strings.Contains(whole[0].Why, `"`+c.specifier+`"`)
		if selected != c.widens || saysWhy != c.widens {
			t.Errorf("%s with %v: selected is %v, and it widens to %v", c.specifier, c.files, selected, whole)
		}
	}
}

func TestAffectedWidensForAModuleOffThePath(t *testing.T) {
	for imports, widens := range map[string]bool{
		"from rates import levy":      true,
		"import rates\nrates.levy()":  true,
		"from rates import Converter": false,
		"import rates\nrates.fetch()": false,
	} {
		found, err := affectedTests(mounted{FS: treeOfTexts(texts{
			"pyproject.toml":      "[project]\nname = 'shop'\n",
			"tools/rates.py":      "def levy(): pass\n",
			"tools/test_rates.py": "import rates\ndef test_it(): pass\n",
			"tests/test_cart.py":  imports + "\ndef test_it(): pass\n",
		})}, abi.AffectedRequest{Paths: []string{"tools/rates.py"}})
		if err != nil || len(found.Whole) > 0 != widens {
			t.Errorf("%q: %+v, %v", imports, found, err)
		}
	}
}

func TestTheGraphLeavesOutWhatOnlyTestsLoad(t *testing.T) {
	for config, text := range map[string]string{
		"jest.config.js":   `module.exports = {moduleNameMapper: {'^icons$': '<rootDir>/mock.js'}}`,
		"vitest.config.js": `export default {resolve: {alias: {icons: './mock.js'}}}`,
		"vite.config.js":   `export default {test: {alias: {icons: './mock.js'}}, resolve: {}}`,
	} {
		files := texts{config: text, "mock.js": "", "app.js": "import 'icons'\n", "app.test.js": "import 'icons'\n"}
		found, err := graphOf(mounted{FS: treeOfTexts(files)}, abi.GraphRequest{})
		if err != nil {
			t.Fatal(err)
		}
		if len(found.Edges) != 1 || found.Edges[0] != (abi.Edge{From: "app.test.js", To: "mock.js"}) {
			t.Errorf("%s gives %v", config, found.Edges)
		}
	}
}
