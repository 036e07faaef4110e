// Runner gets a repository ready for a coding agent. Run it with --help.
package main

import (
	"os"
	"runtime"

	"example.com/runner/runtime/cli"
)

func main() {
	// Most commands end before their garbage matters. This is never touched, and puts off the first collection.
	headroom := make([]byte, 32<<20)
	code := cli.Main(os.Args[1:])
	runtime.KeepAlive(headroom)
	os.Exit(code)
}
