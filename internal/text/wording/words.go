// Package wording compares texts by what they say, whatever a formatter has done to them.
package wording

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Hash returns the short id of a key.
func Hash(key string) string {
	sum := sha256.Sum256([]byte(key))
	var id [10]byte
	hex.Encode(id[:], sum[:5])
	return string(id[:])
}

// Words reduces text to lower-case words with one space between them. Emphasis,
// sentence punctuation and the tags at either end go; a tag inside the sentence
// is one of its words. Symbols and signs stay, so that C++ is not C#, nor -1 1.
func Words(text string) string {
	text = Compose(text)
	if words := reduce(withoutOuterTags(text)); words != "" {
		return words
	}
	if words := reduce(text); words != "" {
		return words
	}
	return strings.Join(strings.FieldsFunc(text, Separates), " ")
}

// Separates reports whether r is a space or a control character, which are all
// written as one plain space.
func Separates(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

// reduce is Words without the handling of outer tags.
func reduce(text string) string {
	out := make([]byte, 0, 128)
	// gap says that a space is due before the next letter, and afterSpace that the
	// character before was one.
	gap, afterSpace := false, true
	for i := 0; i < len(text); {
		if b := text[i]; 'a' <= b && b <= 'z' && !gap { // the common case, for speed
			out = append(out, b)
			afterSpace = false
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		class := classOf(r)
		if afterSpace && r == '#' && TagLen(text[i:]) > 0 {
			class = markup
		} else if afterSpace && isNegativeNumber(text[i:]) {
			class = symbol
		}
		i += size
		afterSpace = class == space
		switch class {
		case space, punctuation:
			gap = true
		case letter, symbol:
			if (gap || class == symbol) && len(out) > 0 {
				out = append(out, ' ')
			}
			out = utf8.AppendRune(out, unicode.ToLower(r))
			gap = class == symbol
		}
	}
	return string(out)
}

func isNegativeNumber(s string) bool { return len(s) > 1 && s[0] == '-' && isDigit(rune(s[1])) }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isASCIILetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// Compose returns text with its accents composed, as most systems type them.
func Compose(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return norm.NFC.String(text)
		}
	}
	return text
}

// runeClass says what a character does to the words around it.
type runeClass int

const (
	letter runeClass = iota
	symbol           // a word by itself
	markup           // dropped, and splits no word
	punctuation
	space
)

func classOf(r rune) runeClass {
	switch {
	case isASCIILetter(r) || isDigit(r):
		return letter
	case r == ' ' || Separates(r):
		return space
	case strings.ContainsRune("*_~`\\\ufe0f", r):
		return markup
	case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
		return letter
	case unicode.IsSymbol(r) || strings.ContainsRune("#%&@", r):
		return symbol
	}
	return punctuation
}

// Unspaced reports whether r belongs to a script written without spaces.
func Unspaced(r rune) bool {
	return r >= 0x0e00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}
