package report

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"example.com/runner/runtime/internal/base/lazy"
	"example.com/runner/runtime/internal/base/text"
)

var (
	consoleColour = lazy.MustCompile(`\x1b\[[\d;]*[mK]`)
	lineEnds      = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// jsonColour also matches an escaped backslash, so that what follows one is not taken for an escape.
	jsonColour = lazy.MustCompile(`\\(?:(\\)|u001[bB]\[[\d;]*m)`)
	// xmlColour is a colour code whose first character was spelled out.
	xmlColour = lazy.MustCompile(`#x1B\[[\d;]*m`)
	// xmlControls spells out the characters that XML forbids, which runners copy from a test's output all the same.
	xmlControls = func() *strings.Replacer {
		var pairs []string
		for c := range ' ' {
			if c == '\t' || c == '\n' || c == '\r' {
				continue
			}
			for _, form := range []string{"%c", "&#%d;", "&#x%x;", "&#x%X;"} {
				pairs = append(pairs, fmt.Sprintf(form, c), fmt.Sprintf("#x%02X", c))
			}
		}
		return strings.NewReplacer(pairs...)
	}()
)

// plainText returns a report without its byte order mark and colour codes, and with LF line ends.
func plainText(data []byte) []byte {
	return []byte(lineEnds.Replace(consoleColour.ReplaceAllString(text.Decode(data), "")))
}

type reader func(data []byte, in Context) (Report, error)

// fromConsole makes a reader of a function of plain text. One that returns nil for both lists found no report.
func fromConsole(read func(text string, in Context) Report) reader {
	return func(data []byte, in Context) (Report, error) {
		report := read(string(data), in)
		if report.Tests == nil && report.Unloaded == nil {
			return Report{}, ErrNoReport
		}
		return report, nil
	}
}

// fromJSON takes the colour codes out of the strings, where they would hide a trace's frames.
func fromJSON(read reader) reader {
	return func(data []byte, in Context) (Report, error) {
		return read(jsonColour.ReplaceAll(data, []byte("$1$1")), in)
	}
}

// xmlDecoder reads the encoding that the report declares.
func xmlDecoder(data []byte) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(xmlColour.ReplaceAll([]byte(xmlControls.Replace(string(data))), nil)))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		// The declaration was legible, so such a file has been decoded already.
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return input, nil
		}
		encoding, err := htmlindex.Get(label)
		if err != nil {
			return nil, err
		}
		return encoding.NewDecoder().Reader(input), nil
	}
	return decoder
}
