package outline

import (
	"strings"
	"unicode/utf8"

	"example.com/runner/wasm/internal/lex"
)

const longestDoc = 240

// DocBefore returns the first sentence of the comment that touches the token from above.
func (r *Reader) DocBefore(i int) string {
	last := int(r.Code[i].source) - 1
	first, line := last+1, r.Code[i].Line
	for first > 0 && r.Tokens[first-1].Kind == lex.Comment {
		comment := r.Tokens[first-1]
		text := comment.Text(r.Text)
		trails := first > 1 && r.Tokens[first-2].Line == comment.Line
		if trails || comment.Line+int32(strings.Count(text, "\n")) < line-1 ||
			strings.HasPrefix(text, "//!") || strings.HasPrefix(text, "/*!") {
			break
		}
		if first, line = first-1, comment.Line; strings.HasPrefix(text, "/*") {
			last = first
			break
		}
	}
	if first > last {
		return ""
	}
	text := r.Text[r.Tokens[first].Start:r.Tokens[last].End]
	if !r.grammar.PlainDocs && !strings.HasPrefix(text, "/**") && !strings.HasPrefix(text, "///") {
		return ""
	}
	return Sentence(text)
}

// HeaderDoc takes the file's doc from a leading comment that says that it is one.
func (r *Reader) HeaderDoc() {
	for _, t := range r.Tokens {
		if t.Kind != lex.Comment || r.TaggedDoc(t.Text(r.Text)) {
			return
		}
	}
}

// TaggedDoc takes the file's doc from a comment with a tag such as @file, and reports whether it has one.
func (r *Reader) TaggedDoc(text string) bool {
	for _, tag := range []string{"@fileoverview", "@overview", "@packageDocumentation", "@module", "@file", `\file`} {
		before, after, found := strings.Cut(text, tag)
		if !found || after != "" && after[0] > ' ' {
			continue
		}
		rest, below, _ := strings.Cut(after, "\n")
		if !strings.HasSuffix(tag, "overview") && len(strings.Fields(strings.TrimSuffix(rest, "*/"))) < 2 {
			after = below // the tag names the module or the file
		}
		if r.Doc = Sentence(after); r.Doc == "" {
			r.Doc = Sentence(before)
		}
		return true
	}
	return false
}

var markup = strings.NewReplacer("<summary>", "", "</summary>", "", "<p>", "", "<c>", "", "</c>", "", "<code>", "", "</code>", "",
	`<see cref="`, "", `<see langword="`, "", `<paramref name="`, "", `<typeparamref name="`, "", `"/>`, "", `" />`, "",
	"@brief ", "", `\brief `, "", "@description ", "")

// Sentence returns the first sentence of a comment or docstring, or "" for a licence.
func Sentence(comment string) string {
	text := firstParagraph(comment)
	if isLicence(text) {
		return ""
	}
	// Each tag costs a copy of the text, so a very long line is cut first.
	text = withoutInlineTags(text[:min(sentenceEnd(text), 16*longestDoc)])
	if len(text) > longestDoc {
		end := longestDoc
		for end > 0 && !utf8.RuneStart(text[end]) {
			end--
		}
		return text[:end] + "…"
	}
	return text
}

// firstParagraph joins a comment's first lines of prose, up to the one that ends a sentence.
func firstParagraph(comment string) string {
	text := ""
	for line := range strings.Lines(comment) {
		line, heading, ends := docLine(line)
		if strings.HasPrefix(line, "@") || strings.HasPrefix(line, "```") {
			break
		}
		if underline := line != "" && strings.Trim(line, "=-~^*") == ""; underline && !strings.Contains(text, " ") {
			text = "" // a title that only names the module
			continue
		} else if heading || underline || isDirective(line) {
			line = ""
		}
		if line == "" && text != "" {
			break
		}
		if text != "" {
			text += " "
		}
		if text += line; ends || len(text) > longestDoc || sentenceEnd(text) < len(text) {
			break
		}
	}
	return text
}

// docLine strips a line of comment marks and markup. ends is set if it closes a summary.
func docLine(line string) (text string, heading, ends bool) {
	line = strings.TrimSpace(line)
	heading = strings.HasPrefix(strings.TrimLeft(line, "/! "), "# ") && line[0] == '/'
	line = strings.TrimSpace(strings.TrimLeft(strings.TrimSuffix(line, "*/"), "/*!#"))
	ends = strings.Contains(line, "</summary>")
	if strings.ContainsAny(line, `<@\`) {
		line = strings.TrimSpace(markup.Replace(line))
	}
	return line, heading, ends
}

func isLicence(text string) bool {
	for _, phrase := range []string{
		"Copyright ", "copyright:", "COPYRIGHT", "SPDX-", "Licensed ",
		"rights reserved", "This file is part of", "(c) ", "©", "DO NOT EDIT",
	} {
		if strings.Contains(text, phrase) {
			return true
		}
	}
	return false
}

func isDirective(line string) bool {
	head, _, found := strings.Cut(line, ":")
	return found && Among(head, " go nolint rubocop frozen_string_literal typed encoding ") || line == ":nodoc:" ||
		strings.HasPrefix(line, "+build") || strings.HasPrefix(line, "<inheritdoc") || strings.HasPrefix(line, "[![")
}

func sentenceEnd(text string) int {
	for at := 0; ; at += 2 {
		found := strings.Index(text[at:], ". ")
		if found < 0 {
			return len(text)
		}
		at += found
		if word := text[strings.LastIndexAny(text[:at], " (")+1 : at]; !Among(word, " e.g i.e vs etc cf ") {
			return at + 1
		}
	}
}

// withoutInlineTags turns "{@link Name}" into "Name".
func withoutInlineTags(text string) string {
	for {
		before, rest, _ := strings.Cut(text, "{@")
		tag, after, closed := strings.Cut(rest, "}")
		if !closed {
			return text
		}
		_, shown, _ := strings.Cut(tag, " ")
		text = before + shown + after
	}
}
