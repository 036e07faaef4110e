package cli

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"
)

// busy shows a line, on a terminal, for work that turns out to be long, and clears it afterwards.
func busy(what string) (done func()) {
	const patience, tick = 700 * time.Millisecond, 200 * time.Millisecond
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	stop, stopped, start := make(chan struct{}), make(chan struct{}), time.Now()
	go func() {
		defer close(stopped)
		width := 0
		for wait := patience; ; wait = tick {
			select {
			case <-stop:
				if width > 0 {
					fmt.Fprintf(os.Stderr, "\r%*s\r", width, "")
				}
				return
			case <-time.After(wait):
				width, _ = fmt.Fprintf(os.Stderr, "\r%s... %.1fs", what, time.Since(start).Seconds())
			}
		}
	}()
	return func() { close(stop); <-stopped }
}
