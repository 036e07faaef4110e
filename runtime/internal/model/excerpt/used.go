package excerpt

import (
	"context"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm"
	"example.com/runner/wasm/abi"
)

// shortestName keeps names such as x and ok from being looked for in another repository.
const shortestName = 3

// Uses counts the names that are called or selected in the files that mention one of the packages,
// less those that the same files define.
func (q Quoter) Uses(
	ctx context.Context, scanner *wasm.Scanner, sources []abi.Source, packages []string,
) (map[string]int, error) {
	files, err := q.outline(ctx, scanner, sources, func(content string) bool {
		return slices.ContainsFunc(packages, func(name string) bool { return strings.Contains(content, name) })
	})
	if err != nil {
		return nil, err
	}
	uses := map[string]int{}
	for _, file := range files {
		for _, call := range file.Calls {
			if len(call.Name) >= shortestName {
				uses[call.Name]++
			}
		}
	}
	for _, file := range files {
		for _, definition := range file.Definitions {
			delete(uses, definition.Name)
		}
	}
	return uses, nil
}

// outline asks the scanner about the sources that may be quoted and whose text is wanted.
func (q Quoter) outline(
	ctx context.Context, scanner *wasm.Scanner, sources []abi.Source, wanted func(content string) bool,
) ([]abi.FileOutline, error) {
	request := abi.OutlineRequest{Calls: true}
	for _, source := range sources {
		if content := q.read(source.Path); content != "" && wanted(content) {
			request.Paths = append(request.Paths, source.Path)
		}
	}
	if len(request.Paths) == 0 {
		return nil, nil
	}
	reply, err := scanner.Outline(ctx, q.Disk, request)
	if err != nil {
		return nil, err
	}
	return reply.Files, nil
}

// passage is a quoted definition, and how often its name is used.
type passage struct {
	text string
	uses int
	// forwardsTo is what a body of one line calls.
	forwardsTo string
}

// Definitions quotes the first definition of each name, the most used first, within the budget. One
// that only forwards a call says little, so what it calls is quoted too.
func (q Quoter) Definitions(
	ctx context.Context, scanner *wasm.Scanner, sources []abi.Source, uses map[string]int, budget int,
) (string, error) {
	files, err := q.outline(ctx, scanner, sources, func(string) bool { return true })
	if err != nil {
		return "", err
	}
	found := q.define(files, uses)
	behind := map[string]int{}
	for _, p := range found {
		if p.forwardsTo != "" && uses[p.forwardsTo] == 0 {
			behind[p.forwardsTo] += p.uses
		}
	}
	found = append(found, q.define(files, behind)...)
	sort.SliceStable(found, func(i, j int) bool { return found[i].uses > found[j].uses })
	var quoted strings.Builder
	for _, p := range found {
		if quoted.Len()+len(p.text) <= budget {
			quoted.WriteString(p.text)
		}
	}
	return quoted.String(), nil
}

func (q Quoter) define(files []abi.FileOutline, uses map[string]int) (found []passage) {
	const mostLines, mostBytes = 24, 1400
	seen := map[string]bool{}
	for _, file := range files {
		var safe []string
		for _, d := range file.Definitions {
			if uses[d.Name] == 0 || seen[d.Name] {
				continue
			}
			seen[d.Name] = true
			if safe == nil {
				safe = redacted(q.read(file.Path))
			}
			if d.Last > len(safe) {
				continue // it lay in a key that has no end
			}
			first := d.First - 1
			text := passageOf(file.Path, safe, withComment(safe, first), min(d.Last, first+mostLines), mostBytes)
			found = append(found, passage{text, uses[d.Name], forwardedCall(file.Calls, d, safe)})
		}
	}
	return found
}

// forwardedCall returns the first name that a definition with a body of one line calls, or "".
func forwardedCall(calls []abi.Call, d abi.Definition, lines []string) string {
	var body []int
	for line := d.First + 1; line <= d.Last; line++ {
		if strings.Trim(lines[line-1], " \t\n}") != "" {
			body = append(body, line)
		}
	}
	for _, call := range calls {
		if len(body) == 1 && call.Line == body[0] && len(call.Name) >= shortestName {
			return call.Name
		}
	}
	return ""
}
