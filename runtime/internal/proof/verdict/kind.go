package verdict

import (
	"maps"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/proof/change"
)

// Rules are the fields of #Proof that say what a change must show.
type Rules struct {
	change.Rules
	Kinds map[string]KindRule `json:"kinds"`
	// Suite is "whole" or "affected".
	Suite string `json:"suite"`
	// Trailer gives the reason for removed tests.
	Trailer     string `json:"trailer"`
	KindTrailer string `json:"kindTrailer"`
	Waiver      Waiver `json:"waiver"`
}

// Waiver mirrors #Proof.waiver.
type Waiver struct {
	Allowed bool   `json:"allowed"`
	Trailer string `json:"trailer"`
}

// KindRule mirrors #ChangeKind.
type KindRule struct {
	Order            int      `json:"order"`
	Is               string   `json:"is"`
	Subjects         []string `json:"subjects"`
	Plans            []string `json:"plans"`
	Suite            bool     `json:"suite"`
	Red              bool     `json:"red"`
	NewCode          bool     `json:"newCode"`
	SameExpectations bool     `json:"sameExpectations"`
}

// The values of [KindRule.Is]: how a change comes to be of the kind, if nobody declares it.
const (
	isDocuments = "documents"
	isTests     = "tests"
	isBuild     = "build"
	isDeletion  = "deletion"
	isOldCode   = "code"
	isNewCode   = "definitions"
)

// Declared is what the user says of a change, besides its commits.
type Declared struct {
	// Kind is the kind that By, such as "scope=…", stands for.
	Kind, By string
	// Removed is the reason for code and tests that are gone, and Waiver the reason for having no test.
	Removed, Waiver string
}

// Kind is what a change is, and so what it must show.
type Kind struct {
	KindRule
	Name string
	// Declared has the commits' trailers filled in. Its By is empty if the files alone decided.
	Declared
}

func (r *Rules) kindThat(fits func(KindRule) bool) string {
	for _, name := range slices.Sorted(maps.Keys(r.Kinds)) {
		if fits(r.Kinds[name]) {
			return name
		}
	}
	return ""
}

func (r *Rules) kindThatIs(is string) string {
	return r.kindThat(func(rule KindRule) bool { return rule.Is == is })
}

// SameBehaviour names the kind that a change declares when it alters no behaviour.
func (r *Rules) SameBehaviour() string {
	return r.kindThat(func(rule KindRule) bool { return rule.SameExpectations })
}

// KindOfPlan names the kind that work by a plan declares, or "". Of several, it is one that can be declared.
func (r *Rules) KindOfPlan(plan string, redFirst, newCode bool) string {
	declarable := func(rule KindRule) bool { return len(rule.Subjects) > 0 && slices.Contains(rule.Plans, plan) }
	switch name := r.kindThat(declarable); {
	case name != "" && r.Kinds[name].Red == redFirst:
		return name
	case redFirst && newCode:
		return r.kindThatIs(isNewCode)
	case redFirst:
		return r.kindThatIs(isOldCode)
	}
	return ""
}

func (r *Rules) stricter(a, b string) string {
	if a == "" || b != "" && r.Kinds[b].Order > r.Kinds[a].Order {
		return b
	}
	return a
}

// Kind gives a change the strictest kind of its parts.
func (j *Judge) Kind(declared Declared) Kind {
	rules := j.Rules
	if declared.Removed == "" {
		declared.Removed = j.Change.Trailer(rules.Trailer)
	}
	if declared.Waiver == "" {
		declared.Waiver = j.Change.Trailer(rules.Waiver.Trailer)
	}
	name, changesCode := j.kindOfFiles(declared.Removed != "")
	byUser := declared.Kind != "" && (changesCode || j.Base == "" || rules.Kinds[declared.Kind].Red)
	if !byUser {
		declared.Kind, declared.By = "", ""
	}
	if changesCode && !byUser {
		declared.Kind, declared.By = j.kindOfCommits()
	}
	kind := Kind{Name: rules.stricter(name, declared.Kind), Declared: declared}
	guessed := changesCode && declared.Kind == ""
	if guessed {
		kind.Name = rules.stricter(name, j.guessKind())
	}
	kind.KindRule = rules.Kinds[kind.Name]
	// Only the user's own word holds a test to a bug's rules, and a guess must not spare a change the other's gates.
	if guessed || declared.By == bySubjects && kind.Red {
		feature, fix := rules.Kinds[rules.kindThatIs(isNewCode)], rules.Kinds[rules.kindThatIs(isOldCode)]
		kind.NewCode, kind.Plans = feature.NewCode, slices.Concat(fix.Plans, feature.Plans)
	}
	return kind
}

// kindOfFiles leaves out the changes to code, whose kind must be declared or guessed.
func (j *Judge) kindOfFiles(removalExplained bool) (name string, changesCode bool) {
	kinds := map[change.Effect]string{change.OnTests: isTests, change.OnBuild: isBuild}
	if removalExplained {
		kinds[change.DeletesCode] = isDeletion
	}
	name = j.Rules.kindThatIs(isDocuments)
	if len(j.Change.Submodules) > 0 {
		name = j.Rules.kindThatIs(isBuild)
	}
	for _, f := range j.Change.Files {
		if is, known := kinds[f.Effect]; known {
			name = j.Rules.stricter(name, j.Rules.kindThatIs(is))
		} else if f.Effect != change.NoEffect {
			changesCode = true
		}
	}
	return name, changesCode
}

func (j *Judge) guessKind() string {
	if j.Change.AddsDefinitions() {
		return j.Rules.kindThatIs(isNewCode)
	}
	return j.Rules.kindThatIs(isOldCode)
}

const bySubjects = "the commits' subjects"

// kindOfCommits returns the strictest kind that the commits declare. A trailer speaks for the commits that
// declare nothing. A subject speaks for its own commit alone, and never for what is not committed.
func (j *Judge) kindOfCommits() (name, by string) {
	var byTrailer, bySubject string
	undeclared := slices.ContainsFunc(j.Change.Uncommitted, j.isCodeChange)
	for _, commit := range j.Change.Commits {
		if trailer := j.kindOfTrailers(commit); trailer != "" {
			byTrailer = j.Rules.stricter(byTrailer, trailer)
		} else if slices.ContainsFunc(commit.Paths, j.isCodeChange) {
			subject := j.Rules.kindThat(func(rule KindRule) bool { return slices.Contains(rule.Subjects, commit.Type()) })
			bySubject, undeclared = j.Rules.stricter(bySubject, subject), undeclared || subject == ""
		}
	}
	switch {
	case byTrailer != "" && j.Rules.stricter(byTrailer, bySubject) == byTrailer:
		return byTrailer, "a " + j.Rules.KindTrailer + " trailer"
	case bySubject == "" || undeclared && !j.Rules.Kinds[bySubject].Red:
		return "", ""
	}
	return bySubject, bySubjects
}

func (j *Judge) isCodeChange(path string) bool {
	f := j.Change.File(path)
	return f != nil && f.Effect >= change.DeletesCode
}

// kindOfTrailers knows only the kinds that a subject can declare too: code is never a document.
func (j *Judge) kindOfTrailers(commit change.Commit) (name string) {
	for _, value := range commit.Trailers[strings.ToLower(j.Rules.KindTrailer)] {
		value = strings.ToLower(value)
		if len(j.Rules.Kinds[value].Subjects) == 0 {
			value = j.Rules.kindThat(func(rule KindRule) bool { return slices.Contains(rule.Subjects, value) })
		}
		name = j.Rules.stricter(name, value)
	}
	return name
}
