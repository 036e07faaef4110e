// Package probe counts the policy's patterns in a source file.
package probe

import (
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/lex"
)

// A hit's key is one of these, followed by the pattern.
const (
	Code    = "c:"
	Header  = "h:"
	Comment = "m:"
)

// Set is the compiled patterns. A nil one finds nothing.
type Set struct {
	signs  []abi.Sign
	tables map[string]*table
}

// Hit is plain data: a pattern that occurs in a file.
type Hit struct {
	Key string
	// Name is what NAME stood for, the rest of a comment, or the telling lines of a header.
	Name  string
	Count int
	// Line is where it occurs first.
	Line int
}

// table holds the patterns of one syntax.
type table struct {
	// lengths has, by first byte, a bit for the length of each anchor. It spares most tokens the map.
	lengths           [256]uint32
	anchors           map[string][]*sequence
	headers, comments []string
	headerPairs       []pairs
}

// New compiles the patterns of the rules.
func New(conventions *abi.ConventionRules, landmines *abi.LandmineRules, more []abi.Sign) *Set {
	s := &Set{signs: slices.Clone(more), tables: map[string]*table{}}
	if conventions != nil {
		s.signs = append(s.signs, conventions.Generated...)
		for _, rule := range conventions.Rules {
			if rule.Enabled {
				s.signs = append(s.signs, rule.When...)
			}
		}
	}
	if landmines != nil {
		s.signs = append(s.signs, landmines.Directives...)
		for _, rule := range landmines.Rules {
			if rule.Enabled {
				s.signs = append(append(s.signs, rule.When...), rule.Needs...)
			}
		}
	}
	return s
}

func (s *Set) table(syntax string) *table {
	if known := s.tables[syntax]; known != nil {
		return known
	}
	t := &table{anchors: map[string][]*sequence{}}
	s.tables[syntax] = t
	var code []string
	for i := range s.signs {
		if sign := &s.signs[i]; len(sign.Syntax) == 0 || slices.Contains(sign.Syntax, syntax) {
			code, t.headers, t.comments = append(code, sign.Code...),
				append(t.headers, sign.Header...), append(t.comments, sign.Comment...)
		}
	}
	t.headers, t.comments = distinct(t.headers), distinct(t.comments)
	for _, pattern := range t.headers {
		t.headerPairs = append(t.headerPairs, pairsOf(pattern))
	}
	for _, pattern := range distinct(code) {
		if compiled := compile(pattern); compiled != nil {
			for _, anchor := range compiled.parts[compiled.anchor] {
				t.lengths[anchor[0]] |= 1 << (len(anchor) & 31)
				t.anchors[anchor] = append(t.anchors[anchor], compiled)
			}
		}
	}
	return t
}

func distinct(list []string) []string {
	sort.Strings(list)
	return slices.Compact(list)
}

// Find returns the patterns that occur in a file.
func (s *Set) Find(syntax, text string, tokens []lex.Token) []Hit {
	if s == nil {
		return nil
	}
	t := s.table(syntax)
	found := tally{hits: findHeaders(t.headers, t.headerPairs, text, tokens)}
	for i, token := range tokens {
		word := text[token.Start:token.End]
		switch {
		case token.Kind == lex.Comment:
			for _, prefix := range t.comments {
				if rest, ok := strings.CutPrefix(word, prefix); ok {
					found.add(Comment+prefix, excerpt(rest), token.Line)
				}
			}
		case word != "" && t.lengths[word[0]]&(1<<(len(word)&31)) != 0:
			for _, pattern := range t.anchors[word] {
				if name, ok := pattern.match(text, tokens, i); ok {
					found.add(pattern.key, name, token.Line)
				}
			}
		}
	}
	return found.hits
}

type tally struct {
	hits  []Hit
	index map[string]int
}

func (t *tally) add(key, name string, line int32) {
	id := key
	if name != "" {
		id += "\n" + name
	}
	if at, seen := t.index[id]; seen {
		t.hits[at].Count++
		return
	}
	if t.index == nil {
		t.index = map[string]int{}
	}
	t.index[id] = len(t.hits)
	t.hits = append(t.hits, Hit{Key: key, Name: strings.Clone(name), Count: 1, Line: int(line)})
}
