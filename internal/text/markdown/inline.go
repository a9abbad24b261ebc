package markdown

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/daybook/daybook/internal/text/wording"
)

const punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// codeSpans finds the code spans of one line in linear time.
type codeSpans struct {
	s        string
	unpaired map[int]bool // widths of backtick runs known to have no partner
}

// end returns where the run of backticks at i ends, with its span if it opens one.
func (c *codeSpans) end(i int) int {
	run := func(at int) int { return len(c.s) - at - len(strings.TrimLeft(c.s[at:], "`")) }
	width := run(i)
	for j := i + width; !c.unpaired[width]; {
		k := strings.IndexByte(c.s[j:], '`')
		if k < 0 {
			if c.unpaired == nil {
				c.unpaired = map[int]bool{}
			}
			c.unpaired[width] = true
			break
		}
		n := run(j + k)
		j += k + n
		if n == width {
			return j
		}
	}
	return i + width
}

// Clean turns a line of markdown into the text that it shows: without escapes,
// bold, strikethrough and wiki-link brackets. Code spans stay as written.
func Clean(s string) string {
	s = OneLine(s)
	if !strings.ContainsAny(s, "\\*~&[") {
		return s
	}
	out := make([]byte, 0, len(s))
	code := codeSpans{s: s}
	open := map[string]int{} // where in out an unmatched ** or ~~ stands
	var drop []bool
	for i := 0; i < len(s); {
		n := 1
		switch rest := s[i:]; {
		case rest[0] == '\\' && len(rest) > 1 && strings.IndexByte(punctuation, rest[1]) >= 0:
			out, i = append(out, rest[1]), i+2
			continue
		case rest[0] == '`':
			n = code.end(i) - i
		case rest[0] == '&' || rest[0] == '[':
			if text, size := reference(rest); size > 0 {
				out, i = append(out, text...), i+size
				continue
			}
		case opensEmphasis(rest):
			n = 2
			if at, ok := open[rest[:2]]; ok && !blocksEmphasis(s[i-1]) {
				if drop == nil {
					drop = make([]bool, len(s)+2)
				}
				drop[at], drop[at+1], drop[len(out)], drop[len(out)+1] = true, true, true, true
				delete(open, rest[:2])
			} else if canOpenEmphasis(s, i) {
				open[rest[:2]] = len(out)
			}
		}
		out, i = append(out, s[i:i+n]...), i+n
	}
	if drop != nil {
		kept := out[:0]
		for i, b := range out {
			if !drop[i] {
				kept = append(kept, b)
			}
		}
		out = kept
	}
	return OneLine(string(out))
}

// canOpenEmphasis reports whether the two marks at i start a word. Those in 2**8
// and in src/**/x do not.
func canOpenEmphasis(s string, i int) bool {
	if i+2 >= len(s) || blocksEmphasis(s[i+2]) {
		return false
	}
	return i == 0 || s[i-1] != '/' && !isWordByte(s[i-1])
}

// blocksEmphasis reports whether b, just inside a pair of marks, makes them plain text.
func blocksEmphasis(b byte) bool { return b == ' ' || b == '/' }

// reference reads the character reference or [[wiki link]] that s starts with.
func reference(s string) (text string, size int) {
	if link, ok := strings.CutPrefix(s, "[["); ok {
		name, _, closed := strings.Cut(link[:min(len(link), 200)], "]]")
		if !closed || !isPageName(name) {
			return "", 0
		}
		return name[strings.IndexByte(name, '|')+1:], len(name) + 4
	}
	name, _, closed := strings.Cut(s[:min(len(s), 12)], ";")
	if !closed {
		return "", 0
	}
	switch name {
	case "&amp":
		return "&", len(name) + 1
	case "&lt":
		return "<", len(name) + 1
	case "&gt":
		return ">", len(name) + 1
	}
	if digits, ok := strings.CutPrefix(name, "&#"); ok {
		if n, err := strconv.ParseInt(digits, 10, 32); err == nil && unicode.IsPrint(rune(n)) {
			return string(rune(n)), len(name) + 1
		}
	}
	return "", 0
}

// isPageName tells the inside of a wiki link from "[[1, 2]]" or "[[ -f x ]]".
func isPageName(s string) bool { return s != "" && s[0] != ' ' && !strings.ContainsAny(s, "[],") }

// OneLine joins text into one line with single spaces and no control characters.
func OneLine(s string) string {
	if surelyOneLine(s) {
		return s
	}
	return strings.Join(strings.FieldsFunc(s, wording.Separates), " ")
}

// surelyOneLine is a quick test that OneLine would change nothing.
func surelyOneLine(s string) bool {
	previous := byte(' ')
	for i := range len(s) {
		b := s[i]
		if mayStartSeparator(b) && (b != ' ' || previous == ' ') {
			return false
		}
		previous = b
	}
	return previous != ' '
}

// mayStartSeparator accepts the first byte of every space and control character in UTF-8.
func mayStartSeparator(b byte) bool {
	if b < 0x7f {
		return b <= ' '
	}
	switch b {
	case 0x7f, 0xc2, 0xe1, 0xe2, 0xe3:
		return true
	}
	return false
}
