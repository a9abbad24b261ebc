package dates

import "strings"

// cursor reads a string from left to right.
type cursor struct {
	s string
	i int
}

// take moves past prefix if that comes next.
func (c *cursor) take(prefix string) bool {
	if !strings.HasPrefix(c.s[c.i:], prefix) {
		return false
	}
	c.i += len(prefix)
	return true
}

// oneOf takes the first of the choices that comes next, and returns it.
func (c *cursor) oneOf(choices ...string) string {
	for _, choice := range choices {
		if c.take(choice) {
			return choice
		}
	}
	return ""
}

// number reads up to nine digits. width is how many there were.
func (c *cursor) number() (n, width int) {
	for c.i < len(c.s) && isDigit(c.s[c.i]) && width < 9 {
		n = n*10 + int(c.s[c.i]-'0')
		c.i++
		width++
	}
	return n, width
}

// takeBeforeDigit moves past sep if a digit follows it.
func (c *cursor) takeBeforeDigit(sep byte) bool {
	if c.i+1 >= len(c.s) || c.s[c.i] != sep || !isDigit(c.s[c.i+1]) {
		return false
	}
	c.i++
	return true
}

func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func isAlphanumeric(b byte) bool { return isDigit(b) || isLetter(b) }

// numberFollowsWord is a quick test for a month's name and its day or year.
func (c *cursor) numberFollowsWord() bool {
	rest := c.s[c.i:min(len(c.s), c.i+20)]
	space := strings.IndexByte(rest, ' ')
	if space < 3 || space+1 == len(rest) {
		return false
	}
	return isDigit(rest[space+1]) || strings.HasPrefix(rest[space:], " de ")
}
