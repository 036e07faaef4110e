// Package text reads files as people save them, and keeps foreign text inert in what we write.
package text

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/jsonc"
	"golang.org/x/text/encoding"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file into text. A byte order mark picks the encoding and is dropped.
func Decode(data []byte) string {
	decoded, _, _ := transform.Bytes(xunicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	return string(decoded)
}

// Reader is [Decode] for a stream.
func Reader(r io.Reader) io.Reader {
	return transform.NewReader(r, xunicode.BOMOverride(encoding.Nop.NewDecoder()))
}

// LF ends every line with a line feed alone.
func LF(s string) string { return strings.ReplaceAll(s, "\r\n", "\n") }

// ReadJSON decodes JSON that may have a byte order mark, comments and trailing commas.
func ReadJSON(data []byte, into any) error {
	return json.Unmarshal(jsonc.ToJSON([]byte(Decode(data))), into)
}

// JSON encodes a value as a file: indented, with a final newline, and with <, > and & as they are.
func JSON(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}

// OneLine makes each run of white space and control characters one space.
func OneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	}), " ")
}

// Shorten cuts text to at most limit characters, at a word where it can.
func Shorten(limit int, s string) string {
	runes := []rune(s)
	if len(runes) <= limit {
		return s
	}
	cut := string(runes[:max(limit-1, 0)])
	if space := strings.LastIndexByte(cut, ' '); space > len(cut)/2 {
		cut = cut[:space]
	}
	return strings.TrimRight(cut, " ,;:") + "…"
}

// Capital starts a sentence, or makes words of a name such as nothing-to-prove.
func Capital(s string) string {
	if !strings.Contains(s, " ") {
		s = strings.ReplaceAll(s, "-", " ")
	}
	_, size := utf8.DecodeRuneInString(s)
	return strings.ToUpper(s[:size]) + s[size:]
}

// Count gives a number with its noun.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// AppendLines adds lines to a file, in its own encoding and with its own line ends.
func AppendLines(file []byte, lines []string) []byte {
	old, added := Decode(file), strings.Join(lines, "\n")+"\n"
	if old != "" && !strings.HasSuffix(old, "\n") {
		added = "\n" + added
	}
	return slices.Concat(file, Like(file, added))
}

// Like encodes text that is to go into a file as that file is saved.
func Like(file []byte, s string) []byte {
	if strings.Contains(Decode(file), "\r\n") {
		s = strings.ReplaceAll(s, "\n", "\r\n")
	}
	if IsUTF16(file) {
		s, _ = xunicode.UTF16(utf16Marks[string(file[:2])], xunicode.IgnoreBOM).NewEncoder().String(s)
	}
	return []byte(s)
}

var utf16Marks = map[string]xunicode.Endianness{"\xff\xfe": xunicode.LittleEndian, "\xfe\xff": xunicode.BigEndian}

// IsUTF16 says whether a file starts with the byte order mark of UTF-16.
func IsUTF16(file []byte) bool {
	_, marked := utf16Marks[string(file[:min(2, len(file))])]
	return marked
}
