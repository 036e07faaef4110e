package proof

import (
	"context"

	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
)

// Judge is what is known of the session's sources.
func (s *Session) Judge() *verdict.Judge { return s.judge }

// Check runs a task's command, and whatever else it takes to judge the result.
func (s *Session) Check(ctx context.Context, task verdict.Task) (*verdict.Result, error) {
	if task.RedFirst && task.Named.File != "" {
		if err := s.readNamed(ctx, &task.Named); err != nil {
			return nil, err
		}
	}
	if err := s.readUnchanged(ctx); err != nil {
		return nil, err
	}
	for {
		result, need := s.judge.Check(task)
		if need == nil {
			result.Redact(s.Redact)
			return result, nil
		}
		if err := s.meet(ctx, need); err != nil {
			return nil, err
		}
	}
}

// RunAhead runs a command on the working tree before a check asks for it. A copy that goes from one
// scenario to another and back must build twice.
func (s *Session) RunAhead(ctx context.Context, command testrun.Command) error {
	return s.meet(ctx, &verdict.Need{Command: command, Scenario: s.judge.Current})
}

func (s *Session) meet(ctx context.Context, need *verdict.Need) error {
	run, err := s.observe(ctx, need)
	if err == nil {
		s.judge.Add(need, run)
	}
	return err
}

// Conclude is [verdict.Judge.Conclude], with the secrets taken out.
func (s *Session) Conclude(kind verdict.Kind, checks []verdict.Checked) *verdict.Verdict {
	v := s.judge.Conclude(kind, checks)
	for i, entry := range v.Review {
		v.Review[i].Message, v.Review[i].Diff = s.Redact(entry.Message), s.Redact(entry.Diff)
	}
	return v
}
