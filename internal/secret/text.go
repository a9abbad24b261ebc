package secret

import "strings"

func isJoiner(r rune) bool { return strings.ContainsRune("-_./:,+~=", r) }
func isDigit(c byte) bool  { return c-'0' < 10 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLower(c byte) bool  { return c-'a' < 26 }
func isAlnum(c byte) bool  { return isLower(c|0x20) || isDigit(c) }

// leadingLen returns how many leading bytes of s are in the class.
func leadingLen(s string, in func(byte) bool) int {
	n := 0
	for n < len(s) && in(s[n]) {
		n++
	}
	return n
}

func count(s string, in func(byte) bool) int {
	n := 0
	for i := range len(s) {
		if in(s[i]) {
			n++
		}
	}
	return n
}

func containsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

func equalsAnyFold(s string, words ...string) bool {
	for _, word := range words {
		if len(s) == len(word) && strings.EqualFold(s, word) {
			return true
		}
	}
	return false
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

func hasSuffixFold(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix) {
			return true
		}
	}
	return false
}

func isLetter(c byte) bool   { return isLower(c | 0x20) }
func isHex(c byte) bool      { return isDigit(c) || (c|0x20)-'a' < 6 }
func isBlank(c byte) bool    { return c == ' ' || c == '\t' }
func isQuote(c byte) bool    { return c == '"' || c == '\'' || c == '`' }
func isVisible(c byte) bool  { return c > ' ' && c <= '~' }
func isNameByte(c byte) bool { return isAlnum(c) || c == '_' || c == '-' }

// inValue reports whether c can be part of a value that has no quotes.
func inValue(c byte) bool { return isVisible(c) && !isQuote(c) }

// inToken reports whether c can be part of a key in hex, base64 or URL encoding.
func inToken(c byte) bool { return isAlnum(c) || strings.IndexByte("._~+/=-%", c) >= 0 }

// trailingLen returns how many trailing bytes of s are in the class.
func trailingLen(s string, in func(byte) bool) int {
	n := 0
	for n < len(s) && in(s[len(s)-1-n]) {
		n++
	}
	return n
}

// leading returns the bytes that leadingLen counts.
func leading(s string, in func(byte) bool) string { return s[:leadingLen(s, in)] }

// trailing returns the bytes that trailingLen counts.
func trailing(s string, in func(byte) bool) string { return s[len(s)-trailingLen(s, in):] }

func all(s string, in func(byte) bool) bool { return leadingLen(s, in) == len(s) }

// window returns at most n bytes of text from at. Rules look ahead and behind
// through windows, which keeps the scan linear.
func window(text string, at, n int) string { return text[at:min(len(text), at+n)] }

// windowBefore returns at most n bytes of text that end at at.
func windowBefore(text string, at, n int) string { return text[max(0, at-n):at] }

func startsWithAny(s, chars string) bool { return s != "" && strings.IndexByte(chars, s[0]) >= 0 }

func endsWithAny(s, chars string) bool { return s != "" && strings.IndexByte(chars, s[len(s)-1]) >= 0 }

// wordList is a short list of words, separated by spaces. As a constant, it
// costs nothing at start-up.
type wordList string

// has reports whether word is in the list, as written.
func (l wordList) has(word string) bool {
	for rest := string(l); word != ""; {
		i := strings.Index(rest, word)
		if i < 0 {
			break
		}
		start := len(l) - len(rest) + i
		after := rest[i+len(word):]
		begins, ends := start == 0 || l[start-1] == ' ', after == "" || after[0] == ' '
		if begins && ends {
			return !strings.Contains(word, " ")
		}
		rest = rest[i+1:]
	}
	return false
}

// hasFold is has for a list in lower case and a word in any.
func (l wordList) hasFold(word string) bool {
	return len(word) <= len(l) && l.has(strings.ToLower(word))
}
