package job

import (
	"context"
	"strings"

	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// PolicyForRequest returns the policy with the named teams, and those that own one of a request's likely files.
func PolicyForRequest(ctx context.Context, w *workspace.Workspace, teams []string, request string) (*policy.Policy, error) {
	p, err := w.LoadTeams(teams, nil)
	if err != nil || len(p.Teams) == 0 || request == "" {
		return p, err
	}
	history := w.History(ctx, p)
	scanner, err := w.Scanner()
	if err != nil {
		return nil, err
	}
	defer w.Options.Busy("Scanning")()
	query := abi.LocateRequest{Tree: w.Tree(p), Limit: p.Brief.Files, Rules: &p.Locate, History: history()}
	query.Text = strings.ToValidUTF8(request, " ")
	located, err := scanner.Locate(ctx, w.FS, query)
	if err != nil {
		return nil, err
	}
	var likely []string
	for _, hint := range abi.Likely(located.Files, p.Brief.Score) {
		likely = append(likely, hint.Path)
	}
	return w.LoadTeams(teams, likely)
}
