package dispatch

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	"example.com/runner/runtime/internal/base/fault"
)

const openAIHost = "api.openai.com"

// openAI calls the Chat Completions API, which local servers speak too.
type openAI struct {
	endpoint *endpoint
	model    string
	// newLimit picks max_completion_tokens, which OpenAI's newer models demand and Ollama ignores.
	newLimit atomic.Bool
	effort   effort
}

type chatRequest struct {
	Model               string        `json:"model"`
	Messages            []chatMessage `json:"messages"`
	MaxTokens           int           `json:"max_tokens,omitzero"`
	MaxCompletionTokens int           `json:"max_completion_tokens,omitzero"`
	Effort              string        `json:"reasoning_effort,omitzero"`
	Format              struct {
		Type   string     `json:"type"`
		Schema chatSchema `json:"json_schema"`
	} `json:"response_format,omitzero"`
}

type chatSchema struct {
	Name   string          `json:"name"`
	Strict bool            `json:"strict"`
	Schema json.RawMessage `json:"schema"`
}

type chatMessage struct {
	Role    string `json:"role"`
	Content string `json:"content"`
	Refusal string `json:"refusal,omitzero"`
}

type chatResponse struct {
	Choices []struct {
		Message      chatMessage `json:"message"`
		FinishReason string      `json:"finish_reason"`
		// Error comes from a gateway whose provider failed in the middle of the reply.
		Error *apiError `json:"error"`
	} `json:"choices"`
	Usage struct {
		Prompt     int `json:"prompt_tokens"`
		Completion int `json:"completion_tokens"`
	} `json:"usage"`
}

func newOpenAI(config Config) (Dispatcher, error) {
	server, err := newEndpoint("OPENAI_BASE_URL", "OPENAI_API_KEY", "https://"+openAIHost+"/v1")
	if err != nil {
		return nil, err
	}
	official := strings.EqualFold(server.base.Hostname(), openAIHost)
	switch {
	case config.Model == "":
		return nil, fault.Usage("llm=openai has no default model; name one with model=NAME")
	case official && server.key == "":
		return nil, fault.Usage("llm=openai needs OPENAI_API_KEY, or a local server in OPENAI_BASE_URL, such as http://localhost:11434/v1")
	}
	backend := &openAI{endpoint: server, model: config.Model, effort: effort{wanted: config.Effort}}
	backend.newLimit.Store(official)
	return guarded(backend, server.key), nil
}

func (o *openAI) Dispatch(ctx context.Context, request Request) (Reply, error) {
	answer, err := o.post(ctx, request)
	reply := Reply{InputTokens: answer.Usage.Prompt, OutputTokens: answer.Usage.Completion}
	switch {
	case err != nil:
		return reply, err
	case len(answer.Choices) == 0:
		return reply, o.endpoint.garbled()
	}
	switch choice := answer.Choices[0]; {
	case choice.Message.Refusal != "", choice.FinishReason == "content_filter":
		return reply, ErrRefused
	case choice.Error != nil, choice.FinishReason == "error":
		said := cmp.Or(choice.Error, &apiError{}).Message
		return reply, fmt.Errorf("%s failed in the middle of the reply: %s",
			o.endpoint.base.Host, cmp.Or(said, "no reason given"))
	case choice.FinishReason == "length":
		return reply, ErrTruncated
	default:
		reply.Text = choice.Message.Content
		return reply, nil
	}
}

// post sends a request, and again in another form if the server's complaint shows which it takes.
func (o *openAI) post(ctx context.Context, request Request) (answer chatResponse, err error) {
	for {
		chat := chatRequest{
			Model:    o.model,
			Messages: []chatMessage{{Role: "user", Content: request.Prompt}},
			Effort:   o.effort.level(),
		}
		newLimit := o.newLimit.Load()
		if newLimit {
			chat.MaxCompletionTokens = request.MaxTokens
		} else {
			chat.MaxTokens = request.MaxTokens
		}
		if len(request.Schema) > 0 {
			chat.Format.Type, chat.Format.Schema = "json_schema", chatSchema{Name: "reply", Strict: true, Schema: request.Schema}
		}
		err = o.endpoint.post(ctx, "chat/completions", http.Header{}, chat, &answer)
		// Behind a gateway, only the error shows that the model is one of the newer ones.
		if !newLimit && strings.Contains(badRequest(err), "max_completion_tokens") {
			o.newLimit.Store(true)
		} else if !o.effort.dropIfRefused(chat.Effort, err) {
			return answer, err
		}
	}
}
