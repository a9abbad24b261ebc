package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/vocab"
)

// markedDate reads up to three words, such as "due" or "due by Friday,", and the
// date after them, at the start of s. at is where the date starts.
func markedDate(s string) (class vocab.Class, at int, d dates.Date) {
	label := ""
	for range 3 {
		n := wordLen(s[at:])
		if n == 0 {
			break
		}
		if at == 0 || vocab.Mark.Class(s[at:at+n]) != vocab.MarkWeekday {
			label = s[:at+n]
		} else if strings.HasPrefix(s[at+n:], ",") {
			n++
		}
		at = len(s) - len(strings.TrimLeftFunc(s[at+n:], precedesDate))
		if d, ok := dates.Prefix(s[at:]); ok {
			return dateLabelClass(label), at, d
		}
	}
	return "", 0, d
}

// precedesDate accepts what may stand between a label and its date.
func precedesDate(r rune) bool {
	switch r {
	case ' ', ':', '*', '(', '=', '\n', '：':
		return true
	}
	return false
}

func dateLabelClass(label string) vocab.Class {
	class := vocab.Mark.Class(label)
	if class == "" {
		class = vocab.Mark.Class(strings.TrimSuffix(label, " on"))
	}
	if class == vocab.MarkWeekday { // "Monday 2026-03-02" is just a date
		return vocab.MarkCreated
	}
	return class
}

// findDue finds a labelled deadline inside text.
func findDue(s string) (dates.Date, bool) {
	lastDigit := strings.LastIndexFunc(s, func(r rune) bool { return '0' <= r && r <= '9' })
	for i := range lastDigit {
		if i > 0 && (isWordByte(s[i-1]) || strings.IndexByte(" (*`[@", s[i-1]) < 0) {
			continue
		}
		for _, icon := range [...]string{"📅", "⏰"} {
			if rest, ok := strings.CutPrefix(s[i:], icon); ok {
				return dates.Prefix(strings.TrimLeft(rest, " \ufe0f"))
			}
		}
		// For speed: every ASCII word for a deadline starts with one of these letters.
		if s[i] < utf8.RuneSelf && strings.IndexByte("dbfv", s[i]|0x20) < 0 {
			continue
		}
		class, at, d := markedDate(s[i:min(len(s), i+80)])
		if class == vocab.MarkDue && !isOrdinaryBy(s, i, i+at+d.Len, d) {
			return d, true
		}
	}
	return dates.Date{}, false
}

// isOrdinaryBy reports whether s[from:to] is "by" or "before" with a date that is no
// deadline, as in "caused by 2026-03-01's deploy". Inside a sentence such a word
// counts only before a full date that ends it.
func isOrdinaryBy(s string, from, to int, d dates.Date) bool {
	switch {
	case s[from]|0x20 != 'b':
		return false
	case from == 0:
		return d.Loose
	case s[from-1] != ' ': // set off, as in "**By 2027-01-05**"
		return false
	}
	return d.Loose || to < len(strings.TrimRight(s, "."))
}
