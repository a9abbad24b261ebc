package terms

import (
	"strings"
	"unicode/utf8"
)

// withoutArticle takes "al" off an Arabic word, with a preposition or an "and" before it.
func withoutArticle(word string) string {
	for _, article := range [...]string{"وال", "بال", "كال", "فال", "لل", "ال"} {
		if rest, ok := strings.CutPrefix(word, article); ok && utf8.RuneCountInString(rest) >= 2 {
			return withoutArticle(rest) // so that a word which starts like the article loses it in all its forms
		}
	}
	return word
}

// withoutParticles takes "the", "and", "in" and "to" off a Hebrew word. They are single letters,
// so it also takes those that only look like them, which does no harm if it always does.
func withoutParticles(word string) string {
	const shortest = 3
	letters := []rune(word)
	for len(letters) > shortest {
		beforeArticle := strings.ContainsRune("שמכ", letters[0]) && letters[1] == 'ה' && len(letters) > shortest+1
		if !beforeArticle && !strings.ContainsRune("הובל", letters[0]) {
			break
		}
		letters = letters[1:]
	}
	return string(letters)
}

// English reports whether text seems to be English, going by its script and its small words.
func English(text string) bool {
	lead := 0
	Split(text, func(word []byte, form Form) {
		switch {
		case form != Plain:
		case stop()[string(word)] != "":
			lead++
		case word[0] >= utf8.RuneSelf || otherStop()[string(word)] != "":
			lead--
		}
	})
	return lead >= 0
}
