package terms

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// fold removes accents and compatibility forms, such as full-width letters. It
// keeps the marks that are letters in their script, as in Hindi and Japanese.
func fold(s string) string {
	if span(s, func(r rune) bool { return r < utf8.RuneSelf }) == len(s) {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for _, r := range norm.NFKD.String(s) {
		if plain, ok := respell(r); ok {
			b.WriteString(plain)
		} else {
			b.WriteRune(r)
		}
	}
	return norm.NFC.String(b.String())
}

// respell returns what to write for a rune that normalisation leaves alone: its
// plain spelling, or "" to drop it. It reports false for a rune that stays.
func respell(r rune) (string, bool) {
	switch unicode.ToLower(r) {
	case '’':
		return "'", true
	case 'ß':
		return "ss", true
	case 'æ':
		return "ae", true
	case 'œ':
		return "oe", true
	case 'ø':
		return "o", true
	case 'ł':
		return "l", true
	case 'đ':
		return "d", true
	case 'ı':
		return "i", true
	case 'ς':
		return "σ", true
	case 'ة':
		return "ه", true
	case 'ى':
		return "ي", true
	case 'ٱ':
		return "ا", true
	}
	accent, selector, softHyphen := 0x300 <= r && r <= 0x36F, 0xFE00 <= r && r <= 0xFE0F, r == 0xAD
	return "", accent || selector || softHyphen || isPointing(r)
}

// isPointing reports whether r is a mark that Hebrew and Arabic writers mostly leave out:
// a vowel, a hamza above or below its letter, or the stroke that stretches a word.
func isPointing(r rune) bool {
	return 0x591 <= r && r <= 0x670 && (r == 0x640 || unicode.Is(unicode.Mn, r))
}
