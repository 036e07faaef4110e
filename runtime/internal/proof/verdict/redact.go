package verdict

import (
	"slices"
	"strings"

	"example.com/runner/runtime/internal/proof/change"
)

// A name that loses a secret keeps its identity in this suffix, so that it is known again on a
// machine with other secrets.
const (
	identityMark   = " #id:"
	identityLength = 8
)

// identity is the same for a test's name and for that name as it is stored.
func identity(name string) string {
	if at := len(name) - identityLength; at >= 0 && strings.HasSuffix(name[:at], identityMark) {
		return name[at:]
	}
	return change.Digest(name)[:identityLength]
}

// Redact takes the secrets out of all that came from the repository or a command.
func (r *Result) Redact(redact func(string) string) {
	r.Evidence.Redact(redact)
	r.Output = redact(r.Output)
	for i, failure := range r.Failures {
		r.Failures[i].Name, r.Failures[i].Message = redact(failure.Name), redact(failure.Message)
	}
}

// Redact takes the secrets out of evidence.
func (e *Evidence) Redact(redact func(string) string) {
	name := func(text string) string {
		if redacted := redact(text); redacted != text {
			return redacted + identityMark + identity(text)
		}
		return text
	}
	names := func(list []string) {
		for i := range list {
			list[i] = name(list[i])
		}
	}
	e.NoReplay, e.Missing, e.RedOutput = redact(e.NoReplay), redact(e.Missing), redact(e.RedOutput)
	for _, list := range [][]string{e.NewFailures, e.OldFailures, e.Unloaded, e.Undecided, e.Flaky, e.Altered} {
		names(list)
	}
	for i, test := range e.Tests {
		e.Tests[i].Name = name(test.Name)
		names(test.Cases)
	}
	for i, test := range e.Vanished {
		e.Vanished[i].Name, e.Vanished[i].Reason = name(test.Name), redact(test.Reason)
	}
	for _, list := range [][]TestName{e.Expectations, e.NotRun} {
		for i, test := range list {
			list[i].Name = name(test.Name)
		}
	}
	e.Blocked = redact(e.Blocked)
	e.NewFindings = slices.Clone(e.NewFindings) // the observation keeps its own
	for i, finding := range e.NewFindings {
		e.NewFindings[i].Text = redact(finding.Text)
	}
}
