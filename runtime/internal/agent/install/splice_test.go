package install

import (
	"strings"
	"testing"
)

func TestBrokenJSONIsRefusedWithItsLine(t *testing.T) {
	part := jsonPart{path: []string{"servers"}, key: "runner", value: "{}"}
	for src, want := range map[string]string{
		"{\n\"a\": 1\n\"b\": 2}":    "line 3, column 1:",
		"{\n\"servers\": {,}}":      "line 2: servers holds a comma",
		"{}\n/* never closed":       "line 2, column 1:",
		"// only a comment":         "line 1,",
		"/* a */\n{\"servers\":[]}": "line 2: servers is not an object",
	} {
		if out, _, err := part.add(src); err == nil || !strings.HasPrefix(err.Error(), want) || out != src {
			t.Errorf("%q: got %q, %v", src, out, err)
		}
	}
}
