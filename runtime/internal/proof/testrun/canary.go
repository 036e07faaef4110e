package testrun

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/wasm/abi"
)

// CanaryRule mirrors #TestCanary.
type CanaryRule struct {
	Name   string    `json:"name"`
	Suites []string  `json:"suites,omitempty"`
	Header string    `json:"header,omitempty"`
	Files  []Variant `json:"files"`
	Texts  []Variant `json:"texts"`
}

// Variant is a text that is used where a regular expression matches.
type Variant struct {
	When string `json:"when"`
	Use  string `json:"use"`
}

func (c *CanaryRule) validate() (field string, err error) {
	if c == nil {
		return "", nil
	}
	for field, variants := range map[string][]Variant{"files": c.Files, "texts": c.Texts} {
		for _, variant := range variants {
			if _, err := regexp.Compile(variant.When); err != nil {
				return field, err
			}
		}
	}
	return firstInvalid(map[string]string{"header": c.Header})
}

// Canary returns a new test file in the manner of the one named beside, whose text is given. Its one
// test must fail. The file is empty if the runner has no template for it.
func Canary(scan *abi.Scan, rules *Rules, beside string, text string) (file string, content []byte, test report.Test) {
	p := rules.runnerOwner(scan, beside)
	if p == nil || rules.Runners[p.Traits[runnerTrait]].Canary == nil {
		return "", nil, report.Test{}
	}
	rule := rules.Runners[p.Traits[runnerTrait]].Canary
	inPackage, _ := paths.Within(p.Path, beside)
	text = strings.TrimPrefix(text, "\ufeff")
	name := slices.IndexFunc(rule.Files, func(v Variant) bool { return matches(v.When, inPackage) })
	body := slices.IndexFunc(rule.Texts, func(v Variant) bool { return matches(v.When, text) })
	header, err := regexp.Compile(rule.Header)
	if name < 0 || body < 0 || err != nil {
		return "", nil, report.Test{}
	}
	renamed := regexp.MustCompile(rule.Files[name].When).ReplaceAllString(inPackage, rule.Files[name].Use)
	if !filepath.IsLocal(renamed) || path.Clean(renamed) == inPackage {
		return "", nil, report.Test{}
	}
	file = path.Join(p.Path, renamed)
	source := strings.NewReplacer("{header}", header.FindString(text), "{name}", rule.Name).Replace(rule.Texts[body].Use)
	return file, []byte(strings.TrimSpace(source) + "\n"), report.Test{Name: rule.Name, Suites: rule.Suites, File: file}
}
