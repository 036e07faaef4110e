package testrun

import (
	"regexp"
	"slices"
	"strings"
)

// Condition is how tests say that they are built only on request, as with a Cargo feature.
type Condition struct {
	// Match fits a line that switches the whole file on, and Part one that switches a part of it on.
	Match string `json:"match"`
	Part  string `json:"part"`
	Arg   string `json:"arg"`
	// All makes every request at once.
	All string `json:"all"`
}

func (c *Condition) validate() (field string, err error) {
	if c == nil {
		return "", nil
	}
	if _, err := regexp.Compile(c.Match); err != nil {
		return "match", err
	}
	if _, err := regexp.Compile(c.Part); err != nil {
		return "part", err
	}
	return "arg", onlyUses(c.Arg, "{1}")
}

// MeetConditions adds to a narrowed command what its test files, whose lines are given, need to be built.
func MeetConditions(command Command, rules *Rules, lines []string) Command {
	condition := rules.Runners[command.Runner].Condition
	if condition == nil {
		return command
	}
	return command.withArgs(condition.args(condition.Match, lines))
}

// SwitchedOn returns the commands that may build tests which a command leaves out, the narrowest first.
func SwitchedOn(command Command, rules *Rules, lines []string) (commands []Command) {
	condition := rules.Runners[command.Runner].Condition
	if condition == nil {
		return nil
	}
	if args := condition.args(condition.Part, lines); len(args) > 0 {
		commands = append(commands, command.withArgs(args))
	}
	if condition.All != "" {
		commands = append(commands, command.withArgs([]string{condition.All}))
	}
	return commands
}

// args makes the requests that the lines which fit a valid pattern ask for.
func (c *Condition) args(pattern string, lines []string) (args []string) {
	match := regexp.MustCompile(pattern)
	for _, text := range lines {
		for i, group := range match.FindStringSubmatch(text) {
			if i > 0 && group != "" {
				args = append(args, strings.ReplaceAll(c.Arg, "{1}", group))
			}
		}
	}
	slices.Sort(args)
	return slices.Compact(args)
}

func (c Command) withArgs(args []string) Command {
	call, filters, filtered := strings.Cut(c.Run, " -- ")
	c.Run = line(call, quoteAll(args))
	if filtered {
		c.Run = line(c.Run, "--", filters)
	}
	return c
}
