package policy

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
)

// Share says which of our output git is to see.
type Share struct {
	Records bool `json:"records"`
	Map     bool `json:"map"`
}

// Records holds what keeps our files out of the way of other tools.
type Records struct {
	Obstacles map[string]Obstacle `json:"obstacles"`
}

// Remedy is what runner does about an [Obstacle]. The schema describes each.
type Remedy string

// The remedies.
const (
	NestRecords  Remedy = "nest"
	HgIgnore     Remedy = "hgignore"
	SkipPrettier Remedy = "prettier"
	Refuse       Remedy = "refuse"
)

// Obstacle describes a tool that runner's files would get in the way of.
type Obstacle struct {
	Files        []string `json:"files"`
	When         []string `json:"when"`
	Unless       []string `json:"unless"`
	UnlessFolder []string `json:"unlessFolder"`
	Why          string   `json:"why"`
	Remedy       Remedy   `json:"remedy"`
}

func (p *Policy) validateObstacles() error {
	for name, obstacle := range p.Records.Obstacles {
		for field, patterns := range map[string][]string{"when": obstacle.When, "unless": obstacle.Unless} {
			for _, pattern := range patterns {
				if _, err := regexp.Compile(pattern); err != nil {
					return p.Mistake([]string{"records", "obstacles", name, field}, "%v", err)
				}
			}
		}
		for _, file := range slices.Concat(obstacle.Files, obstacle.UnlessFolder) {
			if file == ".." || strings.ContainsAny(file, `/\`) {
				return p.Mistake([]string{"records", "obstacles", name}, "%q is not a name at the workspace's root", file)
			}
		}
	}
	return nil
}

// Needs says why a workspace needs the remedy, or is "" if it does not.
func (r Records) Needs(remedy Remedy, files *store.Overlay) string {
	for _, name := range slices.Sorted(maps.Keys(r.Obstacles)) {
		if obstacle := r.Obstacles[name]; obstacle.Remedy == remedy && obstacle.isIn(files) {
			return text.OneLine(obstacle.Why)
		}
	}
	return ""
}

func (o Obstacle) isIn(files *store.Overlay) bool {
	var lines []string
	for _, name := range o.Files {
		data, _ := files.Read(name) // a file that cannot be read is no sign
		for _, line := range settingLines(name, text.LF(text.Decode(data))) {
			lines = append(lines, name+":"+line)
		}
	}
	matches := func(pattern string) bool {
		return slices.ContainsFunc(lines, regexp.MustCompile(pattern).MatchString)
	}
	if len(lines) == 0 || slices.ContainsFunc(o.UnlessFolder, files.IsFolder) {
		return false
	}
	return slices.ContainsFunc(o.When, matches) && !slices.ContainsFunc(o.Unless, matches)
}

// settingLines flattens TOML, in which one setting has many spellings.
func settingLines(name, content string) []string {
	if !strings.HasSuffix(name, ".toml") {
		return slices.DeleteFunc(strings.Split(content, "\n"), func(line string) bool { return line == "" })
	}
	var document map[string]any
	if toml.Unmarshal([]byte(content), &document) != nil {
		return nil
	}
	var lines []string
	for key, value := range document {
		lines = append(lines, flatten(key, value)...)
	}
	return lines
}

func flatten(key string, value any) []string {
	lines := []string{key + "="}
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			lines = append(lines, flatten(key+"."+name, member)...)
		}
	case []any:
		for _, element := range value {
			lines = append(lines, flatten(key, element)...)
		}
	default:
		lines[0] += fmt.Sprint(value)
	}
	return lines
}
