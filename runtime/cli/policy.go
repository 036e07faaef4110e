package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"

	"example.com/runner/runtime/internal/commands/policies"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) policyCommand() *command {
	return &command{
		use:     "policy",
		short:   "Start, check and read a policy",
		example: "  runner policy init\n  runner policy show caps.map",
		subcommands: []*command{
			c.policyInitCommand(),
			c.policyVetCommand(),
			c.policyTryCommand(),
			c.policyShowCommand(),
			c.policySchemaCommand(),
		},
	}
}

type writtenFile struct {
	Path string `json:"path"`
}

func (c *cli) printWritten(file writtenFile) { c.printf("Wrote %s.\n", line(file.Path)) }

func (c *cli) policyInitCommand() *command {
	return &command{
		use: "init", short: "Write a commented policy file for the repository or a team",
		example: "  runner policy init\n  runner policy init team=payments",
		run: c.inWorkspace(func(_ context.Context, w *workspace.Workspace) error {
			path, err := policies.Init(w)
			return show(c, writtenFile{path}, err, func(file writtenFile) {
				c.printWritten(file)
				c.printf("Edit it, then run: runner policy vet\n")
			})
		}),
	}
}

type vetting struct {
	Valid bool                  `json:"valid"`
	Files []policies.VettedFile `json:"files"`
}

func (c *cli) policyVetCommand() *command {
	return &command{
		use: "vet", short: "Check the repository's policy and every team's",
		example: "  runner policy vet\n  runner policy vet policy=draft.cue",
		run: c.inWorkspace(func(_ context.Context, w *workspace.Workspace) error {
			files, err := policies.Vet(w)
			valid := !slices.ContainsFunc(files, func(file policies.VettedFile) bool { return len(file.Mistakes) > 0 })
			if err := show(c, vetting{valid, files}, err, c.printVetting); err != nil || valid {
				return err
			}
			return reported(exitUsage)
		}),
	}
}

func (c *cli) printVetting(result vetting) {
	if len(result.Files) == 0 {
		c.printf("There is no policy file, so the built-in policy holds. To start one: runner policy init\n")
	}
	for _, file := range result.Files {
		verdict := "ok  "
		if len(file.Mistakes) > 0 {
			verdict = "FAIL"
		}
		c.printf("%s  %s\n", verdict, line(file.Path))
		for _, mistake := range file.Mistakes {
			c.printf("      %s\n", line(mistake))
		}
		for _, warning := range file.Warnings {
			c.printf("      Warning: %s\n", line(warning))
		}
		if file.Note != "" {
			c.printf("      Note: %s\n", line(file.Note))
		}
	}
}

func (c *cli) policySchemaCommand() *command {
	var output string
	return &command{
		use: "schema", short: "Write the policy's schema, for the cue command",
		long: "Write the policy's schema as one CUE file. It catches misspelt fields and wrong types.\n" +
			"Only `runner policy vet` also checks names, expressions and templates.",
		example: "  runner policy schema -o .runner/schema.cue\n  cue vet -c=false .runner/schema.cue .runner/policy.cue",
		options: []option{{name: "output", short: "o", to: &output, help: "write to `FILE`, not to stdout"}},
		run: func(context.Context) error {
			schema, err := policy.PartialSchema()
			if err == nil && output != "" {
				return show(c, writtenFile{output}, writeSchema(output, schema), c.printWritten)
			}
			type source struct {
				Schema string `json:"schema"`
			}
			return show(c, source{string(schema)}, err, func(s source) { c.printf("%s", s.Schema) })
		},
	}
}

// writeSchema replaces only an earlier schema, since a slip could name the policy itself.
func writeSchema(path string, schema []byte) error {
	heading, _, _ := bytes.Cut(schema, []byte("\n"))
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		if old, err := readPolicy(path); err != nil || !bytes.Contains(old, heading) {
			return fmt.Errorf("%s exists and is not a schema that runner wrote; name another file", path)
		}
	}
	return os.WriteFile(path, schema, 0o666)
}
