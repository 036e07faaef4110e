//go:build !linux

package readonly

import "context"

// New returns nil, since only Linux can protect a folder.
func New(context.Context, string) *Guard { return nil }
