package operation

import (
	"cmp"
	"fmt"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/defaults"
	"example.com/runner/wasm/internal/locate"
)

const (
	defaultHints = 10
	maxTextBytes = 256 << 10
)

func locateText(fsys mounted, req abi.LocateRequest) (*abi.Located, error) {
	queries := &abi.Queries{Texts: []string{req.Text}, Limit: req.Limit, History: req.History}
	if req.Rules != nil {
		queries.Rules = *req.Rules
	}
	found, err := survey(fsys, abi.SurveyRequest{Tree: req.Tree, Locate: queries})
	if err != nil {
		return nil, err
	}
	return &abi.Located{
		Version:  abi.Version,
		Files:    found.Located[0],
		Pointers: found.Pointers[0],
		Skipped:  found.Scan.Skipped,
	}, nil
}

// marksFor checks the queries and completes their rules. It returns nil if nothing is asked.
func marksFor(queries *abi.Queries) (*locate.Marks, error) {
	if queries == nil || len(queries.Texts) == 0 {
		return nil, nil
	}
	if queries.Limit < 0 {
		return nil, fmt.Errorf("the limit is %d; give 1 or more", queries.Limit)
	}
	for _, text := range queries.Texts {
		if len(text) > maxTextBytes {
			return nil, fmt.Errorf("the text is longer than %d bytes; give the part that matters", maxTextBytes)
		}
	}
	rules := &queries.Rules
	if rules.Weights == (abi.LocateWeights{}) {
		*rules = *defaults.Locate()
	}
	if rules.PlaceWeights == (abi.PlaceWeights{}) ||
		rules.TestWeights == (abi.TestWeights{}) || rules.Confidence == (abi.Confidence{}) {
		own := defaults.Locate()
		rules.PlaceWeights, rules.TestWeights = cmp.Or(rules.PlaceWeights, own.PlaceWeights),
			cmp.Or(rules.TestWeights, own.TestWeights)
		rules.Confidence, rules.PlainWords = cmp.Or(rules.Confidence, own.Confidence), append(rules.PlainWords, own.PlainWords...)
	}
	return &locate.Marks{Tests: rules.TestMarks, Generated: rules.GeneratedMarks}, nil
}
