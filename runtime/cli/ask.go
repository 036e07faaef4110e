package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

var answers = bufio.NewReader(os.Stdin)

// canAsk says whether a person is there to answer.
func (c *cli) canAsk() bool {
	return !c.json && c.served == nil && term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stderr.Fd()))
}

// ask reads one line. The end of input is an empty answer.
func (c *cli) ask(ctx context.Context, question string) (string, error) {
	fmt.Fprint(c.errOut, question+" ")
	type reply struct {
		text string
		err  error
	}
	replied := make(chan reply, 1)
	go func() {
		text, err := answers.ReadString('\n')
		replied <- reply{text, err}
	}()
	select {
	case <-ctx.Done():
		fmt.Fprintln(c.errOut)
		return "", ctx.Err()
	case r := <-replied:
		if errors.Is(r.err, io.EOF) {
			r.err = nil
			fmt.Fprintln(c.errOut)
		}
		return strings.TrimSpace(r.text), r.err
	}
}

// confirm asks for a yes. Anything else is a no.
func (c *cli) confirm(ctx context.Context, question string) (bool, error) {
	answer, err := c.ask(ctx, question+" [y/N]")
	return strings.EqualFold(answer, "y") || strings.EqualFold(answer, "yes"), err
}
