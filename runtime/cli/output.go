package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"
)

// inert keeps text from a repository or a model from steering the terminal, or the harness that reads it.
type inert struct{ to io.Writer }

// signalTag finds the tags that a harness takes for a signal, and not a type such as Array<Promise>.
var signalTag = regexp.MustCompile(`<(/?(?:promise|PROMISE|(?i:system-reminder))>)`)

func (w inert) Write(p []byte) (int, error) {
	var safe bytes.Buffer
	// Inside a JSON string, each escape is still the same text.
	for _, r := range signalTag.ReplaceAllString(strings.ReplaceAll(string(p), "\r\n", "\n"), `\u003c$1`) {
		isTagCharacter := r >= 0xE0000 && r <= 0xE007F // invisible, but a model reads it
		if unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r) || isTagCharacter {
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&safe, `\u%04x`, unit)
			}
		} else {
			safe.WriteRune(r)
		}
	}
	if _, err := w.to.Write(safe.Bytes()); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (c *cli) printf(format string, args ...any) { fmt.Fprintf(c.out, format, args...) }

// promise prints a signal of our own, which alone goes out unescaped.
func (c *cli) promise(word string) { fmt.Fprintf(c.out.to, "<promise>%s</promise>\n", word) }

// show prints a result: as JSON if that was asked for, else through text.
func show[T any](c *cli, result T, err error, text func(T)) error {
	switch {
	case err != nil:
		return err
	case c.json:
		return c.printJSON(result)
	}
	text(result)
	return nil
}

// printJSON prints a struct as one object that starts with the version of our JSON.
func (c *cli) printJSON(value any) error {
	var compact, indented bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	data := compact.Bytes()
	if !bytes.HasPrefix(data, []byte(`{"version":`)) {
		data = append([]byte(`{"version":1,`), data[1:]...)
	}
	if err := json.Indent(&indented, data, "", "  "); err != nil {
		return err
	}
	c.printedJSON = true
	_, err := c.out.Write(indented.Bytes())
	return err
}

// line keeps a value on one line, so that it cannot pass for a line of ours.
func line(s string) string { return strings.Join(strings.Fields(s), " ") }

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func capital(word string) string {
	return strings.ToUpper(word[:min(1, len(word))]) + word[min(1, len(word)):]
}
