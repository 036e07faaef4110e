// Package source reads each source file once, and keeps what the analyses need of it.
//
// Summaries travel in a compact form, so that other instances of the module can make them side by
// side, and a host can keep them for the next run.
package source

import (
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/locate"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/probe"
	"example.com/runner/wasm/internal/walk"
)

// File is a source file and what is in it.
type File struct {
	detect.Source
	// Syntax is empty for a language that the lexer does not know.
	Syntax string
	Summary
}

// HoldsTests tells a file that a test runner takes from the support code and fixtures around it. It needs the file's index.
func (f *File) HoldsTests(tables *abi.Detect) bool {
	name, rules := path.Base(f.Path), lang.Of(f.Syntax)
	named := glob.Any(tables.Languages[f.Language].Tests, name) && name != rules.TestSupport
	switch rules.TestFiles {
	case language.ByName:
		return named || f.Test && !f.Sample && (f.Index.HasTests || f.Outline.Main > 0 || f.Syntax == "" && strings.Contains(strings.ToLower(name), "test"))
	case language.ByNameAndContent:
		return named && f.Index.HasTests
	}
	return f.Index.HasTests && (named || !f.Sample)
}

// Summary depends on a file's name and text, and on what is looked for, alone.
type Summary struct {
	// Unread is set for a file that is too large or cannot be opened.
	Unread  bool
	Lines   int
	Outline outline.File
	Hits    []probe.Hit
	Index   locate.Index
}

// UnreadLanguages counts the chosen files of each language that the lexer does not know, in the order of the files.
func UnreadLanguages(files []File, chosen func(*File) bool) []abi.Language {
	var unread []abi.Language
	for i := range files {
		if file := &files[i]; file.Syntax == "" && chosen(file) {
			at := slices.IndexFunc(unread, func(language abi.Language) bool { return language.Name == file.Language })
			if at < 0 {
				at, unread = len(unread), append(unread, abi.Language{Name: file.Language})
			}
			unread[at].Files++
		}
	}
	return unread
}

// Wanted says what to look for.
type Wanted struct {
	// ImportsOnly lets the rest of a file go unread, where its language has all imports at the top.
	ImportsOnly bool
	Conventions *abi.ConventionRules
	Landmines   *abi.LandmineRules
	// Signs are the map's own.
	Signs []abi.Sign
	// Marks, if set, asks for each file's index. With nothing else wanted, an outline is whole only on request.
	Marks *locate.Marks
}

func (w *Wanted) probes() bool { return w.Conventions != nil || w.Landmines != nil }

// Workers are further instances of the module, which a host may offer.
type Workers interface {
	// Count is how many there are.
	Count() int
	// Do gives each one job, and returns what [Summarize] makes of it.
	Do(jobs []string) ([]Part, error)
}

// A Part is what [Summarize] writes, in pieces that end where an entry does, so that a large one need not be copied.
type Part []string

// fewestShared is the number of files from which workers and a cache are worth their cost.
const fewestShared = 200

// Read summarises the project's sources, in their order. workers may be nil.
func Read(tree *walk.Tree, project *detect.Result, tables *abi.Detect, wanted Wanted, workers Workers) ([]File, error) {
	files, shares := make([]File, len(project.Sources)), make([][]*File, 1)
	if workers != nil && len(files) >= fewestShared {
		shares = make([][]*File, workers.Count())
	}
	for i, found := range project.Sources {
		files[i] = File{Source: found, Syntax: tables.Languages[found.Language].Syntax}
		// By name, so that a file stays with the worker whose cache has it.
		share := &shares[hash(found.Path)>>32%uint64(len(shares))]
		*share = append(*share, &files[i])
	}

	var parts []Part
	if workers == nil || len(files) < fewestShared {
		var part strings.Builder
		if err := newSummarizer(tree, wanted).all(&part, shares[0], ""); err != nil {
			return nil, err
		}
		parts = []Part{{part.String()}}
	} else {
		header, err := json.Marshal(jobHeader{tree.Limits(), wanted})
		if err != nil {
			return nil, err
		}
		jobs := make([]string, len(shares))
		for i, share := range shares {
			c := new(coder)
			c.job(new(string(header)), &share)
			jobs[i] = string(c.out)
		}
		if parts, err = workers.Do(jobs); err != nil {
			return nil, err
		}
	}
	for i, share := range shares {
		c, pieces := &coder{in: parts[i][0], reading: true}, parts[i][1:]
		c.keys(new(keys))
		for _, file := range share {
			if c.in == "" && len(pieces) > 0 {
				c.in, pieces = pieces[0], pieces[1:]
			}
			var e entry
			if c.entry(&e); e.path != file.Path {
				return nil, errors.New("a worker's reply does not fit its job")
			}
			if file.Unread = e.refusal != ""; file.Unread {
				tree.Skip(file.Path, e.refusal)
				continue
			}
			(&coder{in: e.shape, reading: true}).shape(&file.Summary)
			if wanted.Marks == nil || wanted.probes() {
				file.Outline.Whole()
			}
			if wanted.probes() {
				(&coder{in: e.hits, reading: true}).hits(&file.Hits)
			}
			if wanted.Marks != nil {
				(&coder{in: e.index, reading: true}).index(&file.Index)
			}
		}
	}
	return files, nil
}
