// Package dates reads days as people write them, and counts days between them.
package dates

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/daybook/daybook/internal/vocab"
)

// Date is a day found in text.
type Date struct {
	// Len is how many bytes of the text it took, with any time and zone.
	Len int
	// Swappable is set when day and month could be the other way round. The
	// month is then taken to come first.
	Swappable bool
	// Loose is set for the forms that are often something else: 12/20, May 27.
	Loose bool

	year, month, day int
	clock            clock
}

// Past returns the ISO day. Without a year it is the latest such day up to now.
func (d Date) Past(now time.Time) string { return d.latest(now) }

// Near returns the ISO day. Without a year it is the one nearest to now.
func (d Date) Near(now time.Time) string { return d.latest(now.AddDate(0, 6, 0)) }

func (d Date) latest(limit time.Time) string {
	year := d.year
	if year == 0 {
		year = limit.Year()
		if d.month > int(limit.Month()) || d.month == int(limit.Month()) && d.day > limit.Day() {
			year--
		}
		for !valid(year, d.month, d.day) {
			year--
		}
	}
	digit := func(n int) byte { return byte('0' + (n%10+10)%10) }
	return string([]byte{
		digit(year / 1000), digit(year / 100), digit(year / 10), digit(year), '-', digit(d.month / 10), digit(d.month), '-', digit(d.day / 10), digit(d.day),
	})
}

// Time returns the moment: midnight if no time was written, in now's zone if
// no zone was.
func (d Date) Time(now time.Time) time.Time {
	zone := now.Location()
	if d.clock.zoned {
		zone = time.FixedZone("", d.clock.offset)
	}
	day, _ := time.Parse(time.DateOnly, d.Past(now))
	return time.Date(day.Year(), day.Month(), day.Day(), 0, 0, d.clock.seconds, 0, zone)
}

// Prefix reads the date that s starts with.
func Prefix(s string) (Date, bool) {
	if s == "" {
		return Date{}, false
	}
	c := cursor{s: s}
	var d Date
	var ok bool
	if isDigit(s[0]) {
		if d, ok = c.numeric(); !ok {
			c.i = 0
			d, ok = c.dayFirst()
		}
	} else {
		d, ok = c.monthFirst()
	}
	if !ok || !valid(d.year, d.month, d.day) {
		return Date{}, false
	}
	d.clock = c.clock()
	d.Len = c.i
	return d, !continues(s[c.i:])
}

// Whole reads s as one date and nothing else.
func Whole(s string) (Date, bool) {
	s = strings.TrimSpace(s)
	d, ok := Prefix(s)
	return d, ok && d.Len == len(s)
}

// Find returns the first date with a year in s, and where it starts.
func Find(s string) (d Date, at int, ok bool) {
	prev := ' '
	for i, r := range s {
		inName := prev == '/' || prev == '-' || prev == '_' || prev == '.'
		inWord := prev < utf8.RuneSelf && (unicode.IsLetter(prev) || unicode.IsDigit(prev))
		if !inName && !inWord {
			if d, ok := Prefix(s[i:]); ok && !d.Loose {
				return d, i, true
			}
		}
		prev = r
	}
	return Date{}, 0, false
}

// continues reports whether rest makes what came before it part of a longer
// token, such as a file name or a version.
func continues(rest string) bool {
	if rest == "" {
		return false
	}
	if isDigit(rest[0]) || isLetter(rest[0]) {
		return true
	}
	return len(rest) > 1 && strings.IndexByte("-_./", rest[0]) >= 0 && (isDigit(rest[1]) || isLetter(rest[1]))
}

func valid(year, month, day int) bool {
	if year == 0 {
		year = 2000 // a leap year, so that 29 February passes
	}
	return month >= 1 && month <= 12 && day >= 1 &&
		(day <= 28 || day <= time.Date(year, time.Month(month)+1, 0, 0, 0, 0, 0, time.UTC).Day())
}

// Between returns the number of days from one ISO day to another.
func Between(from, to string) int {
	a, errA := time.Parse(time.DateOnly, from)
	b, errB := time.Parse(time.DateOnly, to)
	if errA != nil || errB != nil {
		return 0
	}
	return int((b.Unix() - a.Unix()) / 86400)
}

// Add returns the ISO day n days after day.
func Add(day string, n int) string {
	t, _ := time.Parse(time.DateOnly, day)
	return t.AddDate(0, 0, n).Format(time.DateOnly)
}

// Day returns the ISO day of t where now is.
func Day(t, now time.Time) string { return t.In(now.Location()).Format(time.DateOnly) }

// numeric reads 2026-12-25, 2026年12月25日, 25.12.2026, 12/25/2026 and 12/25.
func (c *cursor) numeric() (Date, bool) {
	first, width := c.number()
	if width == 4 {
		return c.yearFirst(first)
	}
	sep := c.oneOf("/", ".", "-")
	second, secondWidth := c.number()
	if width > 2 || sep == "" || secondWidth == 0 || secondWidth > 2 {
		return Date{}, false
	}
	d := Date{month: first, day: second}
	if c.take(sep) {
		year, yearWidth := c.number()
		if yearWidth == 2 && sep == "/" {
			year += 2000
		}
		if d.year = year; !plausible(year) {
			return Date{}, false
		}
	} else if d.Loose = true; sep != "/" {
		return Date{}, false
	}
	if sep == "." || first > 12 {
		d.month, d.day = second, first
	} else {
		d.Swappable = second <= 12 && first != second
	}
	return d, true
}

func (c *cursor) yearFirst(year int) (Date, bool) {
	d := Date{year: year}
	sep := c.oneOf("-", "/", ".", "年", "년 ", "년")
	d.month, _ = c.number()
	cjk := len(sep) > 1
	if sep == "" || cjk && c.oneOf("月", "월 ", "월") == "" || !cjk && !c.take(sep) {
		return Date{}, false
	}
	d.day, _ = c.number()
	if cjk {
		c.oneOf("日", "일")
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
	if d.year = c.year(); d.year != 0 {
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
	if c.oneOf(", ", ". ", " de ", " ") != "" || c.i > 0 && isDigit(c.s[0]) && c.take("-") {
		if year, _ := c.number(); plausible(year) {
			return year
		}
	}
	c.i = start
	return 0
}

func plausible(year int) bool { return year >= 1970 && year < 2200 }
