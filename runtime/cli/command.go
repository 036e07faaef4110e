package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// command is the one declaration of a command, for the command line and for MCP.
// Its argument and options point at variables, which are filled in before run is called.
type command struct {
	use, short, long, example string

	argument argument
	options  []option
	// tool, if set, offers the command over MCP.
	tool *tool
	run  func(context.Context) error
	// subcommands make it a group, which has no run.
	subcommands []*command
}

// argument is what follows a command's name, apart from its options.
type argument struct {
	name string
	// to is a *string for one word, or a *[]string for any number of them.
	to any
	// text joins any number of words into the one string, and reads stdin for a lone "-".
	text     bool
	required bool
	choices  []string
	// toolHelp describes the argument to a model.
	toolHelp string
}

// option is a flag and a key=value argument.
type option struct {
	name, short string
	// to is a *string, *bool, *int, *[]string or *time.Duration that holds the default.
	to any
	// env names a variable that gives a string its default on the command line, and never over MCP.
	env string
	// help names the value between backticks.
	help string
	// toolHelp describes the option to a model. Without it, the MCP tool does not take the option.
	toolHelp string
	// complete lists the values for a shell to offer.
	complete func() []string
}

func oneOf(values ...string) func() []string { return func() []string { return values } }

func (d *command) cobra() *cobra.Command {
	cmd := &cobra.Command{
		Use:       d.use,
		Short:     d.short,
		Long:      d.long,
		Example:   d.example,
		Args:      d.argument.count(),
		ValidArgs: d.argument.choices,
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if d.run == nil {
			return cmd.Help()
		}
		if err := d.argument.set(args); err != nil {
			return err
		}
		return d.run(cmd.Context())
	}
	addFlags(cmd, cmd.Flags(), d.options)
	for _, sub := range d.subcommands {
		cmd.AddCommand(sub.cobra())
	}
	return cmd
}

func (a argument) count() cobra.PositionalArgs {
	_, list := a.to.(*[]string)
	switch {
	case a.to == nil:
		return cobra.NoArgs
	case list || a.text:
		return cobra.ArbitraryArgs
	case a.required:
		return cobra.ExactArgs(1)
	}
	return cobra.MaximumNArgs(1)
}

func (a argument) set(args []string) (err error) {
	switch to := a.to.(type) {
	case *[]string:
		*to = args
	case *string:
		*to = strings.Join(args, " ")
		if a.text && *to == "-" {
			*to, err = readRequest()
		}
	}
	return err
}

func addFlags(cmd *cobra.Command, flags *pflag.FlagSet, options []option) {
	for _, o := range options {
		switch to := o.to.(type) {
		case *string:
			flags.StringVarP(to, o.name, o.short, cmp.Or(os.Getenv(o.env), *to), o.help)
		case *bool:
			flags.BoolVarP(to, o.name, o.short, *to, o.help)
		case *int:
			flags.IntVarP(to, o.name, o.short, *to, o.help)
		case *[]string:
			flags.StringSliceVarP(to, o.name, o.short, *to, o.help)
		case *repeated:
			flags.StringArrayVarP((*[]string)(to), o.name, o.short, *to, o.help)
		case *time.Duration:
			flags.DurationVarP(to, o.name, o.short, *to, o.help)
		default:
			panic(fmt.Sprintf("the option %s points at a %T, which no flag can hold", o.name, to))
		}
		if o.complete != nil {
			_ = cmd.RegisterFlagCompletionFunc(
				o.name,
				func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
					return o.complete(), cobra.ShellCompDirectiveNoFileComp
				},
			) // it fails only for a flag that is not there
		}
	}
}

// repeated holds each value of an option that may be given several times. A comma does not split one.
type repeated []string
