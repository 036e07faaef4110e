package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/runner/runtime/internal/workspace"
)

// cli is the state of one invocation: the flags that every command takes, and its streams.
type cli struct {
	out    inert
	errOut io.Writer

	dir, space, team, engine string
	policies                 repeated
	json                     bool

	// served is the MCP server's workspace, during a call to one of its tools.
	served *workspace.Workspace

	// started is set once the arguments are parsed; an error before that is one of usage.
	started     bool
	printedJSON bool
	// inHook is set when a harness's hook is the caller.
	inHook bool
}

// section is a heading of the help, with its commands.
type section struct {
	title    string
	commands []*command
}

func (c *cli) sections() []section {
	return []section{
		{
			"Do a piece of work:",
			[]*command{
				c.applyCommand(),
				c.setupCommand(),
				c.briefCommand(),
				c.tasksCommand(),
				c.verifyCommand(),
				c.finishCommand(),
				c.noteCommand(),
				c.proveCommand(),
				c.nextCommand(),
				c.statusCommand(),
			},
		},
		{"Change the plan:", []*command{c.taskCommand(), c.replanCommand()}},
		{
			"Ask about the code:",
			[]*command{c.scanCommand(), c.locateCommand(), c.affectedCommand(), c.graphCommand(), c.mapCommand()},
		},
		{"Keep the records:", []*command{c.stageCommand(), c.intentCommand(), c.reclassifyCommand(), c.checkCommand()}},
		{
			"Set up:",
			[]*command{
				c.installCommand(),
				c.hookCommand(),
				c.proposeCommand(),
				c.policyCommand(),
				c.mcpCommand(),
				c.wasmCommand(),
			},
		},
	}
}

func (c *cli) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "runner",
		Short: "Get a repository ready for a coding agent",
		Long:  "Get a repository ready for a coding agent.\n\nAny flag with a value can be written key=value.\n`runner policy show scopes` lists the scopes.",
		Example: `  runner apply scope=NAME "The cart total is a cent short when a coupon applies"
  runner status`,
		Version:          version(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { c.started = true },
	}
	root.SetOut(c.out)
	root.SetErr(c.errOut)
	root.SetFlagErrorFunc(explainFlag)
	addFlags(root, root.PersistentFlags(), []option{
		{
			name:  "directory",
			short: "C",
			to:    &c.dir,
			help:  "the workspace `DIR`; by default the nearest one above the working directory",
		},
		{name: "json", to: &c.json, help: "print one JSON object"},
		{name: "space", to: &c.space, help: "the space of intents, by `NAME`; by default the active one"},
		{name: "team", to: &c.team, help: "add .runner/teams/`NAME`.cue to the policy"},
		{name: "policy", to: &c.policies, help: "put a CUE `FILE` before the repository's policy; may be repeated ($RUNNER_POLICY)"},
		{name: "engine", to: &c.engine, complete: oneOf("wasm", "native"),
			help: "run the scanner as `wasm`, or as native for a large repository that you trust ($RUNNER_ENGINE)"},
	})
	for _, section := range c.sections() {
		root.AddGroup(&cobra.Group{ID: section.title, Title: section.title})
		for _, d := range section.commands {
			cmd := d.cobra()
			cmd.GroupID = section.title
			root.AddCommand(cmd)
		}
	}
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// inWorkspace makes the run of a command that works on the workspace.
func (c *cli) inWorkspace(do func(context.Context, *workspace.Workspace) error) func(context.Context) error {
	return func(ctx context.Context) error {
		w, err := c.workspace()
		if err != nil {
			return err
		}
		return do(ctx, w)
	}
}

// workspace is never closed: the process ends, and need not wait for an unused scanner.
func (c *cli) workspace() (*workspace.Workspace, error) {
	if c.served != nil {
		return c.served, nil
	}
	return c.workspaceAt(c.dir)
}

func (c *cli) workspaceAt(dir string) (*workspace.Workspace, error) {
	opts, err := c.options()
	if err != nil {
		return nil, err
	}
	return workspace.Open(dir, opts)
}

func (c *cli) options() (workspace.Options, error) {
	opts := workspace.Options{
		Space:    strings.ToLower(c.space),
		Team:     c.team,
		Notice:   c.note,
		Busy:     busy,
		Watch:    c.watchdog().watch,
		CacheDir: os.Getenv("RUNNER_CACHE_DIR"),
	}
	if cache, err := os.UserCacheDir(); err == nil && opts.CacheDir == "" {
		opts.CacheDir = filepath.Join(cache, "runner")
	}
	switch engine := strings.ToLower(strings.TrimSpace(cmp.Or(c.engine, os.Getenv("RUNNER_ENGINE")))); engine {
	case "", "wasm":
	case "native":
		opts.Native = true
		debug.SetGCPercent(150) // the scan is most of the heap, and it stays
	default:
		return opts, usagef("unknown engine %q in engine= or RUNNER_ENGINE; give wasm or native", engine)
	}
	if epoch := os.Getenv("SOURCE_DATE_EPOCH"); epoch != "" {
		seconds, err := strconv.ParseInt(strings.TrimSpace(epoch), 10, 64)
		if err != nil {
			return opts, usagef("SOURCE_DATE_EPOCH is %q; set it to the seconds since 1970, or unset it", epoch)
		}
		opts.Now = func() time.Time { return time.Unix(seconds, 0) }
	}
	for i, name := range append([]string{os.Getenv("RUNNER_POLICY")}, c.policies...) {
		if name == "" {
			continue
		}
		source, err := readPolicy(name)
		if err != nil && i == 0 {
			return opts, usagef("cannot read the policy that RUNNER_POLICY names: %v", err)
		} else if err != nil {
			return opts, usagef("cannot read the policy: %v", err)
		}
		opts.Policies = append(opts.Policies, workspace.PolicyFile{Name: name, Source: source})
	}
	return opts, nil
}

func readPolicy(path string) ([]byte, error) {
	const pastTheLimit = 2 << 20
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, pastTheLimit))
}

func (c *cli) note(message string) { fmt.Fprintln(c.errOut, "Note:", message) }
