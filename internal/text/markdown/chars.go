package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// span is a range of bytes.
type span struct{ from, to int }

func (s span) of(line string) string { return line[s.from:s.to] }

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\n' }

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isLower(b byte) bool { return 'a' <= b && b <= 'z' }

func isUpper(b byte) bool { return 'A' <= b && b <= 'Z' }

// isLetter accepts only ASCII letters.
func isLetter(b byte) bool { return isLower(b | 0x20) }

func isWordByte(b byte) bool { return isLetter(b) || isDigit(b) }

// opensEmphasis reports whether s starts with the marks of bold or strikethrough.
func opensEmphasis(s string) bool { return strings.HasPrefix(s, "**") || strings.HasPrefix(s, "~~") }

// endsInColon accepts the full-width colon too.
func endsInColon(s string) bool { return strings.HasSuffix(s, ":") || strings.HasSuffix(s, "：") }

// skipBlanks returns the offset after the spaces and tabs that start at i.
func skipBlanks(line string, i int) int {
	for i < len(line) && (line[i] == ' ' || line[i] == '\t') {
		i++
	}
	return i
}

// wordLen measures the letters, of any script, that s starts with.
func wordLen(s string) int {
	for i, r := range s {
		if (r < 'a' || r > 'z') && !unicode.IsLetter(r) {
			return i
		}
	}
	return len(s)
}

func startsWithLetter(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(r)
}

// allCaps reports whether text is free of lower-case letters.
func allCaps(s string) bool { return s == strings.ToUpper(s) }

const ticks = "✅✔☑✓"

// tickLen measures a leading check mark with the space after it.
func tickLen(s string) int {
	if r, size := utf8.DecodeRuneInString(s); size > 1 && strings.ContainsRune(ticks, r) {
		return len(s) - len(strings.TrimLeft(s[size:], "\ufe0f "))
	}
	return 0
}

// iconLen measures leading emoji with the space after them.
func iconLen(s string) int {
	if s == "" || s[0] < utf8.RuneSelf {
		return 0
	}
	return len(s) - len(strings.TrimLeftFunc(s, inIcon))
}

func inIcon(r rune) bool {
	const variationSelector, zeroWidthJoiner = 0xfe0f, 0x200d
	switch r {
	case ' ', variationSelector, zeroWidthJoiner:
		return true
	}
	return r >= utf8.RuneSelf && unicode.IsSymbol(r)
}
