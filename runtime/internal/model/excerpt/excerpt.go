// Package excerpt quotes files for a prompt, within a budget and without secrets.
package excerpt

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/wasm/abi"
)

const (
	// fairBytes is the least of a file that is worth quoting, and leadLines what precedes its line.
	fairBytes    = 2400
	leadLines    = 4
	maxFileBytes = 2 << 20
)

// secretFiles stay out whatever a policy says.
var secretFiles = []string{
	".env*", "*.env", "*.pem", "*.key", "*.p12", "*.pfx", "*.jks", "id_rsa*", "id_ed25519*", ".npmrc", ".netrc", ".pypirc",
}

// secrets are private keys, well-known tokens, passwords in URLs, and values given to a name that says so.
var secrets = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*KEY-----|\z)` +
		`|\b(?:AKIA[0-9A-Z]{16}|gh[pousr]_\w{30,}|sk-[\w-]{20,}|xox[abps]-[\w-]{10,})` +
		`|(://[^\s:/@]+:)[^\s@/]+@` +
		`|((?i:password|passwd|secret|token|api_?key|secret_key)["']?[ \t]*[:=][ \t]*)["'][^"'\s]{8,}["']` +
		`|(\b[A-Z_]*(?:PASSWORD|SECRET|TOKEN|_KEY)[A-Z_]*(?:=|: ))[^\s"']+`)
})

// Quoter quotes the files that the scanner has listed, so none that git ignores.
type Quoter struct {
	Disk afero.Fs
	// Never has more patterns of file names to leave out.
	Never []string
}

// read returns "" for a file that is secret or cannot be read.
func (q Quoter) read(name string) string {
	if paths.Match(slices.Concat(secretFiles, q.Never), strings.ToLower(path.Base(name))) {
		return ""
	}
	file, err := q.Disk.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, maxFileBytes)) // what was read will do
	return strings.ToValidUTF8(text.LF(text.Decode(data)), "")
}

// Digest identifies the files' text, in whatever order they come.
func (q Quoter) Digest(sources []abi.Source) string {
	var sums []string
	for _, source := range sources {
		sum := sha256.Sum256([]byte(source.Path + "\x00" + q.read(source.Path)))
		sums = append(sums, hex.EncodeToString(sum[:]))
	}
	slices.Sort(sums)
	return strings.Join(sums, "")
}

// Quote quotes the first files, and names those that follow, in about as many bytes as the budget.
func (q Quoter) Quote(sources []abi.Source, budget int) (listing, excerpts string) {
	var quoted, listed strings.Builder
	room := budget
	if len(sources)*fairBytes > budget {
		room = budget * 5 / 6
	}
	for i, source := range sources {
		left := room - quoted.Len()
		content := ""
		if left >= fairBytes/4 {
			content = q.read(source.Path)
		}
		switch {
		case content != "":
			quoted.WriteString(quote(source, content, min(left, max(fairBytes, left/(len(sources)-i)))))
		case quoted.Len()+listed.Len() > budget-100:
			fmt.Fprintf(&listed, "- and %d more\n", len(sources)-i)
			return listed.String(), quoted.String()
		case left < fairBytes/4:
			fmt.Fprintf(&listed, "- %s %s\n", text.Code(source.Path), text.OneLine(strings.Join(source.Symbols, ", ")))
		}
	}
	return listed.String(), quoted.String()
}

// quote takes a whole file if it fits, else the lines from just above the one that matters.
func quote(source abi.Source, content string, room int) string {
	const framing = 60
	room -= framing + len(source.Path)
	lines := redacted(content)
	first := 0
	if len(content) > room && source.Line > 0 {
		first = opening(lines, min(source.Line, len(lines))-1)
	}
	return passageOf(source.Path, lines, first, len(lines), room)
}

// redacted returns a file's lines, as many as it had. It takes the whole, so that the middle of a key
// is not taken for code.
func redacted(content string) []string {
	return slices.Collect(strings.Lines(secrets().ReplaceAllStringFunc(content, func(secret string) string {
		return secrets().ReplaceAllString(secret, "$1$2$3[removed]") + strings.Repeat("\n", strings.Count(secret, "\n"))
	})))
}

// passageOf quotes lines[first:end]. If they exceed the room, filler goes first, and then the end.
func passageOf(name string, lines []string, first, end, room int) string {
	skip := make([]bool, len(lines))
	if len(strings.Join(lines[first:end], "")) > room {
		skip = filler(name, lines)
	}
	var shown strings.Builder
	next, abridged := first, ""
	for ; next < end; next++ {
		line := lines[next]
		if skip[next] {
			if next > first && skip[next-1] {
				continue
			}
			line, abridged = "[…]\n", ", abridged"
		}
		if shown.Len()+len(line) > room {
			if next == first {
				shown.WriteString(strings.ToValidUTF8(line[:max(room, 0)], ""))
				next, abridged = next+1, ", abridged"
			}
			break
		}
		shown.WriteString(line)
	}
	part := "whole"
	if first > 0 || next < len(lines) || abridged != "" {
		part = fmt.Sprintf("lines %d to %d of %d%s", first+1, next, len(lines), abridged)
	}
	return fmt.Sprintf("### %s (%s)\n%s\n\n", text.Code(name), part, Fence(shown.String()))
}

// Fence puts text in a code block that nothing in it can close.
func Fence(s string) string {
	fence := "```"
	for strings.Contains(s, fence) {
		fence += fence
	}
	return fence + "\n" + strings.TrimRight(s, "\n") + "\n" + fence
}
