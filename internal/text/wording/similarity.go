package wording

import (
	"slices"
	"strings"
	"unicode/utf8"
)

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

// Misspells reports whether two words differ by one slip: a letter that is missing, wrong,
// or swapped with the next. Short words and those with digits mean something else after one.
func Misspells(word, other string) bool {
	a, b := []rune(word), []rune(other)
	if max(len(a), len(b)) < 5 || strings.ContainsFunc(word+other, isDigit) {
		return false
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == 2 && len(b) == 2 {
		return a[0] == b[1] && a[1] == b[0]
	}
	return max(len(a), len(b)) == 1
}
