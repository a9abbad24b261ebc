package dates

import (
	"strings"
	"time"
)

// clock is a time of day with an optional zone.
type clock struct {
	// seconds counts from midnight, and offset is in seconds east of UTC.
	seconds, offset int
	zoned           bool
}

// clock reads the time that may follow a date.
func (c *cursor) clock() clock {
	start := c.i
	if t, ok := runTogether(c.s[start:]); ok {
		c.i += len("-150405")
		return t
	}
	if strings.IndexByte(c.s[start:min(len(c.s), start+8)], ':') < 0 {
		return clock{}
	}
	sep := c.oneOf("T", ", ", " at ", " @ ", " ~", " (", " ")
	hour, minute, ok := c.hourAndMinute()
	if sep == "" || !ok {
		c.i = start
		return clock{}
	}
	second := 0
	if c.takeBeforeDigit(':') {
		second, _ = c.number()
		if c.takeBeforeDigit('.') {
			c.number() // fractions are dropped
		}
	}
	if half := c.oneOf(" AM", " PM", " am", " pm", "am", "pm"); half != "" {
		hour %= 12
		if strings.ContainsAny(half, "Pp") {
			hour += 12
		}
	}
	t := clock{seconds: hour*3600 + minute*60 + second%60}
	t.offset, t.zoned = c.zone()
	if sep == " (" && !c.take(")") {
		c.i = start
		return clock{}
	}
	return t
}

// runTogether reads the "-140500" of 2026-03-03-140500.
func runTogether(s string) (clock, bool) {
	const layout = "-150405"
	if len(s) < len(layout) || s[0] != '-' {
		return clock{}, false
	}
	t, err := time.Parse(layout, s[:len(layout)])
	return clock{seconds: t.Hour()*3600 + t.Minute()*60 + t.Second()}, err == nil
}

// RunTogether reports whether s starts with a day and time such as 2026-03-03-140500.
func RunTogether(s string) bool {
	_, ok := runTogether(s[min(len(s), len(time.DateOnly)):])
	return ok
}

func (c *cursor) hourAndMinute() (hour, minute int, ok bool) {
	hour, width := c.number()
	if width == 0 || hour > 24 || !c.take(":") {
		return 0, 0, false
	}
	minute, width = c.number()
	return hour, minute, width == 2 && minute <= 59
}

// zone reads Z, UTC, +0100, +01:00 or UTC+1. known is false if there is none.
func (c *cursor) zone() (offset int, known bool) {
	utc := c.oneOf("Z", " UTC", " GMT") != ""
	start := c.i
	sign := c.oneOf(" +", " -", "+", "-")
	hhmm, width := c.number()
	// Bare hours need "UTC" or the time right before their sign: "14:05 -3" has no zone.
	mayBeHours := utc || len(sign) == 1
	if width <= 2 && c.takeBeforeDigit(':') {
		minutes, _ := c.number()
		hhmm, width = hhmm*100+minutes, 4
	} else if mayBeHours && (width == 1 || width == 2) {
		hhmm, width = hhmm*100, 4
	}
	if sign == "" || width != 4 || hhmm > 1500 {
		c.i = start
		if !utc {
			c.skipZoneName()
		}
		return 0, utc
	}
	offset = hhmm/100*3600 + hhmm%100*60
	if strings.HasSuffix(sign, "-") {
		offset = -offset
	}
	return offset, true
}

// skipZoneName skips an abbreviation such as CET, which names no single offset.
func (c *cursor) skipZoneName() {
	rest, spaced := strings.CutPrefix(c.s[c.i:], " ")
	n := 0
	for n < len(rest) && isLetter(rest[n]) {
		n++
	}
	if spaced && isZoneName(rest[:n]) {
		c.i += 1 + n
	}
}

func isZoneName(word string) bool {
	short := len(word) >= 2 && len(word) <= 4
	return short && strings.HasSuffix(word, "T") && word == strings.ToUpper(word)
}
