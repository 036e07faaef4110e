package verdict

import (
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/wasm/abi"
)

// failure is how a test failed.
type failure struct {
	failed        bool
	kind, message string
	// frames are the places of its trace, innermost first. One in changed lines stands for all of them.
	frames []frame
}

type frame struct {
	path  string
	lines abi.Lines
}

var errorName = lazy.MustCompile(`\b[A-Z]\w*(?:Error|Exception|Failure|Warning)\b|\bpanic(?:ked)?\b|\bE\d{4}\b`)

// errorKind returns the first name of an error in a message, or "".
func errorKind(message string) string { return errorName().FindString(message) }

func (r *Run) failure(id string) failure {
	cases := r.cases(id)
	at := slices.IndexFunc(cases, failing)
	if at < 0 {
		return failure{}
	}
	f := failure{failed: true, kind: errorKind(cases[at].Message), message: cases[at].Message}
	for _, place := range r.Frames[id] {
		colon := strings.LastIndex(place, ":")
		line, _ := strconv.Atoi(place[colon+1:]) // a frame always has one
		f.frames = append(f.frames, frame{place[:colon], abi.Lines{First: line, Last: line}})
	}
	return f
}

// moved gives a failure on the base the places that its lines have after the change.
func (f failure) moved(c *change.Change) failure {
	for i, at := range f.frames {
		if file := c.File(at.path); file != nil {
			f.frames[i].lines = file.NewLines(at.lines.First)
		}
	}
	return f
}

// sameAs says that the other failure has the same kind of error, and that it names each of this one's places.
func (f failure) sameAs(other failure) bool {
	known := func(at frame) bool {
		return slices.ContainsFunc(other.frames, func(there frame) bool {
			return there.path == at.path && there.lines.First <= at.lines.First && at.lines.Last <= there.lines.Last
		})
	}
	return f.failed && other.failed && f.kind == other.kind && every(f.frames, known)
}
