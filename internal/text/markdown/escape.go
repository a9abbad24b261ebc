package markdown

import (
	"strings"

	"github.com/daybook/daybook/internal/text/wording"
)

// Escape returns text as one line of markdown that Clean turns back into it,
// apart from the writer's own bold and strikethrough. It opens no HTML.
func Escape(text string) string {
	text = OneLine(text)
	if light := escapeHTML(text); sameShown(Clean(light), text) {
		return light
	}
	return escapeAll(text)
}

// sameShown reports whether two texts differ at most in emphasis and wiki-link brackets.
func sameShown(a, b string) bool {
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
			n = code.end(i) - i
			if strings.Trim(rest[:n], "`") == "" { // an unpaired run could pair with one later in the line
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

// opensHTML reports whether s starts with a tag, a comment or a declaration.
func opensHTML(s string) bool {
	if len(s) < 2 || s[0] != '<' {
		return false
	}
	return isLetter(s[1]) || strings.IndexByte("/!?", s[1]) >= 0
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
	if startsBlock(s) || markerLen(s) > 0 || resemblesMarkup(s) {
		return `\` + s
	}
	return s
}

// resemblesMarkup accepts an empty heading, a rule, an underline and a conflict marker.
func resemblesMarkup(s string) bool {
	return strings.Trim(s, "#") == "" || strings.Trim(s, "-=_* ") == "" || strings.HasPrefix(s, "<<")
}
