package convention

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/matcher"
)

// poll counts choices and keeps the first example of each.
type poll struct {
	matcher.Tally
	examples map[string]string
}

func (p *poll) vote(choice, file string, line int) {
	if choice != "" && p.Counts[choice] == 0 {
		if p.examples == nil {
			p.examples = map[string]string{}
		}
		p.examples[choice] = (&matcher.Place{Path: file, Line: line}).String()
	}
	p.Add(choice, 1)
}

// style returns how a name joins its words, or "" if it does not show.
func style(name string) string {
	name = strings.Trim(name, "_$#?!=")
	upper, lower := name != strings.ToLower(name), name != strings.ToUpper(name)
	switch under, dash := strings.Contains(name, "_"), strings.Contains(name, "-"); {
	case upper && !lower && under:
		return "UPPER_SNAKE_CASE"
	case !lower:
		return ""
	case upper && (under || dash), under && dash:
		return "mixed"
	case under:
		return "snake_case"
	case dash:
		return "kebab-case"
	case !upper:
		return ""
	case 'A' <= name[0] && name[0] <= 'Z':
		return "PascalCase"
	}
	return "camelCase"
}

// kindOf folds the languages' words for a definition into the kinds that the rules name.
func kindOf(symbolKind string) string {
	switch symbolKind {
	case "function", "method":
		return "function"
	case "class", "struct", "interface", "trait", "protocol", "enum", "record", "type":
		return "type"
	}
	return symbolKind
}

func (s *survey) naming() []abi.Convention {
	var found []abi.Convention
	for _, language := range s.languages {
		for _, kind := range [...]string{"file", "function", "type", "constant"} {
			var styles poll
			usual := ""
			for _, file := range s.voters {
				if file.Language != language || file.Test || lang.Of(file.Syntax).OnlyDeclares(file.Path) ||
					!slices.Contains(s.rules.Naming[file.Syntax], kind) {
					continue
				}
				usual = s.rules.UsualStyles[file.Syntax][kind]
				if kind == "file" {
					stem, _, _ := strings.Cut(path.Base(file.Path), ".")
					styles.vote(style(stem), file.Path, 0)
					continue
				}
				isForced := lang.Of(file.Syntax).StyleIsForced
				for _, symbol := range file.Outline.Symbols {
					if kindOf(symbol.Kind) == kind && symbol.Name != symbol.Parent &&
						(isForced == nil || !isForced(file.Path, style(symbol.Name))) {
						styles.vote(style(symbol.Name), file.Path, symbol.Line)
					}
				}
			}
			if styles.Counts[usual]*5 < styles.Total*4 {
				found = append(found, s.verdict(language+" "+kind+" names", &styles)...)
			}
		}
	}
	return found
}

// verdict names the style of four names in five, if there is one.
func (s *survey) verdict(subject string, styles *poll) []abi.Convention {
	ranked := styles.Ranked()
	if styles.Total < 2*s.rules.Evidence || len(ranked) == 0 || ranked[0] == "mixed" || styles.Counts[ranked[0]]*5 < styles.Total*4 {
		return nil
	}
	verb := " are "
	if len(ranked) > 1 {
		verb = " are mostly "
	}
	return []abi.Convention{{Text: subject + verb + ranked[0] + ".", Example: styles.examples[ranked[0]]}}
}
