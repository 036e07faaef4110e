package app

import (
	"context"
	"strings"
	"sync"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/wasm/abi"
)

// Located holds the files that a text is likely to be about, the best first.
type Located = abi.Located

// LocateOptions configure [Workspace.Locate].
type LocateOptions struct {
	// Text is a sentence or a whole bug report, of at most [MaxRequestBytes].
	Text string
	// Limit is the most files to give; 0 means 10.
	Limit int
}

// Locate ranks the files that a text is about. It writes nothing.
func (w *Workspace) Locate(ctx context.Context, opts LocateOptions) (*Located, error) {
	switch {
	case len(opts.Text) > MaxRequestBytes:
		return nil, fault.Usage("the text is longer than %d KiB; give the part that matters", MaxRequestBytes>>10)
	case strings.TrimSpace(opts.Text) == "":
		return nil, fault.Usage("there is no text to locate; give a sentence or a bug report")
	case opts.Limit < 0:
		return nil, fault.Usage("the limit is %d; give 1 or more", opts.Limit)
	}
	w.warm()
	p, err := w.policy(w.opts.Team)
	if err != nil {
		return nil, err
	}
	history := w.history(ctx, p)
	scanner, err := w.scanner()
	if err != nil {
		return nil, err
	}
	// JSON would spend three bytes on each invalid one, and could pass the limit.
	text := strings.ToValidUTF8(opts.Text, " ")
	defer w.opts.Busy("Scanning")()
	return scanner.Locate(ctx, w.fsys, abi.LocateRequest{Tree: w.tree(p), Text: text, Limit: opts.Limit, Rules: &p.Locate, History: history()})
}

// history asks git for the latest commits while other work goes on. There are none where git cannot say.
func (w *Workspace) history(ctx context.Context, p *policy.Policy) (wait func() []abi.Commit) {
	wait = sync.OnceValue(func() []abi.Commit {
		if w.opts.Dir == "" || p.Locate.Commits == 0 {
			return nil
		}
		return git.Recent(ctx, w.opts.Dir, p.Locate.Commits, w.opts.CacheDir)
	})
	go wait()
	return wait
}
