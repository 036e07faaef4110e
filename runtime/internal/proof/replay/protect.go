package replay

import (
	"context"
	"os/exec"
	"slices"
	"strings"
)

// Start starts a command so that it cannot write to the checkout, where the kernel can see to that.
func (c *Copy) Start(cmd *exec.Cmd) error {
	if c.guard == nil {
		return cmd.Start()
	}
	return c.guard.Start(cmd)
}

// Protects says whether [Copy.Start] keeps a command from writing to the checkout.
func (c *Copy) Protects() bool { return c.guard != nil }

// RefusedWrite says whether a command's output shows that it tried to write into an installed package
// which the copy shares with the checkout. [Copy.CopyPackages] lets it do so.
func (c *Copy) RefusedWrite(output string) bool {
	if c.tree.copiesPackages || len(c.tree.linked)+len(c.tree.venvs) == 0 {
		return false
	}
	return c.rules.Refused(output)
}

// Refused says whether a command's output shows that it could not write something.
func (r *Rules) Refused(output string) bool {
	output = strings.ToLower(output)
	return slices.ContainsFunc(r.Refusals, func(sign string) bool { return strings.Contains(output, sign) })
}

// CopyPackages gives the copy installed packages of its own. The next [Copy.Set] writes them.
func (c *Copy) CopyPackages(ctx context.Context) error {
	c.tree.reset()
	c.tree.copiesPackages = true
	return c.tree.take(ctx, c.files)
}
