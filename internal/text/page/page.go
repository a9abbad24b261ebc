// Package page lays out text for a person. Whatever passes through it stays
// text: no stored entry can move the cursor, set a colour or start a line.
package page

import (
	"fmt"
	"strings"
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
	text = Safe(text)
	if p.Colour && style != Plain && text != "" {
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
	p.Put(Plain, "  "+text)
	if aside != "" {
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
