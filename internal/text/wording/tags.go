package wording

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// TagLen returns the length of the #tag that s starts with, or 0. A tag starts
// with a letter, so #123 stays a reference. A colour such as #ff0000 is none.
func TagLen(s string) int {
	if len(s) < 2 || s[0] != '#' {
		return 0
	}
	n := 0
	for i, r := range s[1:] {
		if unicode.IsLetter(r) || i > 0 && unicode.In(r, unicode.Digit, unicode.Mark) {
			n = 1 + i + utf8.RuneLen(r)
		} else if i == 0 || !strings.ContainsRune("-_/", r) { // these may only stand inside a tag
			break
		}
	}
	if n == 0 || isColour(strings.ToLower(s[1:n])) {
		return 0
	}
	return n
}

// isColour accepts "ff0000" and "ffffff", but not a word such as "facade".
func isColour(name string) bool {
	if len(name) != 6 && len(name) != 8 || strings.Trim(name, "0123456789abcdef") != "" {
		return false
	}
	return strings.ContainsAny(name, "0123456789") || name[0] == name[1]
}

// IsTag reports whether name, after a #, is one whole tag.
func IsTag(name string) bool { return name != "" && TagLen("#"+name) == len(name)+1 }

func withoutOuterTags(text string) string {
	if !strings.Contains(text, "#") {
		return text
	}
	words := strings.FieldsFunc(text, Separates)
	for len(words) > 0 && TagLen(words[0]) == len(words[0]) {
		words = words[1:]
	}
	for n := len(words); n > 0 && TagLen(words[n-1]) == len(words[n-1]); n-- {
		words = words[:n-1]
	}
	return strings.Join(words, " ")
}
