package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestBoundCutsBetweenCharacters(t *testing.T) {
	for limit := 10; limit < 13; limit++ {
		got := bound(strings.Repeat("語", 20), limit, "Narrow it.")
		if want := fmt.Sprintf("(%d bytes) not shown. Narrow it.", 60-limit/3*3); !utf8.ValidString(got) || !strings.Contains(got, want) {
			t.Errorf("limit %d: %q", limit, got)
		}
	}
}

func TestMCPSendsNoReplyToACancelledCall(t *testing.T) {
	started := make(chan struct{})
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "wait"}, func(ctx context.Context, _ *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
		close(started)
		<-ctx.Done()
		return nil, nil, ctx.Err()
	})
	requests, in := io.Pipe()
	out, replies := io.Pipe()
	go func() { replies.CloseWithError(server.Run(t.Context(), newMCPTransport(requests, replies))) }()
	lines := bufio.NewReader(out)
	send := func(line string) {
		if _, err := io.WriteString(in, line+"\n"); err != nil {
			t.Fatal(err)
		}
	}
	ask := func(line, reply string) {
		send(line)
		if got, err := lines.ReadString('\n'); err != nil || !strings.Contains(got, reply) {
			t.Fatalf("%s: got %q, %v; want %s", line, got, err, reply)
		}
	}
	ask(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18",`+
		`"capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`, `"id":0,"result"`)
	send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	send(`{"jsonrpc":"2.0","id":5,"method":"tools/call","params":{"name":"wait","arguments":{}}}`)
	<-started
	send(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":5}}`)
	// Pings keep the session open until the call's reply would have come.
	for range 200 {
		ask(`{"jsonrpc":"2.0","id":"p","method":"ping"}`, `"id":"p","result"`)
	}
	_ = in.Close()
	if rest, _ := io.ReadAll(lines); len(rest) > 0 {
		t.Errorf("sent %s", rest)
	}
}
