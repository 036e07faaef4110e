package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// paragraph is the first sentence of a run of prose.
type paragraph struct {
	sentence string
	// opening is set under the title, or under a heading such as "About".
	opening bool
}

// Summary returns the sentence in which a document says what its subject is, or "".
func Summary(text string) string {
	if defined := Definition(text, ""); defined != "" {
		return defined
	}
	for _, p := range paragraphs(text) {
		if p.opening {
			return p.sentence
		}
	}
	return ""
}

// Definition returns the first sentence of the form "NAME is a …", or "". The name is the one given, or the document's title.
func Definition(text, name string) string {
	names := Letters(name) + " " + Letters(Title(text))
	for _, p := range paragraphs(text) {
		if rest, found := strings.CutPrefix(p.sentence, "This is "); found && p.opening && namesFirst(rest, names) {
			return p.sentence
		}
		subject := subjectOf(p.sentence)
		// Outside the opening, "X is a" may be said of anything that the project uses.
		if subject != "" && (strings.Contains(names, Letters(subject)) || p.opening && names == " ") {
			return p.sentence
		}
	}
	return ""
}

// namesFirst reports whether the text starts with one of the names and a comma, as in "Shop, the store that …".
func namesFirst(text, names string) bool {
	name, _, found := strings.Cut(text, ", ")
	return found && Letters(name) != "" && strings.Contains(names, Letters(name))
}

// subjectOf returns the few words before "is a", or "".
func subjectOf(sentence string) string {
	const mostWords = 3
	for _, verb := range []string{" is a ", " is an ", " is the "} {
		subject, rest, found := strings.Cut(sentence, verb)
		subject, _, _ = strings.Cut(subject, " (")
		aboutItsMakers := containsAny(rest, "trademark", "volunteer", "work in progress", "member of", "part of", "fork of")
		if found && len(strings.Fields(subject)) <= mostWords && Letters(subject) != "" && !aboutItsMakers {
			return subject
		}
	}
	return ""
}

// Letters keeps only letters and digits, in lower case, so that names compare across styles such as snake_case and PascalCase.
func Letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// paragraphs returns the document's first paragraphs that describe something.
func paragraphs(text string) []paragraph {
	var found []paragraph
	var lines []string
	fenced, headings, opening, advertising := false, 0, true, false
	for _, line := range append(lead(text), "") {
		line = strings.TrimSpace(line)
		heading := ""
		switch {
		case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
			fenced = !fenced
		case fenced:
		case isRule(line):
			heading, lines, advertising = strings.Join(lines, " "), nil, false
		case isHeading(line):
			heading = line
		case line != "":
			lines = append(lines, strings.TrimPrefix(line, "> "))
			continue
		}
		raw := strings.Join(lines, " ")
		sentence := Sentence(Plain(raw))
		if clause := strings.LastIndex(sentence, ", "); strings.HasSuffix(sentence, "…") && clause > maxSentence/3 {
			sentence = sentence[:clause] + "."
		}
		if isAdvert(sentence) {
			// A label such as "Sponsored by:" stands over its advert.
			advertising = advertising || len(strings.Fields(sentence)) <= 4
		} else if !advertising && isDescription(sentence) && !isLink(raw) {
			found = append(found, paragraph{sentence, opening})
		}
		lines = nil
		if heading == "" {
			continue
		}
		advertising = isAdvert(Plain(heading)) || advertising && strings.HasPrefix(heading, "###")
		if !advertising {
			headings++
			opening = headings == 1 && !isTask(heading) || containsAny(heading, "about", "overview", "introduction", "what is", "description")
		}
	}
	return found
}

// isHeading knows the headings of Markdown, HTML, RDoc and AsciiDoc.
func isHeading(line string) bool {
	isTag := strings.HasPrefix(line, "<h1") && strings.Contains(line, "</h1>")
	// A lesser tag holds a title if it is short, and otherwise a tagline.
	isLesser := (strings.HasPrefix(line, "<h2") || strings.HasPrefix(line, "<h3")) && len(strings.Fields(Plain(line))) == 1
	return isTag || isLesser || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "= ") || strings.HasPrefix(line, "== ")
}

func containsAny(text string, phrases ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// isTask tells a first heading that is no title.
func isTask(heading string) bool {
	return containsAny(heading, "# install", "# getting started", "# quick", "# usage", "# setup", "# requirements", "# contribut", "# licen")
}

// isAdvert knows sponsors' lines, appeals and announcements.
func isAdvert(sentence string) bool {
	return containsAny(sentence,
		"sponsor", "special thanks", "supported by", "backed by", "brought to you", "donate", "donation", "we're hiring", "we are hiring",
		"sign up", "free trial", "% off", "join our", "join us", "follow us", "star us", "a star", "stand with", "is now available",
		"is here!", "is out!", "announcing", "excited to", "learn more", "click here", "read this in", "this readme",
	)
}

// isLink reports whether a paragraph is one link and nothing else.
func isLink(raw string) bool {
	raw = strings.Trim(raw, "*_ ")
	return strings.HasPrefix(raw, "[") && strings.HasSuffix(raw, ")") && strings.Count(raw, "](") == 1
}

// isDescription tells prose from navigation, notices, lists and the lead-in to an example.
func isDescription(sentence string) bool {
	first, _ := utf8.DecodeRuneInString(sentence)
	words := len(strings.Fields(sentence)) >= 4 || (first > unicode.MaxLatin1 || strings.HasSuffix(sentence, "。")) && len(sentence) >= 24
	lower := strings.ToLower(sentence)
	pointers := []string{
		"see ", "note", "warning", "important", "for ", "please ", "check out ", "try ", "visit ", "want ", "looking for", "we ", "thank",
		"if ", "to ", "you ", "this document", "this guide", "this makes", "it ", "it's ", "they ", "also", "make sure", "first,", "before ",
	}
	if slices.ContainsFunc(pointers, func(pointer string) bool { return strings.HasPrefix(lower, pointer) }) {
		return false
	}
	return words && (unicode.IsLetter(first) || first == '`') && !strings.HasSuffix(sentence, ":") &&
		!strings.Contains(sentence, " | ") && strings.Count(sentence, " - ") < 3 &&
		!strings.ContainsAny(sentence, "•·") && !strings.Contains(sentence, "://")
}
