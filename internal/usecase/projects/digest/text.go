package digest

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
)

// dialect is a way to write the digest as lines of text.
type dialect struct {
	// title, heading and name are formats for one string.
	title, heading, name string
	escape               func(string) string
}

func inMarkdown() dialect { return dialect{"# %s", "## %s", "**%s**", escapeMarkdown} }

func inPlainText() dialect { return dialect{"%s", "--- %s ---", "%s:", oneLine} }

func (d Digest) text(in dialect) string {
	var out strings.Builder
	say := func(format string, args ...any) { _, _ = fmt.Fprintf(&out, format+"\n", args...) }
	say(in.title+"\n\n%s", in.escape(d.title()), d.span())
	for _, s := range d.sections() {
		say("\n"+in.heading, s.title)
		for _, g := range s.groups {
			say("")
			if g.name != "" {
				say(in.name+"\n", in.escape(g.name))
			}
			for _, l := range g.lines {
				if l.text != "" && l.aside != "" {
					say("- %s (%s)", in.escape(l.text), in.escape(l.aside))
				} else {
					say("- %s", in.escape(l.text+l.aside))
				}
				if l.why != "" {
					say("  - Why: %s", in.escape(l.why))
				}
			}
		}
	}
	say("\n"+in.heading+"\n", "Activity")
	say("- %s, %s", page.Count(d.Activity.Sessions, "session"), d.trend(d.Activity.Sessions, d.Before.Sessions))
	say("- %s, %s", page.Count(d.Activity.Commits, "commit"), d.trend(d.Activity.Commits, d.Before.Commits))
	return out.String()
}

func oneLine(text string) string { return markdown.OneLine(page.Safe(text)) }

// escapeMarkdown is stricter than the memory files need: a digest is passed on,
// so not even a link or an image survives.
func escapeMarkdown(text string) string {
	var out strings.Builder
	runes := []rune(oneLine(text))
	inWord := func(i int) bool {
		return 0 <= i && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	numbered := true // so far it could be a list item's number
	for i, r := range runes {
		switch {
		case r == '<':
			out.WriteString("&lt;")
			continue
		case strings.ContainsRune("\\`*[]|~", r),
			r == '_' && (!inWord(i-1) || !inWord(i+1)),
			r == '&' && i+1 < len(runes) && runes[i+1] != ' ',
			i == 0 && strings.ContainsRune("#>+-=", r),
			numbered && i > 0 && (r == '.' || r == ')') && !inWord(i+1):
			out.WriteByte('\\')
		}
		out.WriteRune(r)
		numbered = numbered && '0' <= r && r <= '9'
	}
	return out.String()
}
