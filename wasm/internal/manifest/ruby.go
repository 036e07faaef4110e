package manifest

import (
	"cmp"
	"slices"
	"strings"
)

// readGemfile reads a Gemfile or a gemspec.
func readGemfile(m *Manifest, text string) {
	list := tokenize(text, "#")
	// A gem's own Gemfile only sets up its development.
	devBlocks := []bool{list.has("gemspec")}
	for i, t := range list {
		word := list.word(i)
		startsLine := i == 0 || list[i-1].line < t.line
		inDev := devBlocks[len(devBlocks)-1]
		switch {
		case word == "end" && len(devBlocks) > 1:
			devBlocks = devBlocks[:len(devBlocks)-1]
		case !startsLine:
		case opensRubyBlock(list, i):
			devBlocks = append(devBlocks, inDev || word == "group" && onlyForDevelopment(list.statement(i)))
		case list.literal(i) != "":
			readGemCall(m, list, i, inDev)
		}
	}
}

func opensRubyBlock(list tokens, i int) bool {
	switch list.word(i) {
	case "if", "unless", "case", "begin", "def":
		return true
	}
	return list.statement(i).has("do")
}

// readGemCall reads a call or an assignment whose first value is a string.
func readGemCall(m *Manifest, list tokens, i int, inDev bool) {
	word, value := list.word(i), list.literal(i)
	switch method := word[strings.LastIndex(word, ".")+1:]; {
	case word == "gem" || strings.HasSuffix(method, "_dependency"):
		call := list.statement(i)
		grouped := call.has("group") || call.has("groups")
		dev := inDev || method == "add_development_dependency" || grouped && onlyForDevelopment(call)
		m.Dependencies = append(m.Dependencies, Dependency{
			Name: value, Version: gemVersion(call), Line: list[i].line, Dev: dev, Path: call.option("path"),
		})
	case word == "eval_gemfile" && !inDev:
		m.Includes = append(m.Includes, Include{value, "gemfile"})
	case method == "name":
		m.Name = value
	case method == "summary":
		m.Description = value
	}
}

// gemVersion joins the strings that follow a gem's name, up to the first option.
func gemVersion(call tokens) string {
	var texts []string
	for _, t := range call[1:] {
		if t.quoted {
			texts = append(texts, t.text)
		} else if !slices.Contains([]string{"(", ",", "[", "]", ".freeze"}, t.text) {
			break
		}
	}
	constraints := strings.Join(texts[min(1, len(texts)):], ", ")
	return cmp.Or(constraints, call.option("ref"), call.option("tag"), call.option("branch"))
}

func onlyForDevelopment(call tokens) bool { return !call.has("production") && !call.has("default") }
