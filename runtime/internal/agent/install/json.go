package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/jsonc"
)

// jsonPart is one value in a settings file, in the container at path. With a key that is an object.
// Without, it is an array, in which any element that holds mark is ours or the user's version of it.
type jsonPart struct {
	path             []string
	key, mark, value string
}

// descend returns the containers from the root down the path, as far as they exist.
func (p jsonPart) descend(src string) ([]container, error) {
	plain := jsonc.ToJSON([]byte(src))
	lineOf := func(offset int) int { return 1 + strings.Count(src[:offset], "\n") }
	var syntax *json.SyntaxError
	if err := json.Unmarshal(plain, new(json.RawMessage)); errors.As(err, &syntax) {
		at := min(max(int(syntax.Offset)-1, 0), len(src))
		return nil, fmt.Errorf("line %d, column %d: %w", lineOf(at), at-strings.LastIndexByte(src[:at], '\n'), err)
	}
	var chain []container
	at, name := len(plain)-len(bytes.TrimLeft(plain, blank)), "the top level"
	for {
		bracket, noun := byte('{'), "object"
		if len(chain) == len(p.path) && p.key == "" {
			bracket, noun = '[', "array"
		}
		if plain[at] != bracket {
			return nil, fmt.Errorf("line %d: %s is not an %s", lineOf(at), name, noun)
		}
		c := containerAt(src, plain, at)
		if len(c.items) == 0 && bytes.ContainsRune(jsonc.ToJSON([]byte(src[c.start:c.end])), ',') {
			return nil, fmt.Errorf("line %d: %s holds a comma and no value", lineOf(at), name)
		}
		if chain = append(chain, c); len(chain) > len(p.path) {
			return chain, nil
		}
		name = p.path[len(chain)-1]
		i := c.index(name)
		if i < 0 {
			return chain, nil
		}
		at = c.items[i].valueStart
	}
}

// find returns the index of our value in its container, or -1, and whether the user has a version of it.
func (p jsonPart) find(c container) (index int, theirs bool) {
	index = -1
	for i, it := range c.items {
		raw := c.src[it.valueStart:it.end]
		if it.name != p.key || !strings.Contains(raw, p.mark) {
			continue
		}
		// A comment in the value fails to decode, and so counts as an edit.
		var got, want any
		if json.Unmarshal([]byte(raw), &got) == nil &&
			json.Unmarshal([]byte(p.value), &want) == nil && reflect.DeepEqual(got, want) {
			index = i
		} else {
			theirs = true
		}
	}
	return index, theirs
}

func (p jsonPart) add(src string) (string, bool, error) {
	if strings.TrimSpace(src) == "" {
		src = endLines(src, "{}\n")
	}
	chain, err := p.descend(src)
	if err != nil {
		return src, false, err
	}
	inner := chain[len(chain)-1]
	if len(chain) > len(p.path) {
		if i, theirs := p.find(inner); i >= 0 || theirs {
			return src, theirs, nil
		}
	}
	key, value := p.key, p.value
	for _, missing := range slices.Backward(p.path[len(chain)-1:]) {
		if key == "" {
			value = "[" + value + "]"
		} else {
			value = fmt.Sprintf("{%q:%s}", key, value)
		}
		key = missing
	}
	out, err := inner.with(key, value, chain[0].indentUnit())
	return out, false, err
}

func (p jsonPart) remove(src string) (string, bool, error) {
	if strings.TrimSpace(src) == "" {
		return src, false, nil
	}
	chain, err := p.descend(src)
	if err != nil || len(chain) <= len(p.path) {
		return src, false, err
	}
	depth := len(p.path)
	i, theirs := p.find(chain[depth])
	if i < 0 {
		return src, theirs, nil
	}
	// A container that held nothing else goes too, and so does such a file.
	for depth > 0 && chain[depth].holdsOneThing() {
		depth--
		i = chain[depth].index(p.path[depth])
	}
	out := chain[depth].without(i)
	if strings.Join(strings.Fields(out), "") == "{}" {
		out = ""
	}
	return out, theirs, nil
}
