package proof

import (
	"context"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/wasm/abi"
)

// mostReaches bounds the files whose tests are looked for one by one, since each takes a scan.
const mostReaches = 20

// readParts asks the scanner for the hunks of a change to the code, and for signs of gamed tests.
func (s *Session) readParts(ctx context.Context) error {
	if !s.change.Any(func(f *change.File) bool { return f.IsCode && f.Effect >= change.DeletesCode }) {
		return nil
	}
	var files []abi.ChangedFile
	for _, f := range s.change.Files {
		if !f.IsCode || f.New == nil || f.Effect == change.NoEffect || f.Effect == change.OnBuild {
			continue
		}
		file := abi.ChangedFile{Path: f.Path, New: strings.Join(f.New.Lines, "\n"), Test: f.Role == change.RoleTest}
		if f.Old != nil {
			file.Old = strings.Join(f.Old.Lines, "\n")
		}
		files = append(files, file)
	}
	if len(files) == 0 {
		return nil
	}
	parts, err := s.Hunks(ctx, files)
	if err == nil {
		s.judge.Parts = *parts
	}
	return err
}

// Measure tries the hunks of a judged change. earlier may be nil. The next verdict has the result.
func (s *Session) Measure(ctx context.Context, v *verdict.Verdict, earlier *verdict.Measurement) error {
	if err := s.readReach(ctx); err != nil {
		return err
	}
	for {
		measured, need := s.judge.Measure(v, earlier)
		if need == nil {
			for i, h := range measured.Hunks {
				measured.Hunks[i].Trial = s.Redact(h.Trial)
			}
			for i, sign := range measured.Signs {
				measured.Signs[i].Message = s.Redact(sign.Message)
			}
			s.judge.Measured = measured
			return nil
		}
		if err := s.meet(ctx, need); err != nil {
			return err
		}
	}
}

// readReach finds the tests that import each file with hunks, starting with the riskiest.
func (s *Session) readReach(ctx context.Context) (err error) {
	var paths []string
	for _, h := range s.judge.HunksToTry() {
		if !slices.Contains(paths, h.Path) && len(paths) < mostReaches {
			paths = append(paths, h.Path)
		}
	}
	s.judge.Reach = map[string][]string{}
	for _, path := range paths {
		affected := s.affected
		if len(paths) > 1 {
			if affected, err = s.Affected(ctx, []string{path}); err != nil {
				return err
			}
		}
		// Where a whole suite may be affected, an empty list does not mean that no test is.
		if len(affected.Tests) > 0 || len(affected.Whole) == 0 {
			s.judge.Reach[path] = testPaths(affected)
		}
	}
	return nil
}
