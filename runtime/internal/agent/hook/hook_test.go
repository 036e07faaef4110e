package hook

import (
	"io"
	"strings"
	"testing"
)

func TestReadOnAnInputThatStaysOpen(t *testing.T) {
	for sent, want := range map[string]Payload{
		`{"session_id":"a","stop_hook_active":true,"background_tasks":[]}`: {Session: "a"},
		`{"session_id":"a","background_tasks":[{}]}`:                       {Session: "a", Early: true},
		`{"status":7,"sessionId":"b","cwd":"/w"}`:                          {Session: "b", Dir: "/w"},
		"\ufeff" + `{"conversation_id":"c","status":"aborted"}`:            {Session: "c", Early: true},
		"not JSON": {},
		"":         {},
	} {
		open, writer := io.Pipe()
		if got := Read(io.MultiReader(strings.NewReader(sent), open)); got != want {
			t.Errorf("%q: got %+v, want %+v", sent, got, want)
		}
		_ = writer.Close()
	}
}
