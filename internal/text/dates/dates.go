// Package dates reads days as people write them, and counts days between them.
package dates

import (
	"strings"
	"time"
	"unicode/utf8"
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
	// This runs for every date in a file, so it avoids fmt.
	digit := func(n int) byte { return byte('0' + (n%10+10)%10) }
	return string([]byte{
		digit(year / 1000), digit(year / 100), digit(year / 10), digit(year), '-',
		digit(d.month / 10), digit(d.month), '-',
		digit(d.day / 10), digit(d.day),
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
		d, ok = c.numeric()
		if !ok {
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
		inToken := prev < utf8.RuneSelf && (isAlphanumeric(byte(prev)) || joinsName(byte(prev)))
		if !inToken {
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
	if isAlphanumeric(rest[0]) {
		return true
	}
	return len(rest) > 1 && joinsName(rest[0]) && isAlphanumeric(rest[1])
}

// joinsName accepts the characters between the parts of a file name or a version.
func joinsName(b byte) bool {
	switch b {
	case '-', '_', '.', '/':
		return true
	}
	return false
}

func valid(year, month, day int) bool {
	if year == 0 {
		year = 2000 // a leap year, so that 29 February passes
	}
	if month < 1 || month > 12 || day < 1 {
		return false
	}
	return day <= 28 || day <= time.Date(year, time.Month(month)+1, 0, 0, 0, 0, 0, time.UTC).Day()
}
