package dates

import (
	"strings"
	"unicode"

	"github.com/daybook/daybook/internal/text/vocab"
)

// numeric reads 2026-12-25, 2026年12月25日, 25.12.2026, 12/25/2026 and 12/25.
func (c *cursor) numeric() (Date, bool) {
	first, width := c.number()
	if width == 4 {
		return c.yearFirst(first)
	}
	sep := c.oneOf("/", ".", "-")
	second, secondWidth := c.number()
	secondFits := secondWidth == 1 || secondWidth == 2
	if width > 2 || sep == "" || !secondFits {
		return Date{}, false
	}
	d := Date{month: first, day: second}
	if c.take(sep) {
		year, yearWidth := c.number()
		if yearWidth == 2 && sep == "/" {
			year += 2000
		}
		if !plausible(year) {
			return Date{}, false
		}
		d.year = year
	} else if sep != "/" { // 1.2 and 1-2 are no dates
		return Date{}, false
	}
	d.Loose = d.year == 0
	if sep == "." || first > 12 {
		d.month, d.day = second, first
	} else {
		d.Swappable = second <= 12 && first != second
	}
	return d, true
}

// yearFirst reads the month and day that follow a year.
func (c *cursor) yearFirst(year int) (Date, bool) {
	d := Date{year: year}
	sep := c.oneOf("-", "/", ".", "年", "년 ", "년")
	d.month, _ = c.number()
	switch cjk := len(sep) > 1; {
	case cjk && c.oneOf("月", "월 ", "월") != "":
		d.day, _ = c.number()
		c.oneOf("日", "일")
	case len(sep) == 1 && c.take(sep):
		d.day, _ = c.number()
	default:
		return Date{}, false
	}
	return d, plausible(year)
}

// dayFirst reads 3 March 2026, 3. März 2026 and 3 de marzo de 2026.
func (c *cursor) dayFirst() (Date, bool) {
	day, width := c.number()
	c.oneOf("st", "nd", "rd", "th", "er", ".")
	if width > 2 || c.oneOf(" de ", " of ", " ", "-") == "" {
		return Date{}, false
	}
	d := Date{day: day, month: c.month()}
	d.year = c.year()
	d.Loose = d.year == 0
	return d, true
}

// monthFirst reads Mar 03, 2026, May 27 and April 2026.
func (c *cursor) monthFirst() (Date, bool) {
	if !c.numberFollowsWord() {
		return Date{}, false
	}
	d := Date{month: c.month(), day: 1}
	if d.month == 0 {
		return Date{}, false
	}
	d.year = c.year()
	if d.year != 0 {
		return d, true
	}
	if c.oneOf(". ", " ") == "" {
		return Date{}, false
	}
	d.day, _ = c.number()
	c.oneOf("st", "nd", "rd", "th")
	d.year = c.year()
	d.Loose = d.year == 0
	return d, true
}

// month reads a word, and returns its number if it names a month, or else 0.
func (c *cursor) month() int {
	rest := c.s[c.i:]
	n := strings.IndexFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) })
	if n < 0 {
		n = len(rest)
	}
	c.i += n
	month := cursor{s: string(vocab.Month.Class(rest[:n]))}
	number, _ := month.number()
	return number
}

// year reads an optional year after a month or a day.
func (c *cursor) year() int {
	start := c.i
	dayFirst := isDigit(c.s[0]) // only then may a hyphen lead to the year: 3-Mar-2026
	if c.oneOf(", ", ". ", " de ", " ") != "" || dayFirst && c.take("-") {
		if year, _ := c.number(); plausible(year) {
			return year
		}
	}
	c.i = start
	return 0
}

func plausible(year int) bool { return year >= 1970 && year < 2200 }
