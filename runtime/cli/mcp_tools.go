package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/runner/runtime/internal/commands/inspect"
	"example.com/runner/runtime/internal/workspace"
)

// tool is what MCP needs to know of a command, beside its argument and options.
type tool struct {
	// help tells a model when to call it, and what it gives.
	help string
	// ifCut tells the reader of a result that was cut how to see the rest.
	ifCut string
	// effects describes a tool that writes. Without it the tool is marked read-only.
	effects *mcp.ToolAnnotations
}

// tools gives the commands that are served, by the tool's name: a subcommand's is GROUP_NAME.
func (c *cli) tools() map[string]*command {
	tools := map[string]*command{}
	var visit func(prefix string, commands []*command)
	visit = func(prefix string, commands []*command) {
		for _, d := range commands {
			name := prefix + strings.Fields(d.use)[0]
			if d.tool != nil {
				tools[name] = d
			}
			visit(name+"_", d.subcommands)
		}
	}
	for _, section := range c.sections() {
		visit("", section.commands)
	}
	visit("", []*command{c.moduleTool()})
	return tools
}

// toolOptions gives what the tool takes, under its names there: dry-run is dryRun.
func (d *command) toolOptions() []option {
	options := append([]option{{name: d.argument.name, to: d.argument.to, toolHelp: d.argument.toolHelp}}, d.options...)
	for i, o := range options {
		words := strings.Split(o.name, "-")
		for j := 1; j < len(words); j++ {
			words[j] = capital(words[j])
		}
		options[i].name = strings.Join(words, "")
	}
	return slices.DeleteFunc(options, func(o option) bool { return o.toolHelp == "" })
}

func (d *command) mcpTool(name string) *mcp.Tool {
	// Properties is there even if empty, since some models' APIs refuse a schema without it.
	schema := &jsonschema.Schema{
		Type:                 "object",
		Properties:           map[string]*jsonschema.Schema{},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, o := range d.toolOptions() {
		property := &jsonschema.Schema{Description: o.toolHelp}
		switch o.to.(type) {
		case *string:
			property.Type = "string"
		case *bool:
			property.Type = "boolean"
		case *int:
			property.Type = "integer"
		case *[]string:
			property.Type, property.Items = "array", &jsonschema.Schema{Type: "string"}
		default:
			panic(fmt.Sprintf("the option %s points at a %T, which no tool can take", o.name, o.to))
		}
		schema.Properties[o.name] = property
		schema.PropertyOrder = append(schema.PropertyOrder, o.name)
		if o.to == d.argument.to && d.argument.required {
			schema.Required = []string{o.name}
		}
	}
	hints := mcp.ToolAnnotations{ReadOnlyHint: true}
	if d.tool.effects != nil {
		hints = *d.tool.effects
	}
	hints.OpenWorldHint = new(false)
	return &mcp.Tool{Name: name, Description: d.tool.help, Annotations: &hints, InputSchema: schema}
}

// call runs the command with a tool call's arguments, which the SDK has held to the schema.
func (d *command) call(ctx context.Context, arguments map[string]json.RawMessage) error {
	for _, o := range d.toolOptions() {
		if value, given := arguments[o.name]; given {
			if err := json.Unmarshal(value, o.to); err != nil {
				return fmt.Errorf("%s: %w", o.name, err)
			}
		}
	}
	return d.run(ctx)
}

// moduleTool is no command, because in a shell the page is a file to read.
func (c *cli) moduleTool() *command {
	var name string
	return &command{
		use: "module",
		argument: argument{
			name:     "name",
			to:       &name,
			toolHelp: "A module's name, or the path of a file or folder in it; or map (the default), conventions or landmines.",
		},
		tool: &tool{
			help:  "Use before working in an unfamiliar part of the code. Gives a page of the map that apply wrote: a module's purpose, key symbols, dependencies, tests and traps. The page map lists the modules and commands, conventions the code's habits, and landmines its traps.",
			ifCut: "The whole page is under .runner/memory/cartographer/, unless the policy moves it.",
		},
		run: c.inWorkspace(func(_ context.Context, w *workspace.Workspace) error {
			page, err := inspect.Page(w, name)
			return show(c, page, err, func(page string) { c.printf("%s", page) })
		}),
	}
}
