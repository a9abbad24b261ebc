// Package page lays out text for a person. Whatever passes through it stays
// text: no stored entry can move the cursor, set a colour or start a line.
package page

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/daybook/daybook/internal/dates"
)

// Result is what a command returns. Its fields are its JSON, and Print is its text.
type Result interface {
	Print(p *Page)
}

// Failing is a Result that can call for exit code 3.
type Failing interface {
	NeedsPerson() bool
}

// Page collects lines.
type Page struct {
	// Colour allows ANSI styles.
	Colour bool
	out    strings.Builder
}

// Text returns a result as plain text.
func Text(r Result) string {
	var p Page
	r.Print(&p)
	return p.String()
}

func (p *Page) String() string { return p.out.String() }

// Style is a way to set text off, where there is colour.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
)

// Put adds text to the current line.
func (p *Page) Put(style Style, text string) *Page {
	if text = Safe(text); p.Colour && style != Plain && text != "" {
		text = "\x1b[" + string(style) + "m" + text + "\x1b[0m"
	}
	p.out.WriteString(text)
	return p
}

// End ends the current line.
func (p *Page) End() { p.out.WriteByte('\n') }

// Linef adds one line.
func (p *Page) Linef(format string, args ...any) { p.Put(Plain, fmt.Sprintf(format, args...)).End() }

// Heading adds a line that starts with a label.
func (p *Page) Heading(label, rest string) { p.Put(Bold, label).Put(Plain, rest).End() }

// Item adds an indented line with an aside after it.
func (p *Page) Item(text, aside string) {
	if p.Put(Plain, "  "+text); aside != "" {
		p.Put(Dim, " "+aside)
	}
	p.End()
}

// Warn adds a line for each warning.
func (p *Page) Warn(warnings ...string) {
	for _, w := range warnings {
		p.Put(Yellow, "warning: ").Put(Plain, w).End()
	}
}

// Block adds several lines of text, each after the indent.
func (p *Page) Block(indent, text string) {
	for line := range strings.Lines(text) {
		p.Put(Plain, strings.TrimRight(indent+line, " \r\n")).End()
	}
}

// Diff adds a unified diff.
func (p *Page) Diff(diff string) {
	for line := range strings.Lines(diff) {
		style := Plain
		switch {
		case strings.HasPrefix(line, "+++ ") || strings.HasPrefix(line, "--- "):
			style = Bold
		case line[0] == '+':
			style = Green
		case line[0] == '-':
			style = Red
		case line[0] == '@':
			style = Dim
		}
		p.Put(style, strings.TrimRight(line, "\n")).End()
	}
}

// Safe returns text as part of one line, without what would steer a terminal.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return r
		case r == '\n' || r == '\r' || r == 0x2028 || r == 0x2029:
			return ' '
		case unicode.IsControl(r), 0x202a <= r && r <= 0x202e, 0x2066 <= r && r <= 0x2069, r == 0xfeff:
			return -1
		}
		return r
	}, text)
}

// ForModel keeps stored text from closing or opening the tags that a client
// wraps it in.
func ForModel(text string) string {
	return strings.NewReplacer("</", `<\/`, "<system", `<\system`).Replace(text)
}

// Count returns "1 file" or "3 files".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "y") && !strings.HasSuffix(noun, "ay"):
		noun = noun[:len(noun)-1] + "ies"
	default:
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Some lists the first few names, and counts the rest.
func Some(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

// Day returns an ISO day as people say it: "today", "Mon 28 Dec", or itself if far off.
func Day(day string, now time.Time) string {
	t, err := time.Parse(time.DateOnly, day)
	switch days := dates.Between(now.Format(time.DateOnly), day); {
	case err != nil || days < -120 || days > 120:
		return day
	case days == 0:
		return "today"
	case days == -1:
		return "yesterday"
	case days == 1:
		return "tomorrow"
	}
	return t.Format("Mon 2 Jan")
}

// When returns a moment as people say it: "yesterday 18:10".
func When(t, now time.Time) string {
	return Day(dates.Day(t, now), now) + t.In(now.Location()).Format(" 15:04")
}

// Due describes a deadline: "due Mon 28 Dec", or "overdue by 2 days".
func Due(day string, now time.Time) string {
	if late := dates.Between(day, now.Format(time.DateOnly)); late > 0 {
		return "overdue by " + Count(late, "day")
	}
	return "due " + Day(day, now)
}

// Cut shortens text to at most n characters, at a word if it can.
func Cut(text string, n int) string {
	runes := []rune(text[:min(len(text), 4*n+4)])
	if len(runes) <= n {
		return text
	}
	runes = runes[:n-1]
	for i := len(runes) - 1; i > n*2/3; i-- {
		if runes[i] == ' ' {
			runes = runes[:i]
			break
		}
	}
	return string(runes) + "…"
}
