package source

import (
	"encoding/json"
	"io"
	"io/fs"
	"math/bits"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/locate"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/probe"
	"example.com/runner/wasm/internal/walk"
)

type jobHeader struct {
	Limits abi.Limits
	Wanted Wanted
}

// keys identify what was looked for, in each piece of an entry.
type keys struct{ shape, hits, index uint64 }

// entry is one file of a part.
type entry struct {
	path string
	// refusal says why the file was not read.
	refusal string
	// content identifies the text, and how the file was to be read.
	content uint64
	// metaHash does the same from the outside, for [Refresh] alone.
	metaHash uint64
	// hits and index are empty until a run wants them.
	shape, hits, index string
}

// Summarize does a worker's job. earlier is what it gave the last time, or "": what still holds of
// that is used again, and is passed on even if this job has no use for it.
func Summarize(part io.Writer, fsys fs.FS, job, earlier string) error {
	var encoded string
	var files []*File
	(&coder{in: job, reading: true}).job(&encoded, &files)
	var header jobHeader
	if err := json.Unmarshal([]byte(encoded), &header); err != nil {
		return err
	}
	s := newSummarizer(walk.Unlisted(fsys, header.Limits), header.Wanted)
	s.keys = header.keys()
	return s.all(part, files, earlier)
}

func (h *jobHeader) keys() keys {
	w := &h.Wanted
	return keys{keyOf(h.Limits, w.ImportsOnly), keyOf(w.Conventions, w.Landmines, w.Signs), keyOf(w.Marks)}
}

func keyOf(values ...any) uint64 {
	encoded, _ := json.Marshal(values) // they came from JSON
	return hash(string(encoded))
}

type summarizer struct {
	tree        *walk.Tree
	importsOnly bool
	probes      *probe.Set
	indexer     *locate.Indexer
	keys        keys

	tokens []lex.Token
	piece  coder
}

func newSummarizer(tree *walk.Tree, wanted Wanted) *summarizer {
	s := &summarizer{tree: tree, importsOnly: wanted.ImportsOnly}
	if wanted.probes() {
		s.probes = probe.New(wanted.Conventions, wanted.Landmines, wanted.Signs)
	}
	if wanted.Marks != nil {
		s.indexer = &locate.Indexer{Marks: *wanted.Marks}
	}
	return s
}

// all writes a part, piece by piece. The files, like the earlier part's, are sorted.
func (s *summarizer) all(part io.Writer, files []*File, earlier string) error {
	const pieceBytes = 64 << 10
	var was keys
	var old entry
	in, out := &coder{in: earlier, reading: true}, new(coder)
	if in.keys(&was); was.shape != s.keys.shape {
		in.in = ""
	}
	if s.probes == nil {
		s.keys.hits = was.hits
	}
	if s.indexer == nil {
		s.keys.index = was.index
	}
	out.keys(&s.keys)
	for _, file := range files {
		for old.path < file.Path && in.in != "" {
			in.entry(&old)
		}
		e := entry{path: file.Path}
		if old.path == file.Path {
			e = old
		}
		if was.hits != s.keys.hits {
			e.hits = ""
		}
		if was.index != s.keys.index {
			e.index = ""
		}
		s.update(file, &e)
		if out.entry(&e); len(out.out) >= pieceBytes {
			if _, err := part.Write(out.out); err != nil {
				return err
			}
			out.out = out.out[:0]
		}
	}
	_, err := part.Write(out.out)
	return err
}

// update makes those pieces of an entry that are wanted, and missing or out of date.
func (s *summarizer) update(file *File, e *entry) {
	text, refusal := s.read(file)
	if content := s.identify(file, text); refusal != "" || content != e.content {
		*e = entry{path: file.Path, refusal: refusal, content: content}
	}
	needsHits, needsIndex := s.probes != nil && e.hits == "", s.indexer != nil && e.index == ""
	if e.refusal != "" || e.shape != "" && !needsHits && !needsIndex {
		return
	}
	language := lang.Of(file.Syntax)
	s.tokens = lex.Append(s.tokens[:0], language.Syntax, file.Path, text)
	summary := Summary{Outline: outline.Read(language.Grammar, file.Path, text, s.tokens), Lines: countLines(text, s.tokens)}
	s.piece.shape(&summary)
	e.shape = s.piece.take()
	if needsHits {
		s.piece.hits(new(s.probes.Find(file.Syntax, text, s.tokens)))
		e.hits = s.piece.take()
	}
	if needsIndex {
		s.piece.index(new(s.indexer.Index(text, &summary.Outline, file.Test || language.InlineTests)))
		e.index = s.piece.take()
	}
}

func countLines(text string, tokens []lex.Token) int {
	if last := len(tokens) - 1; last >= 0 {
		return int(tokens[last].Line) - 1 + strings.Count(text[tokens[last].Start:], "\n")
	}
	return strings.Count(text, "\n")
}

func (s *summarizer) identify(file *File, text string) uint64 {
	if s.keys == (keys{}) {
		return 1 // nothing is kept
	}
	return hash(text) ^ file.kind()
}

// kind identifies how a file is to be read.
func (f *File) kind() uint64 {
	if f.Test {
		return hash(f.Syntax) + 1
	}
	return hash(f.Syntax)
}

// read lends the text that is needed of a file, until the next call.
func (s *summarizer) read(file *File) (text, refusal string) {
	const headBytes = 4 << 10
	language := lang.Of(file.Syntax)
	if !s.importsOnly || language.ImportsEnd == nil {
		return s.tree.Borrow(file.Path, 0)
	}
	for _, most := range []int{headBytes, 0} {
		if text, refusal = s.tree.Borrow(file.Path, most); refusal != "" {
			break
		}
		// The keyword may stand in a comment, which only the lexer can tell.
		if head := text[:language.ImportsEnd(text)]; head != "" {
			s.tokens = lex.Append(s.tokens[:0], language.Syntax, file.Path, head)
			if last := len(s.tokens) - 1; last >= 0 && s.tokens[last].Kind == lex.Word {
				return head, ""
			}
		}
	}
	return text, refusal
}

// hash takes eight bytes a step, since every file passes through it on every run.
func hash(text string) uint64 {
	const prime = 0x9e3779b97f4a7c15
	sum := uint64(len(text)) + prime
	for ; len(text) >= 8; text = text[8:] {
		word := uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
			uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
		sum = bits.RotateLeft64((sum^word)*prime, 29) * prime
	}
	for i := range len(text) {
		sum = bits.RotateLeft64((sum^uint64(text[i]))*prime, 29) * prime
	}
	return sum
}
