package prose

import (
	"slices"
	"strings"
)

// WithoutPraise drops the words of praise that follow a sentence's first article: "a fast, free reader" becomes "a free reader".
// It leaves a sentence alone if the result might not be English.
func WithoutPraise(sentence string, praise []string) string {
	words := strings.Fields(sentence)
	article := slices.IndexFunc(words, func(word string) bool {
		return slices.Contains([]string{"a", "an", "the"}, strings.ToLower(word))
	})
	if article < 0 || article > 0 && words[article-1] != "is" {
		return sentence
	}
	next := article + 1
	for next < len(words)-1 {
		length := praiseAt(words[next:len(words)-1], praise)
		if next > article+1 && slices.Contains([]string{"and", "&", "yet"}, words[next]) {
			length = 1
		}
		if length == 0 {
			break
		}
		next += length
	}
	if next == article+1 || slices.Contains([]string{"to", "of", "for", "but"}, words[next]) {
		return sentence
	}
	if !strings.EqualFold(words[article], "the") {
		sound := words[next][:1]
		switch {
		case strings.ContainsAny(sound, "aeio"):
			words[article] = words[article][:1] + "n"
		case strings.ContainsAny(sound, "bcdfgjklmnpqrstvwyz"):
			words[article] = words[article][:1]
		default: // as in "a user" and "an RSS reader", the letter does not give the sound
			return sentence
		}
	}
	return strings.Join(slices.Delete(words, article+1, next), " ")
}

// praiseAt counts the words at the start that make up a word of praise, which may be written without its hyphens.
func praiseAt(words, praise []string) int {
	const longest = 3
	for length := min(longest, len(words)); length > 0; length-- {
		phrase := strings.ToLower(strings.Join(words[:length], "-"))
		if slices.Contains(praise, strings.TrimSuffix(phrase, ",")) {
			return length
		}
	}
	return 0
}
