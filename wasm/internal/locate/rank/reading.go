package rank

import (
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/locate"
	"example.com/runner/wasm/internal/outline"
)

// reading is a file that was opened for a request.
type reading struct {
	text string
	hits []locate.Hit

	// The rest is filled in by [Ranking.parse]. lines and roles count from 1.
	lines   []string
	roles   []role
	symbols []outline.Symbol
	detail  outline.Detail
}

// A role is what a line holds.
type role uint8

const (
	blank role = iota
	comment
	// docstring is a comment that follows what it describes.
	docstring
	// header is a package clause, an import, or anything above them.
	header
	code
)

func (r *Ranking) read(file int) *reading {
	if r.texts[file] == nil {
		var text string
		if file < r.sources && !r.files[file].Unread {
			text, _ = r.tree.Read(r.files[file].Path) // an unreadable file is listed as skipped
		}
		r.texts[file] = &reading{text: text, hits: slices.Clone(r.search.Hits(text))}
	}
	return r.texts[file]
}

// weighReadings opens the files, for what no index holds: words in a row, and words that lie close together.
func (r *Ranking) weighReadings(list []*Candidate, among *corpus, inPairs, inPhrases, inPassage int) {
	terms := r.search.Terms
	counts, holders := make([]map[int32]float64, len(list)), make([]float64, len(terms))
	for i, c := range list {
		counts[i] = map[int32]float64{}
		for _, hit := range r.read(c.file).hits {
			if terms[hit.Term].Kind >= locate.Pair {
				if counts[i][hit.Term]++; counts[i][hit.Term] == 1 {
					holders[hit.Term]++
				}
			}
		}
	}
	opened := corpus{files: float64(max(len(list), OpenedFiles))}
	for term := range terms {
		if t := &terms[term]; t.Kind >= locate.Pair && !t.Indexed {
			among.rarity[term] = opened.idf(holders[term])
			// Two empty words in a row are as empty.
			if t.Kind == locate.Pair && (terms[t.Words[0]].Stop || terms[t.Words[1]].Stop) {
				among.rarity[term] /= 3
			}
		}
	}
	for i, c := range list {
		text := r.read(c.file)
		length := among.length(len(text.text))
		for _, hit := range text.hits {
			if count := counts[i][hit.Term]; count > 0 {
				signal := inPairs
				if terms[hit.Term].Kind == locate.Phrase {
					signal = inPhrases
				}
				c.Evidence[signal] += r.stress(hit.Term) * among.rarity[hit.Term] * bm25(count, length)
				counts[i][hit.Term] = 0
			}
		}
		c.Evidence[inPassage] = r.bestPassage(text.hits, among)
	}
	scale(list, slices.Compact([]int{inPairs, inPhrases, inPassage})...)
}

// bestPassage is the most weight of different words and names within a few lines.
func (r *Ranking) bestPassage(hits []locate.Hit, among *corpus) (best float64) {
	const lines = 20
	counts, sum, from := make([]int32, len(r.search.Terms)), 0.0, 0
	worth := func(term int32) float64 {
		if !r.search.Terms[term].Indexed {
			return 0
		}
		return r.stress(term) * among.rarity[term]
	}
	for _, hit := range hits {
		if counts[hit.Term]++; counts[hit.Term] == 1 {
			sum += worth(hit.Term)
		}
		for ; hits[from].Line <= hit.Line-lines; from++ {
			if counts[hits[from].Term]--; counts[hits[from].Term] == 0 {
				sum -= worth(hits[from].Term)
			}
		}
		best = max(best, sum)
	}
	return best
}

// parse also outlines a file, and tells its code from its comments and imports.
func (r *Ranking) parse(file int) *reading {
	t := r.read(file)
	if t.lines != nil {
		return t
	}
	source := &r.files[file]
	language := lang.Of(source.Syntax)
	t.lines = append([]string{""}, strings.Split(t.text, "\n")...)
	t.roles = make([]role, len(t.lines))
	if language.Grammar == nil {
		for i, line := range t.lines {
			if line = strings.TrimSpace(line); line != "" {
				t.roles[i] = code
			}
			if strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "--") {
				t.roles[i] = comment
			}
		}
		return t
	}
	tokens := lex.Append(nil, language.Syntax, source.Path, t.text)
	var shape outline.File
	shape, t.detail = outline.ReadFull(language.Grammar, source.Path, t.text, tokens, source.Test)
	t.symbols = shape.Symbols
	t.markCode(tokens)
	t.markHeader(&shape)
	return t
}

// markCode takes any line that no token touches, such as a component's markup, for code.
func (t *reading) markCode(tokens []lex.Token) {
	for i, token := range tokens {
		last, does := int(token.Line), code
		if token.Kind == lex.Comment || token.Kind == lex.String {
			last += strings.Count(token.Text(t.text), "\n")
		}
		if token.Kind == lex.Comment {
			does = comment
		} else if token.Kind == lex.String && (i == 0 || tokens[i-1].Line < token.Line) &&
			strings.Contains(first3(token.Text(t.text)), `""`) {
			does = docstring
		}
		for line := int(token.Line); line <= min(last, len(t.roles)-1); line++ {
			t.roles[line] = max(t.roles[line], does)
		}
	}
	for i, line := range t.lines {
		if strings.TrimSpace(line) == "" {
			t.roles[i] = blank
		} else if t.roles[i] == blank {
			t.roles[i] = code
		}
	}
}

func first3(text string) string { return text[:min(len(text), 3)] }

func (t *reading) markHeader(shape *outline.File) {
	body := len(t.lines)
	for _, symbol := range t.symbols {
		// A guard against double inclusion comes before the includes.
		if symbol.Kind != "macro" && symbol.Kind != "module" {
			body = min(body, symbol.First)
		}
	}
	last := 0
	for _, imported := range shape.Imports {
		end := imported.Line
		for open := 0; end < len(t.lines); end++ {
			open += strings.Count(t.lines[end],
				"(") + strings.Count(t.lines[end], "{") - strings.Count(t.lines[end], ")") - strings.Count(t.lines[end], "}")
			if open <= 0 || imported.Weak && imported.Line >= body {
				break
			}
		}
		for line := imported.Line; line <= end && line < len(t.lines); line++ {
			t.roles[line] = header
		}
		if end < body && !imported.Weak {
			last = max(last, end)
		}
	}
	for line := 1; line < min(body, len(t.lines)); line++ {
		text := strings.TrimSpace(t.lines[line])
		if t.roles[line] == code && (line < last && !strings.Contains(text, "=") || text == ")" && line == last+1 || shape.Package != "" && strings.HasPrefix(text, "package ")) {
			t.roles[line] = header
		}
	}
}

// codeAt returns the line of code that a line stands for: itself, or what it describes. It is 0 if there is none.
func (t *reading) codeAt(line int) int {
	if line >= len(t.roles) {
		return 0
	}
	step := 1
	if t.roles[line] == docstring {
		step = -1
	}
	for ; line > 0 && line < len(t.roles) && t.roles[line] != header; line += step {
		if t.roles[line] == code {
			return line
		}
	}
	return 0
}

// isTestCode reports whether a line is compiled for tests alone.
func (t *reading) isTestCode(line int) bool {
	return slices.ContainsFunc(t.detail.TestOnly, func(lines abi.Lines) bool { return lines.First <= line && line <= lines.Last })
}
