package testrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/runner/runtime/internal/proof/report"
)

// Options say where and how a command runs.
type Options struct {
	// Root is the folder of the operating system that holds the workspace, or a copy of it.
	Root string
	// Env holds NAME=value. It is added after the policy's variables.
	Env []string
	// Files are the workspace's files, sorted, for turning a runner's names into paths.
	Files []string
	// With no Limit, that of the rules holds.
	Limit time.Duration
	// Live takes all that is printed, with go's JSON turned back into text. It may be nil.
	Live io.Writer
	// Shell starts the command. It is this package's only way to a process.
	Shell Shell
	// Only asks for just the tests of these names. More may run, up to all that the command runs.
	Only []report.Test
	// Race adds the runner's race detector, if it has one. See [Rules.FindsRaces].
	Race bool
}

// Shell runs a line until it ends or ctx does. killed says that it was the latter.
type Shell interface {
	Run(ctx context.Context, line, dir string, env []string, out io.Writer) (exit int, killed bool, err error)
}

// Result is one run.
type Result struct {
	Outcome Outcome `json:"outcome"`
	// Exit is -1 if a signal ended the command. A narrowed run that only missed a coverage threshold counts as 0.
	Exit int `json:"exit"`
	// Output is the end of stdout and stderr, without colour codes or the paths of this machine.
	Output string `json:"output"`
	// Named says that the runner's own report was read. If not, Outcome rests on the exit code and signs.
	Named bool `json:"-"`
	// Unloaded also gets an entry for a sign of broken code that no report accounts for.
	report.Report `json:"-"`
	// Missing is the tool that is not installed. Outcome is Broken then.
	Missing string `json:"-"`
	// Blocked names the build cache that is read-only, and the way out. Outcome is Broken then.
	Blocked string `json:"-"`

	// maybeCutShort says that a wrapper may have stopped early because of the filter.
	maybeCutShort bool
}

// Complaints returns all that the run said of its failures.
func (r *Result) Complaints() string {
	if r.Outcome == Passed {
		return ""
	}
	parts := []string{r.Output}
	for _, test := range r.Tests {
		parts = append(parts, test.Message)
	}
	for _, fault := range r.Unloaded {
		parts = append(parts, fault.Message)
	}
	return strings.Join(parts, "\n")
}

// Run runs the command. An error means that it could not be started, or that ctx ended. The command
// has its own process group, so Ctrl-C reaches it only through ctx.
func Run(ctx context.Context, command Command, rules *Rules, opts Options) (Result, error) {
	filtered, err := runOnce(ctx, command, rules, opts)
	if err != nil || !filtered.maybeCutShort {
		return filtered, err
	}
	wanted := opts.Only
	opts.Only = nil
	whole, err := runOnce(ctx, command, rules, opts)
	found := slices.ContainsFunc(whole.Tests, func(test report.Test) bool { return isAmong(test, wanted) })
	if filtered.Outcome == Empty && whole.Named && whole.Outcome == Passed && !found {
		return filtered, err
	}
	return whole, err
}

func runOnce(ctx context.Context, command Command, rules *Rules, opts Options) (Result, error) {
	if strings.TrimSpace(command.Run) == "" {
		return Result{}, fmt.Errorf("there is no %s command to run; name one under detect.commands in the policy", command.Kind)
	}
	root, err := filepath.Abs(opts.Root)
	if err != nil {
		return Result{}, err
	}
	dir := filepath.FromSlash(cmp.Or(command.Dir, "."))
	if err := confined(root, dir); err != nil {
		return Result{}, fmt.Errorf("cannot run in %q, which must be a folder of the workspace: %w", command.Dir, err)
	}
	// Runners report paths with their links resolved.
	if root, err = filepath.EvalSymlinks(root); err != nil {
		return Result{}, err
	}
	judge, err := newJudge(command, rules)
	if err != nil {
		return Result{}, err
	}
	request, err := newRequest(command, rules, filepath.Join(root, dir), opts, newEnvironment(rules, root, dir, opts.Env))
	defer func() { _ = os.RemoveAll(request.folder) }() // a leftover in the temporary folder must not change the verdict
	if err != nil {
		return Result{}, err
	}
	judge.partial = len(command.Tests) > 0 || request.filtered
	out := &output{live: opts.Live, judge: judge, keep: request.readsOutput(), onWrite: request.setAside}
	limited, cancel := context.WithTimeout(ctx, cmp.Or(opts.Limit, time.Duration(rules.Seconds)*time.Second))
	defer cancel()
	exit, stopped, err := opts.Shell.Run(limited, request.line, filepath.Join(root, dir), request.env, out)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return Result{}, err
	}
	out.close()

	result := Result{Outcome: TimedOut, Exit: exit}
	in := report.Context{Root: root, Dir: filepath.ToSlash(dir), Files: opts.Files, Tree: os.DirFS(root)}
	result.Report, result.Named, err = request.collect(in, out.printed)
	if err != nil && !stopped {
		out.note("the report of single tests was not read: " + err.Error())
	}
	if request.filtered {
		result.Tests = withoutFiltered(result.Tests, opts.Only)
	}
	if !stopped {
		result.Blocked = judge.readOnlyCache(rules, request.env)
		judge.decide(&result, out.last)
	}
	// pytest fails where nothing matches, and then make does not go on to the call that has the test.
	unexplained := result.Missing == "" && result.Blocked == "" && len(result.Unloaded) == 0
	endedEarly := exit != 0 && (result.Outcome == Empty || result.Outcome == Broken && unexplained)
	result.maybeCutShort = request.filtered && request.wrapped && endedEarly
	if result.Exit == 0 && exit != 0 {
		out.note("a coverage threshold does not apply to a run of only some tests")
	}
	hide := hider(root, request.folder)
	result.Output = out.tail(hide)
	tidy(&result.Report, hide)
	return result, nil
}

// tidy takes colour codes out of a report, and this machine's paths out of all but its traces.
func tidy(r *report.Report, hide func(string) string) {
	for i := range r.Tests {
		test := &r.Tests[i]
		test.ID, test.Message, test.Trace = hide(test.ID), hide(plain(test.Message)), plain(test.Trace)
	}
	for i := range r.Unloaded {
		r.Unloaded[i].Message = hide(plain(r.Unloaded[i].Message))
	}
}

// confined fails unless dir is a folder that neither ".." nor a link takes out of root.
func confined(root, dir string) error {
	opened, err := os.OpenRoot(root)
	if err != nil {
		return err
	}
	info, err := opened.Stat(dir)
	if err == nil && !info.IsDir() {
		err = errors.New("it is a file")
	}
	return errors.Join(err, opened.Close())
}
