package proposal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/wasm/abi"
)

func commands(rules Rules, packages []abi.Package) []item {
	var items []item
	guessable := flatten(rules.Guessable)
	for _, pkg := range packages {
		root := packages[0]
		if root.Path == "." && pkg.Path != "." && pkg.Ecosystem == root.Ecosystem && root.Commands["test"].Run != "" {
			continue // the root's commands stand for its members
		}
		shared := slices.ContainsFunc(packages, func(other abi.Package) bool {
			return other.Path == pkg.Path && other.Ecosystem != pkg.Ecosystem
		})
		for _, kind := range enabled(rules.Kinds) {
			command, ok := pkg.Commands[kind]
			// A command with a backtick or a line end would not survive as a code span.
			if !ok || matches(guessable, command.Run) || strings.ContainsAny(command.Run, "`\n") {
				continue
			}
			label := rules.Kinds[kind].Text
			if shared {
				label += " (" + pkg.Ecosystem + ")"
			}
			if dir := cmp.Or(command.Dir, pkg.Path); dir != "." {
				label += ", in " + text.Code(dir)
			}
			items = append(items, item{label + ": " + text.Code(command.Run), []string{command.Run}})
		}
	}
	return items
}

// tools names the package managers that are not their language's usual one.
func tools(rules Rules, packages []abi.Package) []item {
	var items []item
	for _, pkg := range packages {
		tool, _, _ := strings.Cut(pkg.BuildSystem, " (")
		if row := rules.Tools[tool]; row.Enabled && (pkg.Path == "." || pkg.Path == packages[0].Path) {
			items = append(items, item{row.Text, []string{tool}})
		}
	}
	return items
}

var (
	// A count would be out of date with the next file.
	fileCount = lazy.MustCompile(` \(\d+ files?\)`)
	codeSpan  = lazy.MustCompile("`[^`]+`")
)

// traps are the severe landmines, then those that the rules name.
func traps(rules Rules, landmines []abi.Landmine) []item {
	var severe, named []item
	for _, mine := range landmines {
		it := item{text: fileCount.ReplaceAllString(mine.Text, "")}
		wanted := mine.Severity == "high"
		for _, row := range rules.Traps {
			if matches(row.Any, mine.Title) {
				it.said = append(it.said, row.Said...)
				wanted = row.Enabled
				if !wanted {
					break
				}
			}
		}
		slices.Sort(it.said)
		if len(it.said) == 0 {
			it.said = []string{cmp.Or(codeSpan.FindString(mine.Text), mine.Title)}
		}
		if wanted && mine.Severity == "high" {
			severe = append(severe, it)
		} else if wanted {
			named = append(named, it)
		}
	}
	return append(severe, named...)
}

// habits are the measured conventions that the rules name, without their settings.
func habits(rules Rules, topics []abi.Topic) []item {
	var items []item
	for _, name := range enabled(rules.Habits) {
		row := rules.Habits[name]
		for _, topic := range topics {
			for _, habit := range topic.Conventions {
				if matches(row.Any, habit.Text) {
					file, _, _ := strings.Cut(habit.Example, ":")
					items = append(items, item{
						fmt.Sprintf("%s (%s).", row.Text, text.Code(file)), append([]string{name}, row.Said...),
					})
				}
			}
		}
	}
	return items
}
