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

// Payload is what a harness tells a hook.
type Payload struct {
	// Dir is where the agent works. It is empty if the harness did not say.
	Dir string
	// Session is empty if the harness did not name it.
	Session string
	// Early says that the turn was interrupted, failed, or waits for work in the background.
	Early bool
}

const (
	inputWait  = 2 * time.Second
	inputBytes = 16 << 20
)

// Read reads one JSON object, in any harness's words. Some never close the input, so it waits
// neither for the end nor for long. What it cannot read is an empty payload.
func Read(input io.Reader) Payload {
	if input == nil {
		return Payload{}
	}
	read := make(chan Payload, 1)
	go func() { read <- decode(input) }()
	select {
	case payload := <-read:
		return payload
	case <-time.After(inputWait):
		return Payload{}
	}
}

func decode(input io.Reader) Payload {
	var sent struct {
		Dir          string            `json:"cwd"`
		Conversation string            `json:"conversation_id"`
		Session      string            `json:"session_id"`
		CamelSession string            `json:"sessionId"`
		Status       string            `json:"status"`
		Background   []json.RawMessage `json:"background_tasks"`
	}
	reader := text.Reader(io.LimitReader(input, inputBytes))
	_ = json.NewDecoder(reader).Decode(&sent) // a field of another type does not spoil the rest
	return Payload{
		Dir:     sent.Dir,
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
