package facts

import (
	"math"
	"strconv"
	"strings"
)

// Required is the worth of a line that its template does not mark as optional.
const Required = math.MaxInt

const optionalStart, optionalEnd = "<!-- optional ", " -->"

// optional marks the line that it starts as one that may go to fit a cap.
func optional(worth int) string { return optionalStart + strconv.Itoa(worth) + optionalEnd }

// OptionalLines splits a rendered page into its lines, without their marks, and gives the worth of each.
func OptionalLines(page string) (lines []string, worths []int) {
	for line := range strings.Lines(page) {
		worth := Required
		if marked, ok := strings.CutPrefix(line, optionalStart); ok {
			number, rest, _ := strings.Cut(marked, optionalEnd)
			if n, err := strconv.Atoi(number); err == nil {
				line, worth = rest, n
			}
		}
		lines, worths = append(lines, line), append(worths, worth)
	}
	return lines, worths
}
