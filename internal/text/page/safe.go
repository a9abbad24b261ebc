package page

import (
	"strings"
	"unicode"
)

// Safe returns text as part of one line, without what would steer a terminal.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		const lineSeparator, paragraphSeparator, byteOrderMark = 0x2028, 0x2029, 0xfeff
		switch r {
		case '\t':
			return r
		case '\n', '\r', lineSeparator, paragraphSeparator:
			return ' '
		}
		if unicode.IsControl(r) || changesDirection(r) || r == byteOrderMark {
			return -1
		}
		return r
	}, text)
}

// changesDirection accepts the characters that make a terminal show text in another order.
func changesDirection(r rune) bool {
	override := 0x202a <= r && r <= 0x202e
	isolate := 0x2066 <= r && r <= 0x2069
	return override || isolate
}

// ForModel keeps stored text from closing or opening the tags that a client
// wraps it in.
func ForModel(text string) string {
	return strings.NewReplacer("</", `<\/`, "<system", `<\system`).Replace(text)
}
