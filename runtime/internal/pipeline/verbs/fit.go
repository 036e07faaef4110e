package verbs

import (
	"fmt"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/wasm/abi"
)

// fit brings a rendered page within its cap. If the template marks lines as optional, those go, the lowest
// worth first, and the others stay even over the cap. Any other page loses its end.
func fit(body string, limit abi.Cap) string {
	lines, worths := facts.OptionalLines(body)
	levels := slices.Compact(slices.Sorted(slices.Values(worths)))
	if slices.Equal(levels, []int{facts.Required}) {
		return clip(body, limit)
	}
	body = strings.Join(lines, "")
	for _, least := range levels[1:] {
		if within(body, limit) {
			break
		}
		body = keep(lines, worths, least)
	}
	return body
}

func within(body string, limit abi.Cap) bool {
	return strings.Count(strings.TrimSuffix(body, "\n"), "\n") < limit.Lines && len(body) <= limit.Bytes
}

// keep joins the lines of some worth or more, without the headings and blank lines that those do not need.
func keep(lines []string, worths []int, least int) string {
	var kept []string
	heading, gap := "", false
	for i, line := range lines {
		switch {
		case worths[i] < least:
		case strings.HasPrefix(line, "## "):
			heading = line
		case strings.TrimSpace(line) == "":
			gap = true
		default:
			if heading != "" {
				kept = append(kept, "\n", heading)
			}
			if gap && len(kept) > 0 {
				kept = append(kept, "\n")
			}
			kept, heading, gap = append(kept, line), "", false
		}
	}
	return strings.Join(kept, "")
}

// clip keeps whole lines within a cap, and says what it cut.
func clip(body string, limit abi.Cap) string {
	if within(body, limit) {
		return body
	}
	const noteBytes = 64
	lines := strings.SplitAfter(strings.TrimSuffix(body, "\n"), "\n")
	kept, size := 0, noteBytes
	for kept < min(limit.Lines, len(lines))-1 && size+len(lines[kept]) <= limit.Bytes {
		size += len(lines[kept])
		kept++
	}
	return strings.Join(lines[:kept], "") + fmt.Sprintf("(%d more lines were cut to fit the cap)\n", len(lines)-kept)
}
