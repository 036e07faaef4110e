package javascript

import (
	"slices"
	"strings"

	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// script is a configuration file, in JavaScript or JSON. It is never run: literals are picked from its tokens.
type script struct {
	tokens []string
	// variables gives the tokens from the start of each variable's value.
	variables map[string][]string
	// steps bounds the work, since values can name each other many times over.
	steps int
}

// templateParts turns `${a}/b` into ""+(a)+"/b".
var templateParts = strings.NewReplacer("`", `"`, "${", `"+(`, "}", `)+"`)

func readScript(text string) *script {
	c := &script{variables: map[string][]string{}, steps: 200_000}
	for _, token := range codeTokens(text) {
		if token[0] == '`' && strings.Contains(token, "${") {
			c.tokens = append(c.tokens, codeTokens(templateParts.Replace(token))...)
		} else {
			c.tokens = append(c.tokens, token)
		}
	}
	const longestType = 16
	for i, token := range c.tokens {
		if !outline.Among(token, " const let var ") {
			continue
		}
		if equals := slices.Index(c.tokens[i:min(i+longestType, len(c.tokens))], "="); equals > 1 {
			c.variables[c.tokens[i+1]] = c.tokens[i+equals+1:]
		}
	}
	return c
}

func codeTokens(text string) (tokens []string) {
	for _, token := range lex.Append(nil, syntax, "config.ts", text) {
		if token.Kind != lex.Comment && token.End > token.Start {
			tokens = append(tokens, token.Text(text))
		}
	}
	return tokens
}

func tokenAt(tokens []string, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i]
}

// until returns the tokens before the first of the marks that stands outside brackets, or before an unmatched bracket.
func (c *script) until(tokens []string, marks string) []string {
	depth := 0
	for i, token := range tokens {
		if c.steps--; c.steps < 0 || depth == 0 && outline.Among(token, marks) {
			return tokens[:i]
		}
		switch token {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			if depth--; depth < 0 {
				return tokens[:i]
			}
		}
	}
	return tokens
}

// value returns the expression that the tokens start with.
func (c *script) value(tokens []string) []string {
	return c.until(tokens, " , ; const let var export module function as satisfies ")
}

// items returns what stands between the commas of the brackets that the tokens start with, and the tokens after them.
func (c *script) items(tokens []string) (items [][]string, rest []string) {
	for len(tokens) > 0 && c.steps > 0 {
		item := c.until(tokens[1:], " , ")
		if len(item) > 0 {
			items = append(items, item)
		}
		if tokens = tokens[1+len(item):]; tokenAt(tokens, 0) != "," {
			return items, tokens[min(1, len(tokens)):]
		}
	}
	return items, nil
}

// choices returns the values that an expression can have: those of a condition's branches, or of a variable.
func (c *script) choices(value []string) [][]string {
	if condition := c.until(value, " ? "); tokenAt(value, len(condition)) == "?" {
		branches := value[len(condition)+1:]
		first := c.until(branches, " : ")
		return append(c.choices(first), c.choices(branches[min(len(first)+1, len(branches)):])...)
	}
	if name := tokenAt(value, 0); len(value) == 1 && c.variables[name] != nil {
		definition := c.variables[name]
		c.variables[name] = nil // ends a cycle
		defer func() { c.variables[name] = definition }()
		return c.choices(c.value(definition))
	}
	return [][]string{value}
}

// paths returns the paths that an expression may stand for, taking every call to join its arguments.
// It returns none where a part is known only at run time.
func (c *script) paths(value []string, depth int) (paths []string) {
	const deepest = 12
	if depth > deepest {
		return nil
	}
	for _, choice := range c.choices(value) {
		if tokenAt(choice, 0) != "[" {
			paths = append(paths, c.joined(choice, depth)...)
			continue
		}
		items, _ := c.items(choice)
		for _, item := range items {
			paths = append(paths, c.paths(item, depth+1)...)
		}
	}
	return paths
}

func (c *script) joined(tokens []string, depth int) []string {
	paths := []string{""}
	for len(tokens) > 0 && len(paths) > 0 {
		token, rest := tokens[0], tokens[1:]
		switch {
		case isString(token):
			paths = joinEach(paths, []string{unquote(token)})
		case token == "(":
			var arguments [][]string
			arguments, rest = c.items(tokens)
			for _, argument := range arguments {
				paths = joinEach(paths, c.paths(argument, depth+1))
			}
		case token == ".":
			rest = rest[min(1, len(rest)):]
		case outline.Among(token, " + new import __dirname ") || isCallee(tokens):
		case c.variables[token] != nil:
			paths = joinEach(paths, c.paths(tokens[:1], depth+1))
		default:
			return nil
		}
		tokens = rest
	}
	return paths
}

// isCallee reports whether the tokens start with "f(" or "a.f(".
func isCallee(tokens []string) bool {
	return tokenAt(tokens, 1) == "(" || tokenAt(tokens, 1) == "." && tokenAt(tokens, 3) == "("
}

func joinEach(starts, ends []string) (paths []string) {
	const most = 8
	for _, start := range starts {
		for _, end := range ends {
			if start != "" && end != "" {
				end = "/" + end
			}
			paths = append(paths, start+end)
		}
	}
	return paths[:min(len(paths), most)]
}

func isString(token string) bool { return len(token) > 1 && strings.ContainsAny(token[:1], "\"'`") }

var escapes = strings.NewReplacer(`\\`, `\`, `\`, "")

// unquote returns a string's value, and any other token as it is.
func unquote(token string) string {
	if !isString(token) {
		return token
	}
	return escapes.Replace(token[1 : len(token)-1])
}
