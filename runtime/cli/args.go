package cli

import (
	"errors"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/runner/runtime/internal/work/request"
)

// expandKeys rewrites key=value as --key=value, and moves text that looks like a flag behind "--".
func expandKeys(root *cobra.Command, args []string) ([]string, error) {
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		return args, nil
	}
	cmd := commandOf(root, args)
	var expanded, text []string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		key, value, hasKey := strings.Cut(arg, "=")
		spaced := strings.ContainsFunc(arg, unicode.IsSpace)
		switch flag := lookup(cmd, key); {
		case arg == "--":
			text, i = append(text, args[i+1:]...), len(args)
		case flag != nil && hasKey:
			expanded = append(expanded, "--"+flag.Name+"="+value)
		case flag != nil && arg[0] == '-' && flag.NoOptDefVal == "" && i+1 < len(args):
			expanded, i = append(expanded, arg, args[i+1]), i+1
		case hasKey && !spaced && isKey(key):
			return nil, usagef("unknown key %q for %s; %s", key, cmd.CommandPath(), nearestFlag(cmd, key, "", "="))
		case spaced || len(text) > 0 && (arg == "-" || !strings.HasPrefix(arg, "-")):
			text = append(text, arg)
		default:
			expanded = append(expanded, arg)
		}
	}
	if len(text) > 0 {
		expanded = append(append(expanded, "--"), text...)
	}
	return expanded, nil
}

// commandOf finds the command that the arguments name, wherever the keys stand.
func commandOf(root *cobra.Command, args []string) *cobra.Command {
	var plain []string
	for _, arg := range args {
		if arg == "--" {
			break
		}
		if key, _, hasKey := strings.Cut(
			arg,
			"=",
		); !hasKey || !isKey(key) ||
			len(plain) > 0 && takesValue(root, plain[len(plain)-1]) {
			plain = append(plain, arg)
		}
	}
	cmd, _, _ := root.Find(plain) // cobra reports an unknown command when it runs
	return cmd
}

func takesValue(cmd *cobra.Command, arg string) bool {
	flag := lookup(cmd, arg)
	return flag != nil && arg[0] == '-' && flag.NoOptDefVal == ""
}

func isKey(s string) bool {
	return s != "" && unicode.IsLetter(rune(s[0])) && !strings.ContainsFunc(s, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	})
}

// lookup finds the flag for key, --key or -k.
func lookup(cmd *cobra.Command, key string) *pflag.Flag {
	for _, flags := range []*pflag.FlagSet{cmd.LocalFlags(), cmd.InheritedFlags()} {
		flag := flags.Lookup(strings.ToLower(strings.TrimPrefix(key, "--")))
		if len(key) == 2 && key[0] == '-' {
			flag = flags.ShorthandLookup(key[1:])
		}
		if flag != nil {
			return flag
		}
	}
	return nil
}

func nearestFlag(cmd *cobra.Command, name, prefix, suffix string) string {
	nearest, fewest := "", max(2, len(name)/3)+1
	consider := func(flag *pflag.Flag) {
		if edits := levenshtein.ComputeDistance(strings.ToLower(name), flag.Name); edits < fewest {
			nearest, fewest = flag.Name, edits
		}
	}
	cmd.LocalFlags().VisitAll(consider)
	cmd.InheritedFlags().VisitAll(consider)
	if nearest != "" {
		return "did you mean " + prefix + nearest + suffix + "?"
	}
	return "see `" + cmd.CommandPath() + " --help`, or put text after --"
}

func explainFlag(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return usagef("%v; %s", err, nearestFlag(cmd, unknown.GetSpecifiedName(), "--", ""))
	}
	return usagef("%v; see `%s --help`", err, cmd.CommandPath())
}

func readRequest() (string, error) {
	data, err := io.ReadAll(io.LimitReader(os.Stdin, request.MaxBytes+1))
	return string(data), err
}
