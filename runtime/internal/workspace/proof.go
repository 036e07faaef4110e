package workspace

import (
	"context"
	"maps"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/wasm/abi"
)

// ProofConfig lets a proof read the workspace under a policy. It lacks the base, and all that running a command takes.
func (w *Workspace) ProofConfig(p *policy.Policy) proof.Config {
	return proof.Config{
		Policies: p.Extended,
		Root:     w.Options.Dir, Disk: w.FS, Filter: proof.Filter{Rules: proofRules(p)},
		Testing: &p.Testing, Replay: &p.Replay, Findings: &p.Findings, Secrets: &p.Secrets, Strength: &p.Strength,
		Notice:   func(message string) { w.Noticef("%s", message) },
		Scan:     func(ctx context.Context) (*abi.Scan, error) { return w.ScanFiles(ctx, p) },
		Affected: func(ctx context.Context, paths []string) (*abi.Affected, error) { return w.Affected(ctx, p, paths) },
		Hunks: func(ctx context.Context, files []abi.ChangedFile) (*abi.Hunks, error) {
			scanner, err := w.Scanner()
			if err != nil {
				return nil, err
			}
			return scanner.Hunks(ctx, abi.HunksRequest{Tree: w.Tree(p), Files: files, Rules: &p.Strength.Hunks})
		},
		Outline: func(ctx context.Context, tree afero.Fs, request abi.OutlineRequest) (*abi.Outline, error) {
			scanner, err := w.Scanner()
			if err != nil {
				return nil, err
			}
			request.Tree = w.Tree(p)
			return scanner.Outline(ctx, tree, request)
		},
	}
}

// proofRules counts the files that the policy extends as documents.
func proofRules(p *policy.Policy) *proof.Rules {
	rules := p.Proof
	rules.Documents = maps.Clone(rules.Documents)
	for _, name := range p.Extended {
		rules.Documents["extends "+name] = []string{"/" + name}
	}
	return &rules
}

// Affected asks the scanner which tests a change to the paths can break.
func (w *Workspace) Affected(ctx context.Context, p *policy.Policy, paths []string) (*abi.Affected, error) {
	scanner, err := w.Scanner()
	if err != nil {
		return nil, err
	}
	defer w.Options.Busy("Scanning")()
	request := abi.AffectedRequest{Tree: w.Tree(p), Paths: paths, Rules: &p.Affected, Locate: &p.Locate}
	return scanner.Affected(ctx, w.FS, request)
}
