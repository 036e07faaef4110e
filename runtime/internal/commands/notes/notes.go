// Package notes keeps what people learn in the map, for later briefs.
package notes

import (
	"context"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/runtime/internal/proof/secret"
	"example.com/runner/runtime/internal/workspace"
)

// maxLength is the most characters in a note, which a brief is to quote whole.
const maxLength = 500

// Options configure [Add].
type Options struct {
	Text string
	// Files are the files and folders that the note is about, from the workspace's root.
	Files []string
}

// Added is a note that is in the map.
type Added struct {
	Path  string   `json:"path"`
	Text  string   `json:"text"`
	Files []string `json:"files"`
	// Created is false if the map had the note already.
	Created bool `json:"created"`
	// Shared is false if git ignores the map, so that the note stays in this checkout.
	Shared bool `json:"shared"`
}

// Add writes a note to a file of its own, so that no scan rewrites it and no two branches conflict over it.
func Add(ctx context.Context, w *workspace.Workspace, opts Options) (*Added, error) {
	lesson := text.OneLine(strings.ToValidUTF8(text.Decode([]byte(opts.Text)), " "))
	switch length := utf8.RuneCountInString(lesson); {
	case !strings.ContainsFunc(lesson, unicode.IsLetter):
		return nil, fault.Usage(`a note needs words: runner note "what you learned" files=PATH`)
	case length > maxLength:
		return nil, fault.Usage("the note has %d characters, and a brief quotes at most %d; shorten or split it", length, maxLength)
	}
	subjects, err := existing(w, opts.Files)
	if err != nil {
		return nil, err
	}
	p, err := w.LoadPolicy(w.Options.Team)
	if err != nil {
		return nil, err
	}
	added := &Added{Text: secret.New(os.Environ(), nil, &p.Secrets).Text(lesson), Files: subjects}
	page := pageOf(added)
	added.Path = outputs.NotesFolder + "/" + slugOf(added.Text) + store.Digest(page)[:8] + ".md"
	err = job.Write(ctx, w, p, func(files *store.Overlay) error {
		old, err := files.Read(added.Path)
		added.Created, added.Shared = old == nil, job.SharesMap(w, p, files)
		if added.Created {
			files.Write(added.Path, page)
		}
		return err
	})
	return added, err
}

func existing(w *workspace.Workspace, given []string) ([]string, error) {
	names := []string{}
	for _, entry := range given {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		name, err := w.ExistingPath(entry)
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// pageOf puts the files last, so that a long list of them never pushes the lesson out of a brief.
func pageOf(note *Added) []byte {
	page := text.Markdown(note.Text)
	var spans []string
	for _, file := range note.Files {
		if file == "." {
			file = "./"
		}
		spans = append(spans, text.Code(file))
	}
	if len(spans) > 0 {
		page += " (about " + strings.Join(spans, ", ") + ")"
	}
	return []byte(page + "\n")
}

// slugOf starts a file's name with the note's first words, each followed by a hyphen.
func slugOf(lesson string) string {
	const maxBytes = 32
	isGap := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	slug := ""
	for _, word := range strings.FieldsFunc(strings.ToLower(lesson), isGap) {
		if len(slug)+len(word) > maxBytes {
			break
		}
		slug += word + "-"
	}
	return slug
}
