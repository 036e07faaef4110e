package store

import "path"

// PrettierSettings, in a folder's PrettierFile, have Prettier skip every file that does not ask to be formatted.
// A JSON file cannot ask, so Prettier formats them all unless it takes them for YAML.
const (
	PrettierFile     = ".prettierrc"
	PrettierSettings = `{"requirePragma": true, "overrides": [{"files": ["*.json", ".prettierrc"], "options": {"parser": "yaml"}}]}` + "\n"
)

// Unformatted adds the comments by which Prettier skips a page. They serve in a folder that is not wholly ours,
// where settings would hold for other people's files too.
func Unformatted(name, page string) string {
	switch path.Ext(name) {
	case ".yaml":
		return "# prettier-ignore\n---\n" + page
	case ".md":
		return "<!-- prettier-ignore-start -->\n" + page + "\n<!-- prettier-ignore-end -->\n"
	}
	return page
}
