package proposal

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/lazy"
	"example.com/runner/runtime/internal/base/text"
)

// Edit returns the instruction file with the proposal's lines added, and the diff. With nothing to
// add, both are empty. It only ever inserts.
func Edit(fsys afero.Fs, p Proposal) (data []byte, diff string, err error) {
	if len(p.Sections) == 0 {
		return nil, "", nil
	}
	if p.Refusal != "" {
		return nil, "", errors.New(p.Refusal)
	}
	old, err := read(fsys, p.File)
	if err != nil {
		return nil, "", err
	}
	var bullets []string
	for _, section := range p.Sections {
		for _, line := range section.Lines {
			bullets = append(bullets, "- "+line)
		}
	}
	data = insert(old, p.Heading, bullets)
	from := "a/" + p.File
	if old == nil {
		from = "/dev/null"
	}
	return data, udiff.Unified(from, "b/"+p.File, text.Decode(old), text.Decode(data)), nil
}

// insert adds bullets after the last line under the heading, or with the heading at the end.
func insert(file []byte, heading string, bullets []string) []byte {
	content := text.Decode(file)
	lines, openFence := parse(content)
	at := slices.IndexFunc(lines, func(l line) bool { return l.heading != "" && strings.EqualFold(l.heading, heading) })
	if at < 0 {
		var lead []string
		if openFence != "" {
			lead = []string{openFence, ""}
		} else if len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1].text) != "" {
			lead = []string{""}
		}
		return text.AppendLines(file, slices.Concat(lead, []string{"## " + heading, ""}, bullets))
	}

	last := at
	for i := at + 1; i < len(lines) && lines[i].heading == ""; i++ {
		if strings.TrimSpace(lines[i].text) != "" {
			last = i
		}
	}
	if !listEntry.MatchString(lines[last].text) {
		bullets = append([]string{""}, bullets...)
	}
	rest := content[lines[last].end:]
	if openFence != "" && strings.TrimSpace(rest) == "" {
		bullets = append([]string{openFence}, bullets...)
	}
	if rest == "" {
		return text.AppendLines(file, bullets)
	}
	cut := len(file) - len(rest)
	if wide := len(text.Like(file, " ")) == 2; wide {
		cut = len(file) - 2*len(utf16.Encode([]rune(rest)))
	}
	return slices.Concat(file[:cut], text.Like(file, strings.Join(bullets, "\n")+"\n"), file[cut:])
}

// line is a line of Markdown without its line end. The next one starts at the offset end.
type line struct {
	text    string
	end     int
	fenced  bool
	heading string
}

var (
	fenceMark = lazy.MustCompile("^\\s*(?:(```+)[^`]*|(~~~+).*)$")
	hashes    = lazy.MustCompile(`^ {0,3}#{1,6}\s+(.*?)[\s#]*$`)
	underline = lazy.MustCompile(`^(?:===+|---+)\s*$`)
)

// parse splits Markdown into lines, and returns the mark of a fence that is left open.
func parse(content string) (lines []line, fence string) {
	end := 0
	for raw := range strings.Lines(content) {
		end += len(raw)
		l := line{text: strings.TrimRight(raw, "\r\n"), end: end, fenced: fence != ""}
		if trimmed := strings.TrimSpace(l.text); l.fenced {
			if strings.HasPrefix(trimmed, fence) && strings.Trim(trimmed, fence[:1]) == "" {
				fence = ""
			}
		} else if trimmed == "" || !strings.ContainsAny(trimmed[:1], "`~#=-") {
			lines = append(lines, l) // plain text, as most lines are
			continue
		} else if mark := fenceMark.FindStringSubmatch(l.text); mark != nil {
			fence, l.fenced = mark[1]+mark[2], true
		} else if title := hashes.FindStringSubmatch(l.text); title != nil {
			l.heading = title[1]
		} else if n := len(lines) - 1; n >= 0 && underline.MatchString(l.text) &&
			!lines[n].fenced && lines[n].heading == "" && !listEntry.MatchString(lines[n].text) {
			lines[n].heading = strings.TrimSpace(lines[n].text)
		}
		lines = append(lines, l)
	}
	return lines, fence
}
