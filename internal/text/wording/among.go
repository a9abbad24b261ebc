package wording

import "strings"

// IsAmong reports whether a list of words, with a space between them, has one. Such a
// list is a constant, so unlike a map it costs nothing when the program starts.
func IsAmong(word, list string) bool {
	padded, wanted := " "+list+" ", " "+word+" "
	return word != "" && strings.Contains(padded, wanted)
}
