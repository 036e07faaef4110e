package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/commands/inspect"
	"example.com/runner/runtime/internal/files/neighbor"
	"example.com/runner/runtime/internal/workspace"
)

// The most that one result holds of its text, and of its notes.
const (
	resultBytes = 18_000
	noteBytes   = 2_000
)

const mcpInstructions = `Facts about this repository, from a static scan. For a new piece of work call apply with the request, then brief. To go on with earlier work call brief and tasks. If the plan is wrong, change it with task_add, task_edit, task_drop or replan. Look things up with locate, graph and module. Keep a lesson for later work with note.
Where a result names a command such as "runner brief", the tool of that name does the same. Run the other commands, "runner verify" among them, in a shell.`

func (c *cli) mcpCommand() *command {
	return &command{
		use:   "mcp",
		short: "Serve the workspace to an agent, over MCP on stdin and stdout",
		long: `Serve the workspace to an agent, over the Model Context Protocol on stdin and stdout.

The tools are apply, brief, locate, affected, graph, module, note, status, tasks, replan, and task_add,
task_edit, task_drop, task_claim and task_release. None calls a model or runs the repository's code.`,
		example: "  runner mcp\n  runner mcp -C ~/src/shop team=payments",
		run:     c.serve,
	}
}

func (c *cli) serve(ctx context.Context) error {
	c.json = false // or an error would be printed into the protocol
	opts, err := c.options()
	if err != nil {
		return err
	}
	s := &mcpServer{
		Server: mcp.NewServer(
			&mcp.Implementation{Name: "runner", Version: version()},
			&mcp.ServerOptions{Instructions: mcpInstructions},
		),
		turn: make(chan struct{}, 1),
	}
	opts.Notice, opts.Parent = (&cli{errOut: inert{&s.notes}}).note, noParent{}
	if s.workspace, err = workspace.Open(c.dir, opts); err != nil {
		return err
	}
	go s.warm(ctx)
	for name, d := range c.tools() {
		s.addTool(d.mcpTool(name))
	}
	if err := s.Run(ctx, newMCPTransport(os.Stdin, os.Stdout)); ctx.Err() == nil {
		return err
	}
	return nil // a signal is one way in which a client ends its server
}

// mcpServer keeps one workspace, and so one compiled module, for all its calls.
type mcpServer struct {
	*mcp.Server
	workspace *workspace.Workspace
	// turn is held by the call under way, so that the workspace's notes are that call's.
	turn  chan struct{}
	notes sharedText
}

// warm compiles the module: a scan that is cancelled already does that, and reads no source.
func (s *mcpServer) warm(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	_, _ = inspect.Scan(ctx, s.workspace, inspect.ScanOptions{}) // the first call meets any error again
}

// addTool serves what a command prints.
func (s *mcpServer) addTool(tool *mcp.Tool) {
	mcp.AddTool(
		s.Server,
		tool,
		func(ctx context.Context, _ *mcp.CallToolRequest, arguments map[string]json.RawMessage) (*mcp.CallToolResult, any, error) {
			select {
			case s.turn <- struct{}{}:
				defer func() { <-s.turn }()
			case <-ctx.Done():
				return nil, nil, ctx.Err()
			}
			var out strings.Builder
			c := &cli{out: inert{&out}, errOut: inert{&s.notes}, served: s.workspace}
			d := c.tools()[tool.Name] // declared afresh, so that no call sees another's arguments
			err, hint := d.call(ctx, arguments), d.tool.ifCut
			if err != nil {
				c.printf("%v\n", err)
				hint = "Fix what is named above, and call again."
			}
			// The notes have a bound of their own, so that a long text does not push them out.
			text := bound(
				out.String(),
				resultBytes,
				hint,
			) + bound(
				s.notes.take(),
				noteBytes,
				"The same command in a shell prints every note.",
			)
			return &mcp.CallToolResult{IsError: err != nil, Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
		},
	)
}

// bound cuts a text at the end of a line, if one is near, and says so.
func bound(text string, limit int, narrow string) string {
	if len(text) <= limit {
		return text
	}
	kept := strings.ToValidUTF8(text[:limit], "")
	if end := strings.LastIndexByte(kept, '\n'); end > limit/2 {
		kept = kept[:end]
	}
	rest := strings.Trim(text[len(kept):], "\n")
	return fmt.Sprintf(
		"%s\n[Cut: %s (%d bytes) not shown. %s]\n",
		kept,
		count(strings.Count(rest, "\n")+1, "more line"),
		len(rest),
		narrow,
	)
}

// sharedText takes writes from any goroutine.
type sharedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *sharedText) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *sharedText) take() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer t.text.Reset()
	return t.text.String()
}

// noParent withholds the neighbours, even those that the user has confirmed on the command line.
type noParent struct{}

var errNoParent = errors.New("this server stays inside its workspace; `runner map` in a shell scans them")

func (noParent) List() ([]neighbor.Sibling, error) { return nil, errNoParent }
func (noParent) Open(string) (afero.Fs, error)     { return nil, errNoParent }
