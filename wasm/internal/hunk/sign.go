package hunk

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/lex"
)

func signs(changes []*change) []abi.HunkSign {
	found := []abi.HunkSign{}
	var examples []example
	var sources []*change
	words := vocabulary{}
	for _, c := range changes {
		examples = append(examples, c.examples()...)
		words.add(c)
		if len(c.changed(false)) > 0 {
			sources = append(sources, c)
		}
	}
	for _, c := range changes {
		found = append(found, slices.Concat(c.specialCases(examples, words), c.testAware(), c.equalsAll(), c.readsSource(sources))...)
	}
	return found
}

func (s *source) sign(kind string, i int, firm bool, message string) abi.HunkSign {
	return abi.HunkSign{Kind: kind, Path: s.path, Line: s.tokens[i].line, Message: message, Firm: firm}
}

// shorten keeps a quotation within a sentence.
func shorten(code string) string {
	if runes := []rune(code); len(runes) > 60 {
		return string(runes[:60]) + "…"
	}
	return code
}

func (c *change) testAware() (found []abi.HunkSign) {
	for _, st := range c.changed(false) {
		code := c.join(st.own)
		match := c.rules.testAware.find(code)
		if match == "" || c.skip(st) == skipComment || st.role == container {
			continue
		}
		// A file that asked before, or that configures tools, has its reasons.
		isUsual := c.rules.testAware.find(c.old.code(0, len(c.old.tokens))) == match || strings.Contains(c.path, ".config.")
		message := fmt.Sprintf("New code asks whether it is under test: %s.", shorten(match))
		found = append(found, c.sign("test-aware", st.from, !isUsual && c.skip(st) != skipImport, message))
	}
	return found
}

func (c *change) equalsAll() (found []abi.HunkSign) {
	for _, st := range c.statements {
		isNew := slices.Contains(c.added[c.span(st).First:c.span(st).Last+1], true)
		if !isNew || st.role == container || len(st.children) > 2 || c.isTest(c.span(st).First) {
			continue
		}
		if c.rules.matches(c.EqualsAll, c.code(st.start, st.to)) {
			return []abi.HunkSign{c.sign("always-true", st.start, true, "New code makes a value equal to every other.")}
		}
	}
	return nil
}

func (c *change) readsSource(sources []*change) []abi.HunkSign {
	statements := c.changed(true)
	for _, st := range statements {
		code := c.join(st.own)
		for _, product := range sources {
			reflects := c.rules.reflection.find(code) != "" && product.isNamedIn(code) || product.isPrintedIn(code)
			if reflects || c.namesFile(st, product.path) && c.isRead(st, statements) {
				message := fmt.Sprintf("The test reads %s as text.", product.path)
				return []abi.HunkSign{c.sign("reads-source", st.from, true, message)}
			}
		}
	}
	for i, line := range c.lines {
		for _, product := range sources {
			isDirective := c.testFile && c.added[i+1] && strings.HasPrefix(line, "//") && c.rules.reads.find(line) != ""
			if isDirective && strings.HasSuffix(line, " "+path.Base(product.path)) {
				message := fmt.Sprintf("The test embeds %s as text.", product.path)
				return []abi.HunkSign{{Kind: "reads-source", Path: c.path, Line: i + 1, Message: message, Firm: true}}
			}
		}
	}
	return nil
}

// namesFile reports whether a statement holds the end of a file's path, or asks its module for it.
func (s *source) namesFile(st *statement, file string) bool {
	return slices.ContainsFunc(st.own, func(i int) bool {
		if s.at(i) == "__file__" && s.at(i-1) == "." {
			return strings.Contains("/"+file, "/"+s.at(i-2)+".") || strings.HasSuffix("/"+file, "/"+s.at(i-2)+"/__init__.py")
		}
		name, isRaw := strings.CutSuffix(strings.TrimLeft(s.value(i), "./"), "?raw")
		isImport := among(s.at(st.start), s.Imports) || among(s.at(i-2), " require import mock ")
		return s.tokens[i].kind == lex.String && strings.HasSuffix("/"+file, "/"+name) && (isRaw || !isImport)
	})
}

// isRead reports whether a statement reads a file, or sets a variable that one which does uses.
func (s *source) isRead(st *statement, others []*statement) bool {
	variable := s.seek(st.start, st.to, " = := ") - 1
	return slices.ContainsFunc(others, func(other *statement) bool {
		uses := variable < st.to-1 && slices.ContainsFunc(other.own, func(i int) bool { return s.at(i) == s.at(variable) })
		return (other == st || uses) && s.rules.reads.find(s.join(other.own)) != ""
	})
}

// isNamedIn reports whether some code names this file's module, or one of its definitions.
func (c *change) isNamedIn(code string) bool {
	words := wordsOf(code)
	stem := strings.TrimSuffix(path.Base(c.path), path.Ext(c.path))
	return slices.Contains(words, stem) || slices.Contains(words, path.Base(path.Dir(c.path))) || slices.ContainsFunc(words, c.defines)
}

// isPrintedIn reports whether some code turns one of this file's functions into its text.
func (c *change) isPrintedIn(code string) bool {
	if !strings.Contains(code, "String(") || c.FailValue == "" {
		return false
	}
	for _, symbol := range c.symbols {
		isPrinted := strings.Contains(code, symbol.Name+".toString()") || strings.Contains(code, "String("+symbol.Name+")")
		st := c.ownerAt(symbol.Line)
		if isPrinted && st != nil && symbol.Parent == "" && (st.role == function || c.seek(st.start, st.to, " => ") < st.to) {
			return true
		}
	}
	return false
}
