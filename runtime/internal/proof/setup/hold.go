package setup

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/shell"
)

// OnlyDatabase reports whether a step is held back for nothing but the database that it touches.
func OnlyDatabase(step abi.SetupStep) bool {
	return step.Database != "" && step.NotRun == databaseReason(step)
}

func databaseReason(step abi.SetupStep) string {
	switch step.Database {
	case "":
		return ""
	case step.Run:
		return "it touches a database"
	}
	return "it runs `" + step.Database + "`, which touches a database"
}

// InCI reports whether the variable CI says that this machine's databases are there to be thrown away.
func InCI() bool {
	return !slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(os.Getenv("CI")))
}

// ExistingTarget returns the file that a step would replace, if it is a plain copy of one file. Else it is empty.
func ExistingTarget(root string, step abi.SetupStep) string {
	commands := shell.Split(step.Run)
	if len(commands) != 1 || commands[0].Words[0] != "cp" {
		return ""
	}
	operands := slices.DeleteFunc(commands[0].Words[1:], func(word string) bool { return strings.HasPrefix(word, "-") })
	if len(operands) != 2 {
		return ""
	}
	target := path.Join(step.Dir, operands[1])
	if info, err := os.Stat(filepath.Join(root, target)); err == nil && info.IsDir() {
		target = path.Join(target, path.Base(operands[0]))
	}
	if info, err := os.Lstat(filepath.Join(root, target)); err != nil || info.IsDir() {
		return ""
	}
	return target
}
