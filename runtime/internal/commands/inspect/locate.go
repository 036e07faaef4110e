package inspect

import (
	"context"
	"strings"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/work/request"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// LocateOptions configure [Locate].
type LocateOptions struct {
	// Text is a sentence or a whole bug report, of at most [request.MaxBytes].
	Text string
	// Limit is the most files to give; 0 means 10.
	Limit int
}

// Locate ranks the files that a text is about. It writes nothing.
func Locate(ctx context.Context, w *workspace.Workspace, opts LocateOptions) (*abi.Located, error) {
	switch {
	case len(opts.Text) > request.MaxBytes:
		return nil, fault.Usage("the text is longer than %d KiB; give the part that matters", request.MaxBytes>>10)
	case strings.TrimSpace(opts.Text) == "":
		return nil, fault.Usage("there is no text to locate; give a sentence or a bug report")
	case opts.Limit < 0:
		return nil, fault.Usage("the limit is %d; give 1 or more", opts.Limit)
	}
	w.Warm()
	p, err := w.LoadPolicy(w.Options.Team)
	if err != nil {
		return nil, err
	}
	history := w.History(ctx, p)
	scanner, err := w.Scanner()
	if err != nil {
		return nil, err
	}
	// JSON would spend three bytes on each invalid one, and could pass the limit.
	text := strings.ToValidUTF8(opts.Text, " ")
	defer w.Options.Busy("Scanning")()
	return scanner.Locate(
		ctx,
		w.FS,
		abi.LocateRequest{Tree: w.Tree(p), Text: text, Limit: opts.Limit, Rules: &p.Locate, History: history()},
	)
}
