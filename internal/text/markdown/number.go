package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
)

// numberPrefixes are the letters that people put before an entry's number.
var numberPrefixes = []string{"ADR", "AD", "DEC", "DR", "DL", "D", "B", "BL", "BLK", "BLOCK", "BLOCKER", "DECISION", "P", "PRIORITY"}

// labelLen measures an entry's number, such as ADR-012 or "Decision 3". firm says
// that it needs no separator after it.
func (h *head) labelLen(s string) (n int, firm bool) {
	if !h.heading && h.Kind != entry.Decision && h.Kind != entry.Blocker {
		return 0, false
	}
	letters := 0
	for letters < len(s) && isLetter(s[letters]) {
		letters++
	}
	known := slices.Contains(numberPrefixes, strings.ToUpper(s[:letters]))
	hyphen := strings.HasPrefix(s[letters:], "-")
	start, ok := h.digitsStart(s, letters, known)
	if !ok {
		return 0, false
	}
	n, digits := digitsEnd(s, start, hyphen)
	if digits == 0 || letters == 0 && digits > 4 {
		return 0, false
	}
	if letters == 0 && strings.HasPrefix(s[n:], ". ") {
		return n, true
	}
	if known && isLetterSuffix(s[n:]) {
		n++
	}
	if n == len(s) && !h.heading {
		return 0, false
	}
	// "Decision 7 was wrong" is a sentence, unless it is a heading.
	headedWord := letters > 1 && h.heading
	return n, known && (hyphen || headedWord)
}

// digitsStart returns where a number's digits may start, after the first letters
// of s. It reports false if those letters start no number.
func (h *head) digitsStart(s string, letters int, known bool) (int, bool) {
	rest := s[letters:]
	spelledOut := known && letters > 2 && strings.HasPrefix(rest, " ")
	switch {
	case letters == 0 && h.heading: // "3" or "#3"
		return len(s) - len(strings.TrimPrefix(s, "#")), true
	case spelledOut && !h.cell: // "Decision 3" or "Decision #3"
		return len(s) - len(strings.TrimPrefix(rest[1:], "#")), true
	case h.heading && !known: // a project's own series, such as "AUTH-3"
		return letters, strings.HasPrefix(rest, "-") && letters < 7 && allCaps(s[:letters])
	}
	return letters, known
}

// digitsEnd returns the offset after a number's last digit, and how many it has.
// Hyphens may stand between them, and with capitals set so may those: "D-API-2".
func digitsEnd(s string, start int, capitals bool) (end, digits int) {
	end = start
	for i := start; i < min(len(s), 32); i++ {
		switch b := s[i]; {
		case isDigit(b):
			end, digits = i+1, digits+1
		case b == '-' || capitals && isUpper(b):
		default:
			return end, digits
		}
	}
	return end, digits
}

// isLetterSuffix accepts the "a" of "ADR-7a".
func isLetterSuffix(s string) bool { return s != "" && isLower(s[0]) && wordLen(s) == 1 }
