package verbs

import (
	"context"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof/setup"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/work/request"
	"example.com/runner/wasm/abi"
)

// queries asks for the files of the whole request, and then of each item that it lists.
func (e *Env) queries(call *engine.Call) *abi.Queries {
	if call.Facts.Request == "" {
		return nil
	}
	texts := append([]string{call.Facts.Request}, e.items(call.Facts.Request)...)
	queries := &abi.Queries{Texts: texts, Limit: e.Policy.Brief.Files, Rules: e.Policy.Locate}
	if e.History != nil {
		queries.History = e.History()
	}
	return queries
}

// contextOptions asks for the notes about the likely files. Work can begin without them.
func (e *Env) contextOptions(call *engine.Call) *abi.ContextOptions {
	if call.Facts.Request == "" {
		return nil
	}
	pages, err := memoryPages(call)
	if err != nil {
		call.Notice("the brief quotes no notes, since the map cannot be read: %v", err)
	}
	return &abi.ContextOptions{Score: e.Policy.Brief.Score, Pages: pages}
}

func (e *Env) items(text string) []string {
	items, most := request.Items(text, &e.Policy.Work), e.Policy.Brief.Items
	if len(items) > most {
		items = append(items[:most-1], strings.Join(items[most-1:], "; "))
	}
	return items
}

// locate adds what the request is about. With no request, that is only the project's commands.
func (e *Env) locate(ctx context.Context, call *engine.Call) (engine.AddFacts, error) {
	found, err := e.survey(ctx, call)
	if err != nil {
		return nil, err
	}
	hints := func(query int) []abi.Hint {
		if query >= len(found.Located) {
			return []abi.Hint{}
		}
		return abi.Likely(found.Located[query], e.Policy.Brief.Score)
	}
	text, scan := call.Facts.Request, &found.Scan
	work := facts.Work{Title: request.Title(text), Files: hints(0), Items: []facts.Item{}, Gates: []testrun.Command{}}
	work.Pointers = abi.Pointers{Places: []abi.Place{}, Tests: []abi.TestHint{}, Confidence: abi.LowConfidence}
	if len(found.Pointers) > 0 {
		work.Pointers = found.Pointers[0]
	}
	for i, item := range e.items(text) {
		work.Items = append(work.Items, facts.Item{Text: item, Files: hints(i + 1), Tests: found.Pointers[i+1].Tests})
	}
	work.Kind = request.Classify(text, work.Files, scan, &e.Policy.Work)
	work.Side = request.ProjectSide(scan, &e.Policy.Work.Types)

	work.Check = testrun.Focus(scan, &e.Policy.Testing, plan.Likeliest(e.Policy, work.Whole()))
	file := ""
	if len(work.Files) > 0 {
		file = work.Files[0].Path
	}
	for _, kind := range slices.Concat(testrun.Kinds, e.Policy.TeamGates()) {
		if gate := testrun.Gate(scan, &e.Policy.Testing, kind, file); gate.Run != "" && (gate.Run != work.Check.Run || gate.Dir != work.Check.Dir) {
			work.Gates = append(work.Gates, gate)
		}
	}
	commands := append([]testrun.Command{work.Check}, work.Gates...)
	work.OtherStacks = e.otherStacks(scan, work.Files, commands)
	for _, stack := range work.OtherStacks {
		commands = append(commands, stack.Commands...)
	}
	work.Setup = setup.For(scan, setup.WithSuites(scan, &e.Policy.Testing, e.Policy.Proof.Suite, commands))
	work.Rules = likelyRules(e.Policy, call.Facts, plan.Likeliest(e.Policy, work.Whole()), scan)
	work.Landmines = touching(call.Facts.Map.Landmines, work.Files)
	work.Landmines = work.Landmines[:min(len(work.Landmines), e.Policy.Brief.Landmines)]
	work.Pages = pagesOf(&call.Facts.Map, work.Files)
	work.Notes = []abi.PageNote{}
	if found.Context != nil {
		shown := min(len(found.Context.Notes), e.Policy.Brief.Notes)
		work.Notes = append(work.Notes, found.Context.Notes[:shown]...)
		work.MoreNotes = found.Context.Notes[shown:]
	}
	if work.Neighbors, err = e.neighborUses(ctx, call, found); err != nil {
		return nil, err
	}
	return func(f *facts.Facts) { f.Work = work }, nil
}

// otherStacks gives the commands of each further ecosystem that the files lie in, less those that are known.
func (e *Env) otherStacks(scan *abi.Scan, files []abi.Hint, known []testrun.Command) []facts.OtherStack {
	stacks, rules := []facts.OtherStack{}, &e.Policy.Testing
	var seen []string
	for i, hint := range files {
		ecosystem := rules.EcosystemOf(hint.Path)
		if ecosystem == "" || slices.Contains(seen, ecosystem) {
			continue
		}
		seen = append(seen, ecosystem)
		commands := []testrun.Command{testrun.Focus(scan, rules, files[i:i+1])}
		for _, kind := range testrun.Kinds[1:] {
			commands = append(commands, testrun.Gate(scan, rules, kind, hint.Path))
		}
		commands = slices.DeleteFunc(commands, func(c testrun.Command) bool {
			return c.Run == "" || slices.ContainsFunc(known, func(other testrun.Command) bool { return other.Run == c.Run && other.Dir == c.Dir })
		})
		if i > 0 && len(commands) > 0 {
			stacks = append(stacks, facts.OtherStack{File: hint.Path, Commands: commands})
		}
	}
	return stacks
}

// touching returns the landmines that lie on the files or their tests, then those that lie everywhere.
func touching(landmines []abi.Landmine, hints []abi.Hint) []abi.Landmine {
	near, everywhere := []abi.Landmine{}, []abi.Landmine{}
	for _, trap := range landmines {
		touches := func(file string) bool {
			return slices.ContainsFunc(trap.Touches, func(place string) bool { return paths.Contains(place, file) })
		}
		if slices.Contains(trap.Touches, ".") {
			everywhere = append(everywhere, trap)
		} else if slices.ContainsFunc(hints, func(hint abi.Hint) bool {
			return touches(hint.Path) || len(hint.Tests) > 0 && touches(hint.Tests[0])
		}) {
			near = append(near, trap)
		}
	}
	return append(near, everywhere...)
}

func pagesOf(drawn *abi.Map, hints []abi.Hint) []string {
	const most = 2
	pages := []string{}
	for _, hint := range hints {
		page := moduleOf(drawn, hint.Path).Page
		if page != "" && len(pages) < most && !slices.Contains(pages, page) {
			pages = append(pages, page)
		}
	}
	return pages
}

// moduleOf returns the module that holds a file. Of one that has no row, only the path is known.
func moduleOf(drawn *abi.Map, file string) abi.Module {
	var nearest abi.Module
	consider := func(module abi.Module) {
		if paths.Contains(module.Path, file) && (nearest.Path == "" || paths.Contains(nearest.Path, module.Path)) {
			nearest = module
		}
	}
	for _, module := range drawn.Modules {
		consider(module)
	}
	for _, module := range drawn.Others {
		consider(abi.Module{Path: module.Path})
	}
	return nearest
}
