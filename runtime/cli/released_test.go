package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/runner/fixtures/released"
)

func TestReleasedCommands(t *testing.T) {
	root, today := new(cli).root(), released.Surface{}
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		name := cmd.CommandPath()
		for _, args := range [][]string{{}, {"a"}, {"a", "b"}} {
			if cmd.Runnable() && cmd.ValidateArgs(args) == nil {
				today.Add("%s takes %s", name, count(len(args), "argument"))
			}
		}
		describe := func(flag *pflag.Flag) {
			// A flag that may be repeated still takes one value.
			today.Add("%s --%s %s", name, flag.Name, strings.TrimSuffix(flag.Value.Type(), "Array"))
			if flag.Shorthand != "" {
				today.Add("%s -%s is --%s", name, flag.Shorthand, flag.Name)
			}
			if args, err := expandKeys(root, append(strings.Fields(name)[1:], flag.Name+"=x")); err == nil {
				today.Add("%s %s=x is %s", name, flag.Name, args[len(args)-1])
			}
		}
		cmd.LocalFlags().VisitAll(describe)
		cmd.InheritedFlags().VisitAll(describe)
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(root)
	today.Keeps(t, "../../fixtures/released/commands.txt")
}
