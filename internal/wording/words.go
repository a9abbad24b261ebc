// Package wording compares texts by what they say, whatever a formatter has done to them.
package wording

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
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

func reduce(text string) string {
	out := make([]byte, 0, 128)
	gap, spaced := false, true
	for i := 0; i < len(text); {
		if b := text[i]; 'a' <= b && b <= 'z' && !gap {
			out, spaced, i = append(out, b), false, i+1
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		class := classOf(r)
		if r == '#' && spaced && TagLen(text[i:]) > 0 {
			class = markup
		} else if r == '-' && spaced && i+1 < len(text) && '0' <= text[i+1] && text[i+1] <= '9' {
			class = symbol
		}
		i += size
		if spaced = class == space; class == space || class == punctuation {
			gap = true
		} else if class != markup {
			if (gap || class == symbol) && len(out) > 0 {
				out = append(out, ' ')
			}
			out, gap = utf8.AppendRune(out, unicode.ToLower(r)), class == symbol
		}
	}
	return string(out)
}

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
	case 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9':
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

// TagLen returns the length of the #tag that s starts with, or 0. A tag starts
// with a letter, so #123 stays a reference. A colour such as #ff0000 is none.
func TagLen(s string) int {
	if len(s) < 2 || s[0] != '#' {
		return 0
	}
	n := nameLen(s)
	if name := strings.ToLower(s[1:max(n, 1)]); (len(name) == 6 || len(name) == 8) && strings.Trim(name, "0123456789abcdef") == "" &&
		(strings.ContainsAny(name, "0123456789") || name[0] == name[1]) {
		return 0
	}
	return n
}

func nameLen(s string) int {
	n := 0
	for i, r := range s[1:] {
		switch {
		case unicode.IsLetter(r), i > 0 && (unicode.IsDigit(r) || unicode.IsMark(r)):
			n = 1 + i + utf8.RuneLen(r)
		case i > 0 && (r == '-' || r == '_' || r == '/'):
		default:
			return n
		}
	}
	return n
}

// IsTag reports whether name, after a #, is one whole tag.
func IsTag(name string) bool { return name != "" && TagLen("#"+name) == len(name)+1 }

// Similarity returns how many words two texts share, from 0 to 1. Both
// arguments come from WordSet.
func Similarity(a, b []string) float64 {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch c := strings.Compare(a[i], b[j]); {
		case c < 0:
			i++
		case c > 0:
			j++
		default:
			shared, i, j = shared+1, i+1, j+1
		}
	}
	return 2 * float64(shared) / float64(len(a)+len(b))
}

// WordSet returns the distinct words of text, sorted. In scripts that use no
// spaces each character counts as a word.
func WordSet(text string) []string {
	var set []string
	for word := range strings.FieldsSeq(Words(text)) {
		if r, _ := utf8.DecodeRuneInString(word); Unspaced(r) {
			set = append(set, strings.Split(word, "")...)
		} else {
			set = append(set, word)
		}
	}
	slices.Sort(set)
	return slices.Compact(set)
}

// Unspaced reports whether r belongs to a script written without spaces.
func Unspaced(r rune) bool {
	return r >= 0x0e00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}
