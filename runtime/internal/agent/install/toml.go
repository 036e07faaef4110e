package install

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// tomlServer is the MCP entry in Codex's configuration: a table of its own, at the end.
type tomlServer struct{}

const serverTable = "[mcp_servers.runner]\ncommand = \"runner\"\nargs = [\"mcp\"]"

// ourTable matches the table with the blank line before it, however the lines end.
var ourTable = regexp.MustCompile(`(^|(\r?\n){1,2})` + strings.ReplaceAll(regexp.QuoteMeta(serverTable), "\n", `\r?\n`))

// readServer returns the server named runner, or nil.
func readServer(src string) (any, error) {
	var config struct {
		Servers map[string]any `toml:"mcp_servers"`
	}
	err := toml.Unmarshal([]byte(src), &config)
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := placed.Position()
		err = fmt.Errorf("line %d, column %d: %s", line, column, strings.TrimPrefix(err.Error(), "toml: "))
	}
	return config.Servers["runner"], err
}

func isOurServer(server any) bool {
	ours, _ := readServer(serverTable) // a constant that parses
	return reflect.DeepEqual(server, ours)
}

func (tomlServer) add(src string) (string, bool, error) {
	server, err := readServer(src)
	if err != nil || server != nil {
		return src, !isOurServer(server), err
	}
	added := "\n\n" + serverTable
	if src == "" {
		added = serverTable + "\n"
	} else if strings.HasSuffix(src, "\n") {
		added = "\n" + serverTable + "\n"
	}
	out := src + endLines(src, added)
	if _, err := readServer(out); err != nil {
		return src, false, errors.New("mcp_servers is an inline table, which TOML lets nobody add to; " +
			"write each server as [mcp_servers.NAME]")
	}
	return out, false, nil
}

func (tomlServer) remove(src string) (string, bool, error) {
	server, err := readServer(src)
	if err != nil || server == nil {
		return src, false, err
	}
	if isOurServer(server) {
		// The same text could stand in a string: only the real table takes the server with it.
		for _, at := range ourTable.FindAllStringIndex(src, -1) {
			out := src[:at[0]] + src[at[1]:]
			if at[0] == 0 {
				out = strings.TrimLeft(out, "\r\n")
			}
			if left, err := readServer(out); err == nil && left == nil {
				return out, false, nil
			}
		}
	}
	return src, true, nil
}
