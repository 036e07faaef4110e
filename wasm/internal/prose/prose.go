// Package prose takes a title or a sentence from a README or another document.
package prose

import (
	"path"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/runner/wasm/internal/walk"
)

const (
	maxSentence = 200
	// leadLines bounds the search: a description further down is about something else.
	leadLines = 120
)

// Readme returns the path of a folder's README, or "".
func Readme(tree *walk.Tree, folder string) string {
	for _, name := range tree.Names(folder) {
		switch strings.ToLower(name) {
		case "readme.md", "readme.markdown", "readme.rst", "readme.rdoc", "readme.adoc", "readme.txt", "readme":
			return path.Join(folder, name)
		}
	}
	return ""
}

// Title returns a document's first heading, or "".
func Title(text string) string {
	lines := lead(text)
	for i, line := range lines {
		if strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "= ") {
			return Sentence(Plain(line[len("# "):]))
		}
		if i > 0 && isRule(line) && strings.TrimSpace(lines[i-1]) != "" && !isRule(lines[i-1]) {
			return Sentence(Plain(lines[i-1]))
		}
	}
	return ""
}

// lead returns the first lines after any front matter.
func lead(text string) []string {
	if rest, ok := strings.CutPrefix(text, "---\n"); ok {
		if _, body, closed := strings.Cut(rest, "\n---\n"); closed {
			text = body
		}
	}
	lines := strings.SplitN(text, "\n", leadLines+1)
	return lines[:min(len(lines), leadLines)]
}

func isRule(line string) bool { return len(line) >= 3 && strings.Trim(line, "=-~*") == "" }

// Plain drops tags, images, emphasis and the targets of links.
func Plain(text string) string {
	text = Unmarked(text)
	var out strings.Builder
	// A closer that is not there is looked for once, not at each opener.
	var absent [utf8.RuneSelf]bool
	find := func(rest string, closer byte) int {
		if absent[closer] {
			return -1
		}
		at := strings.IndexByte(rest, closer)
		absent[closer] = at < 0
		return at
	}
	for i := 0; i < len(text); i++ {
		rest := text[i:]
		switch {
		case rest[0] == '`':
			span := strings.IndexByte(rest[1:], '`') + 2
			out.WriteString(rest[:span])
			i += span - 1
		case rest[0] == '<':
			if strings.HasPrefix(rest, "<br") {
				out.WriteByte(' ')
			}
			i += max(find(rest, '>'), 0)
		case strings.HasPrefix(rest, " [[") && strings.Contains(rest[:min(len(rest), maxSentence)], ")]"): // a footnote
			i += strings.Index(rest, ")]") + 1
		case strings.HasPrefix(rest, "!["):
			i += max(find(rest, ']'), 1) - 1
		case strings.HasPrefix(rest, "]("):
			i += max(find(rest, ')'), 0)
		case strings.HasPrefix(rest, "]["):
			i += strings.IndexByte(rest[1:], ']') + 1
		case rest[0] != '[' && rest[0] != ']' && rest[0] != '*':
			out.WriteByte(rest[0])
		}
	}
	return entities.Replace(out.String())
}

// Unmarked turns the ways in which doc comments link to a name, such as :class:`~a.B` and [`B`], into `B`.
func Unmarked(text string) string {
	parts := strings.Split(strings.ReplaceAll(text, "``", "`"), "`")
	for i := 1; i < len(parts)-1; i += 2 {
		before, name, after := &parts[i-1], &parts[i], &parts[i+1]
		role := (*before)[strings.LastIndexAny(*before, " (")+1:]
		switch {
		case len(role) > 2 && role[0] == ':' && role[len(role)-1] == ':':
			*before = strings.TrimSuffix(*before, role)
			*name, _, _ = strings.Cut(*name, " <")
			if strings.HasPrefix(*name, "~") {
				*name = (*name)[max(strings.LastIndexByte(*name, '.'), 0)+1:]
			}
		case strings.HasSuffix(*before, "[") && strings.HasPrefix(*after, "]") &&
			!strings.HasPrefix(*after, "](") && !strings.HasPrefix(*after, "]["):
			*before, *after = strings.TrimSuffix(*before, "["), (*after)[1:]
		}
	}
	return strings.Join(parts, "`")
}

// entities are the few that READMEs use. The full table would add much to the module.
var entities = strings.NewReplacer("&mdash;", "—", "&ndash;", "–", "&nbsp;", " ", "&middot;", "·", "&amp;", "&")

// Sentence returns the first sentence of a text, on one line and not too long.
func Sentence(text string) string {
	text = strings.Join(strings.Fields(text[:min(len(text), 8*maxSentence)]), " ")
	if at := strings.Index(text, "。"); at >= 0 {
		text = text[:at+len("。")]
	}
	for i := 0; i+2 < len(text); i++ {
		if text[i] != '.' && text[i] != '!' || text[i+1] != ' ' {
			continue
		}
		word := text[strings.LastIndexByte(text[:i], ' ')+1 : i]
		abbreviated := i >= 2 && text[i-2] == '.' || len(word) <= 3 && unicode.IsLower(rune(text[i+2]))
		if !abbreviated {
			text = text[:i+1]
		}
	}
	if len(text) > maxSentence {
		cut := strings.LastIndexByte(text[:maxSentence], ' ')
		if cut < maxSentence/2 {
			cut = maxSentence
		}
		text = text[:cut] + "…"
	}
	return strings.ToValidUTF8(text, "")
}

// List names the first few items in backticks, and counts the rest.
func List(items []string, most int) string {
	var named []string
	for _, item := range items[:min(len(items), most)] {
		named = append(named, "`"+strings.ReplaceAll(item, "`", "'")+"`")
	}
	if len(items) > most {
		named = append(named, Count(len(items)-most, "more", "more"))
	}
	return Join(named)
}

// Some is [List] for items that may not be all, so it does not count the rest.
func Some(items []string, most int) string {
	if len(items) <= most {
		return List(items, most)
	}
	var named []string
	for i := range most {
		named = append(named, List(items[i:i+1], 1))
	}
	return Join(append(named, "others"))
}

// Join words a list: "a, b and c".
func Join(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Count gives a number with its noun.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}
