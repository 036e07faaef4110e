// Package hook reads what a harness sends to a hook, writes the reply, and counts the guard's nudges.
package hook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"example.com/runner/runtime/internal/base/text"
)

// Stop is the end of an agent's turn.
type Stop struct {
	// Session is empty if the harness did not name it.
	Session string
	// Early says that the turn was interrupted, failed, or waits for work in the background.
	Early bool
}

const (
	inputWait  = 2 * time.Second
	inputBytes = 16 << 20
)

// ReadStop reads one JSON object, in any harness's words. Some never close the input, so it waits
// neither for the end nor for long. What it cannot read is an ordinary stop.
func ReadStop(input io.Reader) Stop {
	if input == nil {
		return Stop{}
	}
	read := make(chan Stop, 1)
	go func() { read <- decodeStop(input) }()
	select {
	case stop := <-read:
		return stop
	case <-time.After(inputWait):
		return Stop{}
	}
}

func decodeStop(input io.Reader) Stop {
	var sent struct {
		Conversation string            `json:"conversation_id"`
		Session      string            `json:"session_id"`
		CamelSession string            `json:"sessionId"`
		Status       string            `json:"status"`
		Background   []json.RawMessage `json:"background_tasks"`
	}
	reader := text.Reader(io.LimitReader(input, inputBytes))
	_ = json.NewDecoder(reader).Decode(&sent) // a field of another type does not spoil the rest
	return Stop{
		Session: cmp.Or(sent.Conversation, sent.Session, sent.CamelSession),
		Early:   sent.Status == "aborted" || sent.Status == "error" || len(sent.Background) > 0,
	}
}

// Reply puts text in a harness's JSON format, where %s stands for it. With no format it is the text itself.
func Reply(format, text string) string {
	switch {
	case format == "":
		return text
	case text == "":
		return "{}\n"
	}
	quoted, _ := json.Marshal(text) // a string always encodes
	return fmt.Sprintf(format, quoted) + "\n"
}
