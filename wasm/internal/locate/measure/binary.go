package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"example.com/runner/wasm/abi"
)

// checkout is a scratch clone in which the real binary is asked.
type checkout struct{ dir, binary string }

func newCheckout(repo, binary string) (*checkout, error) {
	dir, err := os.MkdirTemp("", "measure")
	if err != nil {
		return nil, err
	}
	return &checkout{dir, binary}, exec.Command("git", "clone", "--quiet", "--shared", "--no-checkout", "--", repo, dir).Run()
}

// run decodes the command's output into reply, if that is given.
func (k *checkout) run(reply any, input, program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdin = k.dir, strings.NewReader(input)
	out, err := cmd.Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		return fmt.Errorf("%s: %s%s", cmd, exit.Stderr, out)
	} else if err != nil || reply == nil {
		return err
	}
	return json.Unmarshal(out, reply)
}

func (k *checkout) answer(c *testCase) (*answer, error) {
	var located abi.Located
	var applied struct {
		Work struct{ Check struct{ Tests []string } }
	}
	for _, args := range [][]string{{"update-ref", "--no-deref", "HEAD", c.Commit}, {"read-tree", "HEAD"}, {"clean", "-ffdx"}} {
		if err := k.run(nil, "", "git", args...); err != nil {
			return nil, err
		}
	}
	_ = k.run(nil, "", "git", "checkout-index", "--all",
		"--force") // a clone may lack its largest files, which are not read anyway
	err := errors.Join(
		k.run(&located, c.Request, k.binary, "locate", "--json", "-"),
		k.run(&applied, c.Request, k.binary, "apply", "--json", "-"),
	)
	return &answer{Files: located.Files, Pointers: located.Pointers, runs: append([]string{}, applied.Work.Check.Tests...)}, err
}
