package verbs

import (
	"context"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/conflict"
)

// merge writes files that we share with people. The guest decides what each becomes.
func (e *Env) merge(ctx context.Context, call *engine.Call, config *policy.Merge) (engine.AddFacts, error) {
	pages, err := e.pages(call, config.Page)
	if err != nil {
		return nil, err
	}
	var spared []string
	if config.Spare != nil {
		if spared, err = config.Spare.Paths(call.Facts.Data()); err != nil {
			return nil, e.mistake(call, "spare", "%v", err)
		}
	}
	absent, err := e.absentPages(call, config, pages, spared)
	if err != nil {
		return nil, err
	}
	rendered := len(pages)
	pages = append(pages, absent...)
	if held, err := e.holdsBack(call, pages); held || len(pages) == 0 {
		return nil, err
	}

	request := abi.MergeRequest{Version: abi.Version, Rules: &e.Policy.Merge, Cap: new(e.Policy.Cap(config.Cap))}
	files := make([][]byte, len(pages))
	for i, page := range pages {
		if files[i], err = call.Files.Read(page.path); err != nil {
			return nil, err
		}
		// A page that was swept and not spared was looked for, even in a partial scan.
		request.Pages = append(request.Pages, abi.MergePage{Old: mergeable(files[i]), Fresh: page.text, Partial: i < rendered && len(spared) > 0})
	}
	scanner, err := e.Scanner()
	if err != nil {
		return nil, err
	}
	reply, err := scanner.Merge(ctx, request)
	if err != nil {
		return nil, err
	}

	for i, merged := range reply.Pages {
		path, data := pages[i].path, []byte(merged.Text)
		if line := conflict.Line(merged.Text); line > 0 && merged.Text == request.Pages[i].Old {
			call.Notice("%s:%d: the page was left as it is, since its merge conflict needs your choice; settle what is in your own text, then run `runner map`", path, line)
			continue
		}
		if merged.Text == request.Pages[i].Old {
			if data = files[i]; data == nil || i >= rendered {
				continue
			}
		} else if merged.Text == "" {
			data = nil
		}
		call.Saved(path, stageMerged(call.Files, path, files[i], data, merged))
		if merged.StaleCut > 0 {
			call.Notice("%s: to fit the cap, stale rows or sections were dropped (%d)", path, merged.StaleCut)
		}
		if merged.OverCap {
			call.Notice("%s is over its cap of %d lines and %d bytes with the text that must be kept; shorten that, or raise caps.%s",
				path, request.Cap.Lines, request.Cap.Bytes, config.Cap)
		}
	}
	return nil, nil
}

// mergeable keeps every byte of a file, but turns UTF-16 into the UTF-8 that the merger reads.
func mergeable(file []byte) string {
	if text.IsUTF16(file) {
		return text.Decode(file)
	}
	return string(file)
}

func stageMerged(files *store.Overlay, path string, old, data []byte, merged abi.MergedPage) (saved string) {
	// Tagged text that was only carried over may hold an edit, so it must not go on record as ours.
	if merged.Carried && merged.OldDigest == merged.NewDigest && !files.Untouched(path, merged.OldDigest) {
		files.Write(path, data)
		return ""
	}
	return files.Rewrite(path, store.Revision{Old: old, New: data, OldDigest: merged.OldDigest, NewDigest: merged.NewDigest})
}

// swept lists the pages that the step answers for, whether or not it writes them today.
func (e *Env) swept(call *engine.Call, config *policy.Merge) ([]string, error) {
	if e.Policy.Steps[call.Step.Name].Sweep == "" {
		return nil, nil
	}
	dir, err := config.Sweep.Render(call.Facts.Data())
	if err != nil {
		return nil, e.mistake(call, "sweep", "%v", err)
	}
	dir = strings.TrimSuffix(dir, "/")
	if dir == "" {
		return nil, nil
	}
	// No record is swept: it holds files that no step may touch.
	known := *call.Facts
	known.Intent.Dir = ""
	// A team that moves a built-in step's pages has not said that all of their new folder is the step's.
	if builtin := policy.Builtin().Steps[call.Step.Name]; builtin.Sweep == e.Policy.Steps[call.Step.Name].Sweep && builtin.To != known.Outputs[call.Step.Name] {
		return outputs.Pages(call.Files, &known, call.Step.Name)
	}
	if !outputs.Allowed(&known, dir+"/page.md") {
		return nil, e.mistake(call, "sweep", "a step may not sweep %q; name a folder under %s/", text.Shorten(80, dir), store.Memory)
	}
	return outputs.List(call.Files, &known, dir+"/*.md")
}

// absentPages lists the swept pages that today's scan did not give.
func (e *Env) absentPages(call *engine.Call, config *policy.Merge, rendered []page, spared []string) ([]page, error) {
	paths, err := e.swept(call, config)
	if err != nil {
		return nil, err
	}
	// Where letter case does not tell files apart, a page may be listed under an older spelling.
	present := map[string]bool{}
	for _, page := range rendered {
		present[strings.ToLower(page.path)] = true
	}
	for _, path := range spared {
		present[strings.ToLower(path)] = true
	}
	var absent []page
	for _, path := range paths {
		if !present[strings.ToLower(path)] && !call.Files.Staged(path) {
			absent = append(absent, page{path: path})
		}
	}
	return absent, nil
}
