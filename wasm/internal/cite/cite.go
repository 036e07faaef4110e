// Package cite holds a model's claims against the files that they cite.
package cite

import (
	"hash/fnv"
	"path"
	"strconv"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/walk"
)

// Check keeps the notes whose file is in the tree, is unchanged, and has the symbol in it.
func Check(tree *walk.Tree, notes []abi.Note) []abi.Note {
	kept := []abi.Note{}
	for _, note := range notes {
		note.File = path.Clean(note.File)
		text, err := tree.Read(note.File)
		if err != nil {
			continue
		}
		sum := fnv.New64a()
		_, _ = sum.Write([]byte(text)) // a hash takes anything
		digest := strconv.FormatUint(sum.Sum64(), 16)
		if note.Digest != "" && note.Digest != digest {
			continue
		}
		if note.Digest, note.Line = digest, lineOf(text, note.Symbol); note.Line > 0 || note.Symbol == "" {
			kept = append(kept, note)
		}
	}
	return kept
}

// lineOf finds a symbol such as Cart.Total: each of its names must be a whole word of the text.
// The line is that of the last name, looked for first from the name before it on.
func lineOf(text, symbol string) int {
	lines := strings.Split(text, "\n")
	line := 0
	for _, name := range strings.FieldsFunc(symbol, func(r rune) bool { return r < 0x80 && !inWord(byte(r)) }) {
		from := max(line-1, 0)
		if line = wordLine(lines[from:], name); line > 0 {
			line += from
		} else if line = wordLine(lines, name); line == 0 {
			break
		}
	}
	return line
}

// The ways in which a line can hold a word, the weakest first.
const (
	inComment = iota + 1
	inCode
	assigned
	declared
)

// wordLine returns the first of the lines that come nearest to defining the word, or 0.
func wordLine(lines []string, word string) int {
	found, best := 0, 0
	for i, line := range lines {
		if !hasWord(line, word) {
			continue
		}
		if rank := rankOf(strings.TrimSpace(line), word); rank > best {
			found, best = i+1, rank
		}
	}
	return found
}

func rankOf(line, word string) int {
	if strings.IndexByte("/#*", line[0]) >= 0 {
		return inComment
	}
	if method, ok := strings.CutPrefix(line, "func ("); ok {
		_, name, _ := strings.Cut(method, ") ")
		line = "func " + name
	}
	for _, keyword := range [...]string{
		"class", "def", "enum", "fn", "fun", "func", "function", "interface", "struct", "trait", "type",
	} {
		if hasWord(line, keyword+" "+word) {
			return declared
		}
	}
	if strings.HasPrefix(line, word+" =") {
		return assigned
	}
	return inCode
}

func hasWord(line, word string) bool {
	for from := 0; ; {
		at := strings.Index(line[from:], word)
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(word)
		if (start == 0 || !inWord(line[start-1])) && (end == len(line) || !inWord(line[end])) {
			return true
		}
		from = end
	}
}

func inWord(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}
