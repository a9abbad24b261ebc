package index

import (
	"strings"
	"time"
	"unicode"

	"github.com/daybook/daybook/internal/index/segment"
	"github.com/daybook/daybook/internal/text/dates"
)

// period is a run of days that a query names. The zero value is none.
type period struct{ first, last segment.Day }

// lateDays is how long after an event people still write it down.
const lateDays = 7

// nearness is 1 for a day in the period, 1/2 for one just after it, and else 0.
func (p period) nearness(day segment.Day) float32 {
	switch {
	case p.first == 0 || day < p.first || int(day) > int(p.last)+lateDays:
		return 0
	case day > p.last:
		return 0.5
	}
	return 1
}

// findPeriod returns the first day, week or month that text names, and text without it.
func findPeriod(text, today string) (period, string) {
	now, err := time.Parse(time.DateOnly, today)
	if err != nil {
		return period{}, text
	}
	for i := range text {
		if i > 0 && !strings.ContainsRune(" \t\n(", rune(text[i-1])) {
			continue
		}
		first, last, n := relative(text[i:], now)
		if n == 0 {
			first, last, n = absolute(text[i:], now)
		}
		if n > 0 {
			return period{dayOf(first), dayOf(last)}, text[:i] + text[i+n:]
		}
	}
	return period{}, text
}

func dayOf(t time.Time) segment.Day { return segment.ParseDay(t.Format(time.DateOnly)) }

// absolute reads a date such as 2026-03-05, 5 March or March 2026, and returns its length.
func absolute(s string, now time.Time) (first, last time.Time, n int) {
	d, ok := dates.Prefix(s)
	if !ok || d.Loose && strings.Contains(s[:d.Len], "/") {
		return first, last, 0
	}
	first, _ = time.Parse(time.DateOnly, d.Past(now))
	numbers := strings.FieldsFunc(s[:d.Len], func(r rune) bool { return !unicode.IsDigit(r) })
	if len(numbers) == 1 && !d.Loose {
		return first, first.AddDate(0, 1, -1), d.Len
	}
	return first, first, d.Len
}

// relative reads a phrase such as "yesterday" or "in March", and returns its length.
func relative(s string, now time.Time) (first, last time.Time, n int) {
	// starts reports whether s begins with a phrase, and sets n to its length.
	starts := func(before, word string) bool {
		n = len(before) + len(word)
		if len(s) < n {
			return false
		}
		return strings.EqualFold(s[:len(before)], before) && strings.EqualFold(s[len(before):n], word) && endsWord(s[n:])
	}
	monday, month := now.AddDate(0, 0, -(int(now.Weekday())+6)%7), now.AddDate(0, 0, 1-now.Day())
	switch {
	case starts("", "today"):
		return now, now, n
	case starts("", "yesterday"):
		return now.AddDate(0, 0, -1), now.AddDate(0, 0, -1), n
	case starts("this ", "week"):
		return monday, now, n
	case starts("last ", "week"):
		return monday.AddDate(0, 0, -7), monday.AddDate(0, 0, -1), n
	case starts("this ", "month"):
		return month, now, n
	case starts("last ", "month"):
		return month.AddDate(0, -1, 0), month.AddDate(0, 0, -1), n
	}
	for back := range 7 {
		day := time.Weekday((int(now.Weekday()) + 6 - back) % 7)
		if starts("on ", day.String()) || starts("last ", day.String()) {
			first = now.AddDate(0, 0, -1-back)
			return first, first, n
		}
	}
	for back := range 12 {
		if starts("in ", time.Month((int(now.Month())+11-back)%12+1).String()) {
			if _, dated := dates.Prefix(s[len("in "):]); !dated {
				first = month.AddDate(0, -back, 0)
				return first, first.AddDate(0, 1, -1), n
			}
		}
	}
	return first, last, 0
}

// endsWord reports whether rest, the text after a word, is not more of that word.
func endsWord(rest string) bool {
	return rest == "" || strings.IndexByte(" \t\r\n.,;:?!)'", rest[0]) >= 0
}
