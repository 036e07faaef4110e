package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
)

// answer is what the ranking made of a case.
type answer struct {
	Files []abi.Hint
	abi.Pointers
	// runs holds the test files of the brief's command. It is nil where no brief was made.
	runs   []string
	chance float64
}

type share struct{ hits, cases int }

func (s *share) add(hit bool) {
	if s.cases++; hit {
		s.hits++
	}
}

func (s share) String() string {
	if s.cases == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f%% (%d/%d)", 100*float64(s.hits)/float64(s.cases), s.hits, s.cases)
}

const columns = "| Repository | First | Top five | Line | Test | Command | High | First if high | Low | First if low |"

// tally has a share for each of the columns.
type tally struct{ first, five, line, test, command, high, firstIfHigh, low, firstIfLow share }

func (t *tally) String() string {
	return fmt.Sprintf(strings.Repeat(" %s |", 9), t.first, t.five, t.line,
		t.test, t.command, t.high, t.firstIfHigh, t.low, t.firstIfLow)
}

func (t *tally) add(c *testCase, found *answer) {
	at := slices.IndexFunc(found.Files, func(hint abi.Hint) bool { return slices.Contains(c.Files, hint.Path) })
	t.first.add(at == 0)
	t.five.add(at >= 0 && at < 5)
	t.high.add(found.Confidence == abi.HighConfidence)
	t.low.add(found.Confidence == abi.LowConfidence)
	switch found.Confidence {
	case abi.HighConfidence:
		t.firstIfHigh.add(at == 0)
	case abi.LowConfidence:
		t.firstIfLow.add(at == 0)
	}
	if len(c.Lines) > 0 {
		t.line.add(pointsAtChange(c, found.Places))
	}
	if len(c.Tests) == 0 {
		return
	}
	t.test.add(slices.ContainsFunc(found.Tests[:min(len(found.Tests), 3)], func(test abi.TestHint) bool {
		return slices.Contains(c.Tests, test.Path)
	}))
	if found.runs != nil {
		t.command.add(slices.ContainsFunc(c.Tests, func(test string) bool {
			// Go runs a folder's tests together.
			return slices.ContainsFunc(found.runs, func(run string) bool {
				return run == test || path.Ext(test) == ".go" && path.Dir(run) == path.Dir(test)
			})
		}))
	}
}

// pointsAtChange reports whether a changed line is among the first 300 lines of the places.
func pointsAtChange(c *testCase, places []abi.Place) bool {
	left := 300
	for _, place := range places {
		if left > 0 && c.changes(place.Path, place.Line, min(place.EndLine, place.Line+left-1)) {
			return true
		}
		left -= place.EndLine - place.Line + 1
	}
	return false
}
