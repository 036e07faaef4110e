package verbs

import (
	"context"
	"path"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/runtime/internal/pipeline/policy"
)

// render writes a file that is wholly generated.
func (e *Env) render(_ context.Context, call *engine.Call, config *policy.Render) (engine.AddFacts, error) {
	pages, err := e.pages(call, config.Page)
	if err != nil {
		return nil, err
	}
	if held, err := e.holdsBack(call, pages); held {
		return nil, err
	}
	for _, page := range pages {
		if config.Cap != "" {
			limit := e.Policy.Cap(config.Cap)
			if page.text = fit(page.text, limit); !within(page.text, limit) {
				call.Notice("%s is over its cap of %d lines and %d bytes with the text that must be kept; raise caps.%s",
					page.path, limit.Lines, limit.Bytes, config.Cap)
			}
		} else {
			lines, _ := facts.OptionalLines(page.text)
			page.text = strings.Join(lines, "")
		}
		if store.InViews(page.path) && e.Policy.Records.Needs(policy.SkipPrettier, call.Files) != "" {
			page.text = store.Unformatted(page.path, page.text)
		}
		saved, err := call.Files.Generate(page.path, []byte(page.text))
		if err != nil {
			return nil, store.OfView(page.path, err)
		}
		call.Saved(page.path, saved)
	}
	return nil, e.removeReplaced(call, config.Replaces, pages)
}

// removeReplaced takes away the step's files of an earlier run, such as another intent's plan.
// A matching file that is not as runner left it is removed, with a saved copy, only if the step writes
// one now: a reader of the folder would otherwise find two. Under .claude/, where people keep plans of
// their own, it must also have a view's name, whatever the pattern.
func (e *Env) removeReplaced(call *engine.Call, pattern string, pages []page) error {
	if pattern == "" {
		return nil
	}
	if !store.Output(pattern, "", call.Facts.Memory) {
		return e.mistake(call, "replaces", "a step may not remove %q; name files under %s/", text.Shorten(80, pattern), store.Memory)
	}
	names, err := call.Files.List(path.Dir(pattern))
	if err != nil && len(pages) == 0 && store.InViews(pattern) {
		return nil // no view can have been written there
	} else if err != nil {
		return err
	}
	for _, name := range names {
		name = path.Join(path.Dir(pattern), name)
		matches, _ := path.Match(pattern, name)
		if !matches || !store.Output(name, "", call.Facts.Memory) || slices.ContainsFunc(pages, func(p page) bool { return p.path == name }) {
			continue
		}
		old, err := call.Files.Read(name)
		if err != nil {
			return err
		}
		superseded := len(pages) > 0 && (!store.InViews(name) || policy.IsView(name))
		if superseded || call.Files.Untouched(name, store.Digest(old)) {
			saved, err := call.Files.Generate(name, nil)
			if err != nil {
				return err
			}
			call.Removed(name, saved)
		}
	}
	return nil
}

// page is a filled-in template and its destination.
type page struct{ path, text string }

// pages fills the step's template in for each item, and refuses a destination that is not ours.
func (e *Env) pages(call *engine.Call, config policy.Page) ([]page, error) {
	var pages []page
	taken := map[string]bool{}
	for _, item := range call.Items {
		path, err := e.destination(call, config.To, item)
		if err != nil {
			return nil, err
		}
		if taken[path] {
			return nil, e.mistake(call, "to", "two items both give %s; use item in the path", path)
		}
		taken[path] = true
		body, err := e.fill(config.Template, item)
		if err != nil {
			return nil, err
		}
		pages = append(pages, page{path, strings.TrimRight(body, "\n") + "\n"})
	}
	return pages, nil
}

func (e *Env) destination(call *engine.Call, to *facts.Template, item facts.Data) (string, error) {
	path, err := to.Render(item)
	if err != nil {
		return "", e.mistake(call, "to", "%v", err)
	}
	if !outputs.Allowed(call.Facts, path) {
		return "", e.mistake(call, "to", "a step may not write %q; write under %s/ or, after the record step, under {{.intent.dir}}/",
			text.Shorten(80, path), store.Memory)
	}
	if err := outputs.CheckName(path); err != nil {
		return "", e.mistake(call, "to", "a step may not write %q: %v", text.Shorten(80, path), err)
	}
	return path, nil
}
