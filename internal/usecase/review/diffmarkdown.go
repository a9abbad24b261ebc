package review

import (
	"strings"

	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/textdiff"
)

// Markdown is a Difference that prints as part of a pull request's description.
type Markdown struct{ Difference }

// Print implements page.Result.
func (m Markdown) Print(p *page.Page) {
	p.Block("", "## Memory\n")
	if m.empty() {
		p.Block("", "\nNo change.\n")
	}
	m.show(description{p})
}

type description struct{ *page.Page }

func (d description) heading(title string) { d.Block("", "\n### "+title+"\n\n") }

func (d description) item(label string, text []textdiff.Piece, _ string) {
	d.Linef("- **%s:**%s", inert(capital(label)), marked(text))
}

func (d description) field(label string, text []textdiff.Piece) {
	d.Linef("  - %s:%s", capital(label), marked(text))
}

func marked(text []textdiff.Piece) string {
	var out strings.Builder
	for _, piece := range text {
		switch words := inert(piece.Text); piece.Op {
		case textdiff.Removed:
			out.WriteString(" <del>" + words + "</del>")
		case textdiff.Added:
			out.WriteString(" <ins>" + words + "</ins>")
		default:
			out.WriteString(" " + words)
		}
	}
	return out.String()
}

// inert returns text that renders as itself in the middle of a line. A forge
// acts on "@name", "fixes #12" and "fixes https://…" even when they are escaped,
// so a word joiner, which has no width, goes inside them.
func inert(text string) string {
	const joiner = "&#8288;"
	var out strings.Builder
	text = page.Safe(text)
	for i := 0; i < len(text); i++ {
		c, rest := text[i], text[i+1:]
		switch {
		case c == '<':
			out.WriteString("&lt;")
		case c == '>':
			out.WriteString("&gt;")
		case c == '&':
			out.WriteString("&amp;")
		case strings.IndexByte("\\`*_[]~|$", c) >= 0:
			out.WriteString(`\` + string(c))
		default:
			out.WriteByte(c)
		}
		number := rest != "" && '0' <= rest[0] && rest[0] <= '9'
		inURL := c == ':' && strings.HasPrefix(rest, "//")
		inIssue := number && (c == '#' || strings.EqualFold(text[max(0, i-2):i+1], "GH-"))
		if c == '@' || inURL || inIssue {
			out.WriteString(joiner)
		}
	}
	return out.String()
}
