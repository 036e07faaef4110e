package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/runner/runtime/internal/base/text"
)

// mcpTransport stands between a client and the SDK, which would end the session at a line that it
// cannot read, and would answer a call that was cancelled.
type mcpTransport struct {
	in io.Reader

	mu  sync.Mutex
	out io.Writer
	// cancelled has an entry for each call under way.
	cancelled map[jsonrpc.ID]bool
}

func newMCPTransport(in io.Reader, out io.Writer) *mcpTransport {
	return &mcpTransport{in: in, out: out, cancelled: map[jsonrpc.ID]bool{}}
}

func (t *mcpTransport) Connect(ctx context.Context) (mcp.Connection, error) {
	valid, feed := io.Pipe()
	go t.passValidLines(feed)
	connection, err := (&mcp.IOTransport{Reader: valid, Writer: t, MaxLineLength: -1}).Connect(ctx)
	return forgivingConnection{connection, t}, err
}

func (t *mcpTransport) passValidLines(feed io.WriteCloser) {
	defer feed.Close()
	lines := bufio.NewReaderSize(t.in, mcp.DefaultMaxLineLength)
	for {
		line, err := lines.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			t.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("a message may have at most %d bytes", lines.Size()))
			for line = nil; errors.Is(err, bufio.ErrBufferFull); {
				_, err = lines.ReadSlice('\n')
			}
		}
		if line = bytes.TrimSpace([]byte(text.Decode(line))); len(line) > 0 && t.admit(line) {
			if _, err := fmt.Fprintf(feed, "%s\n", line); err != nil {
				return
			}
		}
		if err != nil {
			return
		}
	}
}

// admit answers a line that is no message, and notes a call or its cancellation.
func (t *mcpTransport) admit(line []byte) bool {
	if !json.Valid(line) {
		t.refuse(nil, jsonrpc.CodeParseError, "the line is not JSON; send one whole message on each line")
		return false
	}
	if line[0] == '[' {
		return true // a batch has one reply, and that is always sent
	}
	message, err := jsonrpc.DecodeMessage(line)
	if err != nil {
		var sent struct{ ID any }
		_ = json.Unmarshal(line, &sent) // without an id, the error has none
		id, _ := jsonrpc.MakeID(sent.ID)
		t.refuse(id.Raw(), jsonrpc.CodeInvalidRequest, err.Error())
		return false
	}
	if request, ok := message.(*jsonrpc.Request); ok {
		t.note(request)
	}
	return true
}

func (t *mcpTransport) note(request *jsonrpc.Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var params mcp.CancelledParams
	if request.IsCall() {
		t.cancelled[request.ID] = false
	} else if request.Method == "notifications/cancelled" && json.Unmarshal(request.Params, &params) == nil {
		id, _ := jsonrpc.MakeID(params.RequestID)
		if _, underWay := t.cancelled[id]; underWay {
			t.cancelled[id] = true
		}
	}
}

// refuse writes the error itself, because the SDK cannot send one whose id is null.
func (t *mcpTransport) refuse(id any, code int64, message string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	_ = json.NewEncoder(t.out).Encode(struct { // if the client has gone, its input ends too
		Version string        `json:"jsonrpc"`
		ID      any           `json:"id"`
		Error   jsonrpc.Error `json:"error"`
	}{"2.0", id, jsonrpc.Error{Code: code, Message: message}})
}

// Write takes one whole message from the SDK.
func (t *mcpTransport) Write(line []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	message, _ := jsonrpc.DecodeMessage(line)
	if response, ok := message.(*jsonrpc.Response); ok {
		defer delete(t.cancelled, response.ID)
		if t.cancelled[response.ID] {
			return len(line), nil
		}
	}
	return t.out.Write(line)
}

func (*mcpTransport) Close() error { return nil }

// forgivingConnection answers a batch that the SDK finds fault with, and reads on.
type forgivingConnection struct {
	mcp.Connection
	transport *mcpTransport
}

func (c forgivingConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	for {
		message, err := c.Connection.Read(ctx)
		if err == nil || ctx.Err() != nil || errors.Is(err, io.EOF) || errors.Is(err, io.ErrClosedPipe) {
			return message, err
		}
		c.transport.refuse(nil, jsonrpc.CodeInvalidRequest, err.Error())
	}
}
