package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const policyPage = "../../docs/policy.md"

// readAll joins the files that a pattern names.
func readAll(t *testing.T, pattern string) string {
	t.Helper()
	names, _ := filepath.Glob(pattern)
	if len(names) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	var all strings.Builder
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all.Write(data)
	}
	return strings.ReplaceAll(all.String(), "\r\n", "\n")
}

// shownExample is a link to an example, and the block below it.
var shownExample = regexp.MustCompile("(?s)(\\(\\.\\./fixtures/policies/([\\w-]+\\.cue)\\)\n\n```cue\n).*?```\n")

func TestPolicyPageShowsTheExamples(t *testing.T) {
	page := readAll(t, policyPage)
	fresh := shownExample.ReplaceAllStringFunc(page, func(block string) string {
		parts := shownExample.FindStringSubmatch(block)
		want := parts[1] + readAll(t, "../../fixtures/policies/"+parts[2]) + "```\n"
		if block != want && !*update {
			t.Errorf("docs/policy.md differs from fixtures/policies/%s; run this test with -update", parts[2])
		}
		return want
	})
	if *update {
		if err := os.WriteFile(policyPage, []byte(fresh), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	scripts := readAll(t, "testdata/policy_examples*.txtar")
	files, _ := filepath.Glob("../../fixtures/policies/*.cue")
	for _, file := range files {
		name := filepath.Base(file)
		if !strings.Contains(page, "(../fixtures/policies/"+name+")") {
			t.Errorf("docs/policy.md does not link to %s", name)
		}
		if !strings.Contains(scripts, "$P/"+name) {
			t.Errorf("no script runs %s", name)
		}
	}
}

// namesIn finds the names that a pattern captures within one declaration of a source.
func namesIn(t *testing.T, source, declaration, pattern string) []string {
	t.Helper()
	_, body, _ := strings.Cut(source, declaration)
	body, _, _ = strings.Cut(body, "\n}")
	var names []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(body, -1) {
		names = append(names, match[1])
	}
	if len(names) == 0 {
		t.Fatalf("found no names in %q", declaration)
	}
	return names
}

func TestPolicyPageListsWhatTheCodeHas(t *testing.T) {
	page, facts := readAll(t, policyPage), readAll(t, "../../runtime/internal/pipeline/facts/*.go")
	steps := readAll(t, "../../cue/steps_schema.cue")
	for heading, names := range map[string][]string{
		"Verbs":              namesIn(t, readAll(t, "../../runtime/internal/pipeline/verbs/verbs.go"), "map[string]engine.Verb{", `"(\w+)":`),
		"Step fields":        append(namesIn(t, steps, "\n#Step: {", `(?m)^\t(\w+)[?!]?:`), namesIn(t, steps, "\n#Verbs: {", `(?m)^\t\t(\w+)[?!]:`)...),
		"Facts":              namesIn(t, facts, "type Facts struct {", `json:"(\w+)`),
		"Template functions": namesIn(t, facts, "var functions = ", `(?m)^\t"(\w+)":`),
	} {
		_, section, _ := strings.Cut(page, "\n### "+heading+"\n")
		section, _, _ = strings.Cut(section, "\n#")
		for _, name := range names {
			if !regexp.MustCompile("(?m)^\\|[^|]*`" + name + "[` ]").MatchString(section) {
				t.Errorf("docs/policy.md has no row for %s under %q", name, heading)
			}
		}
	}
}

func TestRulesPageShowsTheExamples(t *testing.T) {
	page := readAll(t, "../../docs/rules.md")
	files, _ := filepath.Glob("../../fixtures/rules/*.cue")
	for _, file := range files {
		if !strings.Contains(page, "```cue\n"+readAll(t, file)+"```\n") {
			t.Errorf("docs/rules.md does not show %s as it is", filepath.Base(file))
		}
	}
}
