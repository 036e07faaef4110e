// Package readonly starts commands that the kernel keeps from writing to one folder. It guards
// against accidents, such as old code with a bug. It is no sandbox for hostile code.
package readonly

import "os/exec"

// Guard starts commands that cannot write to one folder.
type Guard struct {
	// Start takes the place of [exec.Cmd.Start].
	Start func(*exec.Cmd) error
	// ClosesParents says that no file can be created directly in the folders above that one either.
	ClosesParents bool
}
