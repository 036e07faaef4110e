package prove

import (
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/proof/setup"
	"example.com/runner/runtime/internal/proof/verdict"
)

// shownFailures copies failures for a result, in which no list is null.
func shownFailures(failures []verdict.Failure) []verdict.Failure {
	shown := []verdict.Failure{}
	for _, failure := range failures {
		failure.Frames = text.NotNil(failure.Frames)
		shown = append(shown, failure)
	}
	return shown
}

// shownRewrite is the same for a rewrite, which may be nil.
func shownRewrite(rewrite *verdict.Rewrite) *verdict.Rewrite {
	if rewrite == nil {
		return nil
	}
	return &verdict.Rewrite{
		Changed: text.NotNil(rewrite.Changed),
		Created: text.NotNil(rewrite.Created),
		Saved:   rewrite.Saved,
		Lost:    text.NotNil(rewrite.Lost),
	}
}

func shownNeeds(needs []setup.Checked) []Need {
	if needs == nil {
		return nil
	}
	shown := []Need{}
	for _, n := range needs {
		shown = append(
			shown,
			Need{Kind: n.Kind, Name: n.Name, Version: n.Version, Evidence: n.Evidence, Status: n.Status, Found: n.Found},
		)
	}
	return shown
}
