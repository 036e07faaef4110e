package proof

import (
	"context"

	"example.com/runner/runtime/internal/proof/verdict"
)

// decide meets the needs of a rule, one by one, until it has an answer.
func decide[T any](ctx context.Context, s *Session, rule func() (*T, *verdict.Need)) (*T, error) {
	for {
		answer, need := rule()
		if need == nil {
			return answer, nil
		}
		run, err := s.observe(ctx, need)
		if err != nil {
			return nil, err
		}
		s.judge.Add(need, run)
	}
}

// Check runs a task's command, and whatever else it takes to judge the result.
func (s *Session) Check(ctx context.Context, task verdict.Task) (*verdict.Result, error) {
	if task.RedFirst && task.Named.File != "" {
		if err := s.readNamed(ctx, &task.Named); err != nil {
			return nil, err
		}
	}
	result, err := decide(ctx, s, func() (*verdict.Result, *verdict.Need) { return s.judge.Check(task) })
	if err == nil {
		result.Redact(s.Redact)
	}
	return result, err
}

// Prove judges the whole change. See [verdict.Judge.Prove].
func (s *Session) Prove(ctx context.Context, newCode bool, reason string) (*verdict.Proof, error) {
	proof, err := decide(ctx, s, func() (*verdict.Proof, *verdict.Need) { return s.judge.Prove(newCode, reason) })
	if err != nil {
		return nil, err
	}
	if !s.differs {
		proof.Reason = verdict.NothingDiffers
	}
	proof.Redact(s.Redact)
	return proof, nil
}
