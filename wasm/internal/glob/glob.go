// Package glob matches paths against git's wildcard patterns.
package glob

import "strings"

// Match reports whether a "/"-separated name fits the pattern, as gitignore(5) defines it:
// "*", "?" and "[…]" stay within one folder, "**" crosses folders, and "\" escapes.
func Match(pattern, name string) bool {
	// Every file meets hundreds of patterns, and the last byte settles nearly all of them.
	if pattern != "" && name != "" {
		if last := pattern[len(pattern)-1]; last != name[len(name)-1] && last != '*' && last != '?' && last != ']' {
			return false
		}
	}
	if IsLiteral(pattern) {
		return pattern == name
	}
	if pattern[0] == '*' && IsLiteral(pattern[1:]) {
		stem, ok := strings.CutSuffix(name, pattern[1:])
		return ok && !strings.Contains(stem, "/")
	}
	return match(pattern, 0, name) == matched
}

// Any reports whether the name fits one of the patterns.
func Any(patterns []string, name string) bool {
	for _, pattern := range patterns {
		if Match(pattern, name) {
			return true
		}
	}
	return false
}

// MatchPath is [Match] as git applies it to a file: a pattern without a "/" is for the name alone.
func MatchPath(pattern, file string) bool {
	if !strings.Contains(pattern, "/") {
		file = file[strings.LastIndexByte(file, '/')+1:]
	}
	return Match(strings.TrimPrefix(pattern, "/"), file)
}

// AnyPath reports whether the file fits one of the patterns, by [MatchPath].
func AnyPath(patterns []string, file string) bool {
	for _, pattern := range patterns {
		if MatchPath(pattern, file) {
			return true
		}
	}
	return false
}

// IsLiteral reports whether the pattern fits only itself.
func IsLiteral(pattern string) bool {
	for i := range len(pattern) {
		if c := pattern[i]; c == '*' || c == '?' || c == '[' || c == '\\' {
			return false
		}
	}
	return true
}

// An outcome tells the stars further left whether trying again can help, which keeps
// patterns with many stars from taking exponential time.
type outcome int

const (
	matched outcome = iota
	mismatched
	needsDoubleStar
	hopeless
)

func match(pattern string, at int, name string) outcome {
	for ; at < len(pattern); at, name = at+1, name[1:] {
		if pattern[at] == '*' {
			return matchStars(pattern, at, name)
		}
		if name == "" {
			return hopeless
		}
		fits := name[0] != '/'
		switch pattern[at] {
		case '?':
		case '[':
			inSet, end := matchSet(pattern, at+1, name[0])
			if end < 0 {
				return hopeless
			}
			fits, at = fits && inSet, end
		case '\\':
			at++
			fits = at < len(pattern) && pattern[at] == name[0]
		default:
			fits = pattern[at] == name[0]
		}
		if !fits {
			return mismatched
		}
	}
	if name != "" {
		return mismatched
	}
	return matched
}

func matchStars(pattern string, at int, name string) outcome {
	rest := strings.TrimLeft(pattern[at:], "*")
	next := len(pattern) - len(rest)
	crosses := next-at > 1 && (at == 0 || pattern[at-1] == '/') && (rest == "" || rest[0] == '/')
	if rest == "" {
		if crosses || !strings.Contains(name, "/") {
			return matched
		}
		return needsDoubleStar
	}
	if crosses {
		// A run of "**/" means what one does, and must not cost a call for each.
		for strings.HasPrefix(pattern[next:], "/**") && strings.HasPrefix(strings.TrimLeft(pattern[next+1:], "*"), "/") {
			next = len(pattern) - len(strings.TrimLeft(pattern[next+1:], "*"))
		}
		if result := match(pattern, next+1, name); result == matched || result == hopeless {
			return result
		}
	}
	for ; name != ""; name = name[1:] {
		if result := match(pattern, next, name); result != mismatched && (!crosses || result != needsDoubleStar) {
			return result
		}
		if !crosses && name[0] == '/' {
			return needsDoubleStar
		}
	}
	return hopeless
}

// matchSet tests c against the set that starts at pattern[at]. end is the index of the closing
// bracket, or -1 if the set is malformed.
func matchSet(pattern string, at int, c byte) (inSet bool, end int) {
	negated := at < len(pattern) && (pattern[at] == '!' || pattern[at] == '^')
	if negated {
		at++
	}
	var low byte
	lastClassEnd := strings.LastIndex(pattern, ":]")
	for first := at; at < len(pattern); at++ {
		member := pattern[at]
		switch {
		case member == ']' && at > first:
			return inSet != negated, at
		case strings.HasPrefix(pattern[at:], "[:") && at+2 <= lastClassEnd:
			class, _, _ := strings.Cut(pattern[at+2:], ":]")
			ranges, known := classes[class]
			if !known {
				return false, -1
			}
			inSet = inSet || inRanges(ranges, c)
			at, low = at+len(class)+3, 0
		case member == '-' && low != 0 && at+1 < len(pattern) && pattern[at+1] != ']':
			at = pastEscape(pattern, at+1)
			inSet, low = inSet || low <= c && c <= pattern[at], 0
		default:
			at = pastEscape(pattern, at)
			inSet, low = inSet || pattern[at] == c, pattern[at]
		}
	}
	return false, -1
}

func pastEscape(pattern string, at int) int {
	if pattern[at] == '\\' && at+1 < len(pattern) {
		return at + 1
	}
	return at
}

func inRanges(ranges string, c byte) bool {
	for ; ranges != ""; ranges = ranges[2:] {
		if ranges[0] <= c && c <= ranges[1] {
			return true
		}
	}
	return false
}

// classes holds the POSIX character classes as pairs of range ends.
var classes = map[string]string{
	"alnum": "09AZaz", "alpha": "AZaz", "blank": "  \t\t", "cntrl": "\x00\x1f\x7f\x7f",
	"digit": "09", "graph": "!~", "lower": "az", "print": " ~", "punct": "!/:@[`{~",
	"space": "  \t\n\r\r", "upper": "AZ", "xdigit": "09AFaf",
}
