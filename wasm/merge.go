package wasm

import (
	"context"
	"slices"
	"unicode/utf8"

	"example.com/runner/wasm/abi"
)

// Merge folds the new pages into the files that exist, and keeps the text that people have claimed.
// A Go string holds any bytes, so callers need only Old and Text, never OldBytes or Bytes.
func (s *Scanner) Merge(ctx context.Context, req abi.MergeRequest) (*abi.Merged, error) {
	req.Pages = slices.Clone(req.Pages)
	for i := range req.Pages {
		if page := &req.Pages[i]; !utf8.ValidString(page.Old) {
			page.Old, page.OldBytes = "", []byte(page.Old)
		}
	}
	reply, err := call[abi.Merged](ctx, s, "merge", nil, req)
	if err != nil {
		return nil, err
	}
	for i := range reply.Pages {
		if page := &reply.Pages[i]; page.Bytes != nil {
			page.Text, page.Bytes = string(page.Bytes), nil
		}
	}
	return reply, nil
}
