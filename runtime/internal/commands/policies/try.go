package policies

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// Tried is what the rules say of recent commits.
type Tried struct {
	// Commits counts those that were tried, and Breaking lists those that break a rule, the newest first.
	Commits  int           `json:"commits"`
	Breaking []TriedCommit `json:"breaking"`
	// Rules names those that were tried. NotTried read the proof, which takes running the tests.
	Rules    []string `json:"rules"`
	NotTried []string `json:"notTried"`
}

// TriedCommit is a commit, or a merged pull request, with the rules that it breaks.
type TriedCommit struct {
	Commit   string           `json:"commit"`
	Subject  string           `json:"subject"`
	Breaches []verdict.Breach `json:"breaches"`
}

// The number of commits that [Try] takes by default, and at most.
const (
	usualCommits = 50
	mostCommits  = 5000
)

// Try holds the working tree's rules against the last commits of the first-parent line. It runs no test.
func Try(ctx context.Context, w *workspace.Workspace, commits int) (*Tried, error) {
	if commits < 0 || commits > mostCommits {
		return nil, fault.Usage("commits= takes a number from 1 to %d", mostCommits)
	}
	p, _, err := w.Prepare()
	if err != nil {
		return nil, err
	}
	repo, err := git.Open(ctx, w.Options.Dir)
	if repo == nil {
		return nil, cmp.Or(err, errors.New("policy try reads the history, and git does not track this workspace; run it in a clone"))
	}
	ids, err := repo.Mainline(ctx, cmp.Or(commits, usualCommits))
	if err != nil {
		return nil, err
	}
	scan, err := w.ScanFiles(ctx, p)
	if err != nil {
		return nil, err
	}
	changes, err := readCommits(ctx, w.ProofConfig(p), repo, ids)
	if err != nil {
		return nil, err
	}
	tried := &Tried{Commits: len(ids), Breaking: []TriedCommit{}}
	tried.sortRules(p)
	for i, c := range changes {
		if p, err = w.LoadPolicyFor(ctx, repo, "", c.Paths(func(*change.File) bool { return true })); err != nil {
			return nil, err
		}
		if err := tried.add(p, ids[i], c, scan); err != nil {
			return nil, err
		}
	}
	tried.Rules = text.NotNil(slices.Compact(slices.Sorted(slices.Values(tried.Rules))))
	tried.NotTried = text.NotNil(slices.Compact(slices.Sorted(slices.Values(tried.NotTried))))
	return tried, nil
}

func readCommits(ctx context.Context, config proof.Config, repo *git.Repo, ids []string) ([]*change.Change, error) {
	changes := make([]*change.Change, len(ids))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, id := range ids {
		group.Go(func() (err error) {
			changes[i], err = proof.ReadCommit(ctx, config, repo, id)
			return err
		})
	}
	return changes, group.Wait()
}

// sortRules notes a policy's rules, and returns those that can be tried.
func (t *Tried) sortRules(p *policy.Policy) (rules []string) {
	for _, name := range p.RuleNames() {
		if p.Rules[name].ReadsProof() {
			t.NotTried = append(t.NotTried, name)
		} else {
			rules = append(rules, name)
		}
	}
	t.Rules = append(t.Rules, rules...)
	return rules
}

func (t *Tried) add(p *policy.Policy, id string, c *change.Change, scan *abi.Scan) error {
	judge := verdict.Judge{Change: c, Rules: &p.Proof.Rules, Base: id + "^"}
	known := &facts.RuleFacts{Change: c.Describe(judge.Kind(verdict.Declared{}).Name), Scan: *scan}
	breaches, err := p.Breaches(t.sortRules(p), known, c.Trailer)
	if len(breaches) > 0 {
		t.Breaking = append(t.Breaking, TriedCommit{id, c.Commits[len(c.Commits)-1].Subject, breaches})
	}
	return err
}
