//go:build external && linux

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

// A move is one answer of the model: a call of a tool or, with no tool, the end of its turn.
type move struct {
	tool string
	args map[string]any
	// hears is what the next request must hold.
	hears string
}

// mockModel plays a script over the four APIs that the agent CLIs speak.
type mockModel struct {
	script []move

	mu sync.Mutex
	// requests are those that offered tools. The others ask for a title or a summary.
	requests []string
}

func (m *mockModel) heard() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.requests
}

func (m *mockModel) next(body []byte) (next move, id string) {
	var request struct{ Tools []json.RawMessage }
	if json.Unmarshal(body, &request) != nil || len(request.Tools) == 0 {
		return move{}, "aside"
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.requests) < len(m.script) {
		next = m.script[len(m.requests)]
	}
	m.requests = append(m.requests, string(body))
	return next, fmt.Sprint("call_", len(m.requests))
}

func (m *mockModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	streams := map[string]func(move, string) []string{
		"/messages": messagesStream, "/responses": responsesStream, "/completions": chatStream, ":streamGenerateContent": geminiStream,
	}
	for end, stream := range streams {
		if strings.HasSuffix(r.URL.Path, end) {
			body, _ := io.ReadAll(r.Body)
			w.Header().Set("Content-Type", "text/event-stream")
			for _, data := range stream(m.next(body)) {
				var event struct{ Type string }
				if json.Unmarshal([]byte(data), &event) == nil && event.Type != "" {
					fmt.Fprintf(w, "event: %s\n", event.Type)
				}
				fmt.Fprintf(w, "data: %s\n\n", data)
			}
			return
		}
	}
	http.NotFound(w, r)
}

// fill puts values into a format as JSON.
func fill(format string, values ...any) string {
	for i, value := range values {
		values[i], _ = json.Marshal(value)
	}
	return fmt.Sprintf(format, values...)
}

func (m move) arguments() string { return fill("%s", m.args) }

func messagesStream(m move, id string) []string {
	block, delta, reason := `{"type":"text","text":""}`, `{"type":"text_delta","text":"Done."}`, "end_turn"
	if m.tool != "" {
		block = fill(`{"type":"tool_use","id":%s,"name":%s,"input":{}}`, id, m.tool)
		delta, reason = fill(`{"type":"input_json_delta","partial_json":%s}`, m.arguments()), "tool_use"
	}
	return []string{
		fill(`{"type":"message_start","message":{"id":%s,"role":"assistant","model":"mock","content":[],"usage":{"input_tokens":1}}}`, id),
		`{"type":"content_block_start","index":0,"content_block":` + block + `}`,
		`{"type":"content_block_delta","index":0,"delta":` + delta + `}`,
		`{"type":"content_block_stop","index":0}`,
		fill(`{"type":"message_delta","delta":{"stop_reason":%s},"usage":{"output_tokens":1}}`, reason),
		`{"type":"message_stop"}`,
	}
}

func responsesStream(m move, id string) []string {
	item := `{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Done."}]}`
	if namespace, name, isMCP := strings.Cut(m.tool, "/"); isMCP {
		item = fill(`{"type":"function_call","call_id":%s,"namespace":%s,"name":%s,"arguments":%s}`, id, namespace, name, m.arguments())
	} else if m.tool != "" {
		item = fill(`{"type":"function_call","call_id":%s,"name":%s,"arguments":%s}`, id, m.tool, m.arguments())
	}
	return []string{
		fill(`{"type":"response.created","response":{"id":%s}}`, id),
		`{"type":"response.output_item.done","item":` + item + `}`,
		fill(`{"type":"response.completed","response":{"id":%s,"usage":{"input_tokens":1,"output_tokens":1,"total_tokens":2}}}`, id),
	}
}

func chatStream(m move, id string) []string {
	delta, reason := `{"role":"assistant","content":"Done."}`, "stop"
	if m.tool != "" {
		call := fill(`{"index":0,"id":%s,"type":"function","function":{"name":%s,"arguments":%s}}`, id, m.tool, m.arguments())
		delta, reason = `{"role":"assistant","tool_calls":[`+call+`]}`, "tool_calls"
	}
	head := fill(`{"id":%s,"object":"chat.completion.chunk","model":"mock",`, id)
	return []string{
		head + `"choices":[{"index":0,"delta":` + delta + `}]}`,
		head + fill(`"choices":[{"index":0,"delta":{},"finish_reason":%s}],"usage":{"prompt_tokens":1,"completion_tokens":1}}`, reason),
		"[DONE]",
	}
}

func geminiStream(m move, _ string) []string {
	part := `{"text":"Done."}`
	if m.tool != "" {
		part = fill(`{"functionCall":{"name":%s,"args":%s}}`, m.tool, m.args)
	}
	return []string{`{"candidates":[{"content":{"role":"model","parts":[` + part + `]},"finishReason":"STOP"}]}`}
}
