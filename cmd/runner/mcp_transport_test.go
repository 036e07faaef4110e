package main

import (
	"bufio"
	"io"
	"strings"
	"testing"
)

// rawClient types lines at a server, and reads one reply for each.
type rawClient struct {
	*testing.T
	in      io.Writer
	replies *bufio.Reader
}

func greet(t *testing.T, in io.Writer, out io.Reader) rawClient {
	c := rawClient{t, in, bufio.NewReader(out)}
	c.want(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`, `"id":0,"result"`)
	c.send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return c
}

func (c rawClient) send(line string) {
	c.Helper()
	if _, err := io.WriteString(c.in, line+"\n"); err != nil {
		c.Fatal(err)
	}
}

func (c rawClient) want(line, reply string) {
	c.Helper()
	c.send(line)
	if got, err := c.replies.ReadString('\n'); err != nil || !strings.Contains(got, reply) {
		c.Fatalf("%.80s: got %q, %v; want %s", line, got, err, reply)
	}
}

const ping = `{"jsonrpc":"2.0","id":"p","method":"ping"}`

func TestMCPGoesOnAfterAMalformedLine(t *testing.T) {
	s := serveShop(t, warmCache(t))
	server := s.command("mcp")
	in, err := server.StdinPipe()
	s.must(err)
	out, err := server.StdoutPipe()
	s.must(err)
	s.must(server.Start())
	c := greet(t, in, out)
	for line, reply := range map[string]string{
		`{"jsonrpc":"2.0","id":1,`:         `"id":null,"error":{"code":-32700`,
		`hello`:                            `"id":null,"error":{"code":-32700`,
		`42`:                               `"id":null,"error":{"code":-32600`,
		`{"id":7,"method":"ping"}`:         `"id":7,"error":{"code":-32600`,
		`[]`:                               `"id":null,"error":{"code":-32600`,
		`[` + ping + `]`:                   `[{"jsonrpc":"2.0","id":"p","result"`,
		"\r\n\ufeff" + ping + " \r":        `"id":"p","result"`,
		strings.Repeat("x", 17<<20) + ping: `at most 16777216 bytes`,
	} {
		c.want(line, reply)
		c.want(ping, `"id":"p","result"`)
	}
	s.must(in.Close())
	s.must(server.Wait())
}
