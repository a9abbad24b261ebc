package publish

import (
	"fmt"
	"strings"
	"unicode"
)

func shellWord(word string) string {
	if strings.ContainsAny(word, " *?!\"#$&'();<>`{|}") {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return word
}

func short(id string) string { return id[:min(len(id), 8)] }

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// some names the first few paths.
func some(paths []string) string {
	const shown = 3
	if len(paths) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:shown], ", "), len(paths)-shown)
	}
	return strings.Join(paths, ", ")
}

// oneLine makes text safe for a terminal or a commit's subject or trailer.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) }), " ")
}
