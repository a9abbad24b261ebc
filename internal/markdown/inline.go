package markdown

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/daybook/daybook/internal/wording"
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
		if j += k + n; n == width {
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
		case strings.HasPrefix(rest, "**") || strings.HasPrefix(rest, "~~"):
			n = 2
			if at, ok := open[rest[:2]]; ok && s[i-1] != ' ' && s[i-1] != '/' {
				if drop == nil {
					drop = make([]bool, len(s)+2)
				}
				drop[at], drop[at+1], drop[len(out)], drop[len(out)+1] = true, true, true, true
				delete(open, rest[:2])
			} else if len(rest) > 2 && rest[2] != ' ' && rest[2] != '/' && !gluedBefore(s, i) {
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

func gluedBefore(s string, i int) bool {
	return i > 0 && (s[i-1] == '/' || s[i-1] < utf8.RuneSelf && (unicode.IsLetter(rune(s[i-1])) || unicode.IsDigit(rune(s[i-1]))))
}

// reference reads the character reference or [[wiki link]] that s starts with.
func reference(s string) (text string, size int) {
	if link, ok := strings.CutPrefix(s, "[["); ok {
		name, _, closed := strings.Cut(link[:min(len(link), 200)], "]]")
		if !closed || name == "" || name[0] == ' ' || strings.ContainsAny(name, "[],") {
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

// OneLine joins text into one line with single spaces and no control characters.
func OneLine(s string) string {
	plain := true
	for i := 0; i < len(s) && plain; i++ {
		b := s[i]
		plain = b > ' ' && b != 0x7f && b != 0xc2 && (b < 0xe1 || b > 0xe3) || b == ' ' && i > 0 && i < len(s)-1 && s[i-1] != ' '
	}
	if plain {
		return s
	}
	return strings.Join(strings.FieldsFunc(s, wording.Separates), " ")
}

// Escape returns text as one line of markdown that Clean turns back into it,
// apart from the writer's own bold and strikethrough. It opens no HTML.
func Escape(text string) string {
	text = OneLine(text)
	if light := escapeHTML(text); same(Clean(light), text) {
		return light
	}
	return escapeAll(text)
}

// same reports whether two texts differ at most in emphasis and wiki-link brackets.
func same(a, b string) bool {
	if a == b {
		return true
	}
	bare := strings.NewReplacer("**", "", "~~", "", "[[", "", "]]", "")
	return a != "" && bare.Replace(a) == bare.Replace(b) && wording.Words(a) == wording.Words(b)
}

func escapeHTML(text string) string {
	if !strings.ContainsAny(text, "<\\`") {
		return text
	}
	var out strings.Builder
	code := codeSpans{s: text}
	for i := 0; i < len(text); {
		n, rest := 1, text[i:]
		switch {
		case rest[0] == '`':
			if n = code.end(i) - i; strings.Trim(rest[:n], "`") == "" { // it could pair up with one in what follows
				out.WriteString(strings.Repeat("\\`", n))
				i += n
				continue
			}
		case rest[0] == '\\' && (len(rest) == 1 || strings.IndexByte(punctuation, rest[1]) >= 0), opensHTML(rest):
			out.WriteByte('\\')
		}
		out.WriteString(rest[:n])
		i += n
	}
	return out.String()
}

func opensHTML(s string) bool {
	return len(s) > 1 && s[0] == '<' && (s[1] == '/' || s[1] == '!' || s[1] == '?' || 'a' <= s[1]|0x20 && s[1]|0x20 <= 'z')
}

func escapeAll(text string) string {
	var out strings.Builder
	for i := range len(text) {
		if strings.IndexByte("#&()*+-:<>[\\]^_`{|}~", text[i]) >= 0 {
			out.WriteByte('\\')
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// Sentence returns text as a line of markdown that starts no block of its own.
func Sentence(text string) string { return escapeBlock(Escape(text)) }

// escapeBlock keeps a line from starting a heading, quote, list, rule or fence.
func escapeBlock(s string) string {
	if s == "" {
		return s
	}
	if n := len(s) - len(strings.TrimLeft(s, "0123456789")); n > 0 && markerLen(s) > 0 {
		return s[:n] + `\` + s[n:]
	}
	if strings.HasPrefix(s, "•") {
		return "&#8226;" + s[len("•"):]
	}
	hashes := strings.TrimLeft(s, "#")
	if s[0] == '#' && (hashes == "" || hashes[0] == ' ') || s[0] == '>' || s[0] == '|' || markerLen(s) > 0 ||
		strings.Trim(s, "-=_* ") == "" || strings.HasPrefix(s, "```") || strings.HasPrefix(s, "~~~") || strings.HasPrefix(s, "<<") {
		return `\` + s
	}
	return s
}
