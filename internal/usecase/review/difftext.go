package review

import (
	"fmt"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/textdiff"
)

// layout is a way to show a Difference. Text is given as runs of words, which
// are all Same unless they mark an edit.
type layout interface {
	heading(title string)
	item(label string, text []textdiff.Piece, place string)
	field(label string, text []textdiff.Piece)
}

func plain(text string) []textdiff.Piece { return []textdiff.Piece{{Op: textdiff.Same, Text: text}} }

func (d Difference) empty() bool {
	return len(d.Sessions)+len(d.Changes)+len(d.Order)+len(d.Folded) == 0 && d.Identity == nil
}

func (d Difference) show(l layout) {
	for i, c := range d.Changes {
		if i == 0 || c.Kind != d.Changes[i-1].Kind {
			l.heading(title(c.Kind))
		}
		c.show(l)
	}
	if len(d.Order) > 0 {
		l.heading("New order of priorities")
	}
	for i, text := range d.Order {
		l.item(fmt.Sprint(i+1), plain(text), "")
	}
	if d.Identity != nil {
		l.heading("Identity")
		l.item(string(Edited), d.Identity.words(), "")
	}
	if len(d.Sessions) > 0 {
		l.heading("Sessions")
	}
	for _, s := range d.Sessions {
		l.item(strings.TrimSuffix(s.At.Format("2006-01-02 15:04, ")+s.Author, ", "), plain(s.Summary), "")
		for _, next := range s.Next {
			l.field("next", plain(next))
		}
		for _, note := range s.Notes {
			l.field("note", plain(note))
		}
	}
	if len(d.Folded) > 0 {
		l.heading("Folded into the state files")
		l.item(page.Count(len(d.Folded), "handoff"), plain(page.Some(d.Folded, 3)), "")
	}
	if len(d.Unread) > 0 {
		l.heading("Unread, and so not compared")
	}
	for _, u := range d.Unread {
		l.item(fmt.Sprintf("%s:%d", u.File, u.Line), plain(u.Reason), "")
	}
}

func title(kind entry.Kind) string {
	switch kind {
	case entry.Priority:
		return "Priorities"
	case entry.Weekly:
		return "This week"
	case entry.Skip:
		return "Dead ends"
	}
	return capital(string(kind)) + "s"
}

func capital(word string) string {
	if word == "" || word[0] < 'a' || word[0] > 'z' {
		return word
	}
	return strings.ToUpper(word[:1]) + word[1:]
}

func (c Change) show(l layout) {
	text, rest := plain(c.Text), c.Edits
	if len(rest) > 0 && rest[0].Field == "text" {
		text, rest = rest[0].words(), rest[1:]
	}
	place := c.Place()
	if c.Change == Removed {
		place = ""
	}
	l.item(c.verb(), text, place)
	for _, e := range rest {
		l.field(e.Field, e.words())
	}
	if !c.New {
		return
	}
	e := entry.Entry{Why: c.Why, Rejected: c.Rejected, Supersedes: c.Supersedes, Next: c.Next, Detail: c.Detail, Tags: c.Tags, Expires: c.Expires, Pinned: c.Pinned}
	if c.Due != nil {
		e.Due = *c.Due
	}
	for _, f := range fields(e) {
		if f[1] != "" {
			l.field(f[0], plain(f[1]))
		}
	}
}

// verb returns the change as people say it of such an entry.
func (c Change) verb() string {
	switch {
	case c.Change == Added && c.Kind == entry.Decision:
		return "decided"
	case c.Change == Added && c.Kind == entry.Thread:
		return "opened"
	case c.Change == Closed && c.Kind == entry.Blocker:
		return "unblocked"
	}
	return string(c.Change)
}

// Print implements page.Result.
func (d Difference) Print(p *page.Page) {
	lead := "memory since"
	if d.empty() {
		lead = "memory is unchanged since"
	}
	p.Linef("%s", strings.TrimSuffix(fmt.Sprintf("%s %s (%.7s)", lead, d.Base, d.Commit), " ()"))
	d.show(terminal{p})
}

type terminal struct{ *page.Page }

func (t terminal) heading(title string) { t.Heading(strings.ToUpper(title), "") }

func (t terminal) item(label string, text []textdiff.Piece, place string) {
	t.Put(page.Plain, "  "+label+":")
	t.words(text)
	if place != "" {
		t.Put(page.Dim, "  "+place)
	}
	t.End()
}

func (t terminal) field(label string, text []textdiff.Piece) {
	t.Put(page.Dim, "    "+label+":")
	t.words(text)
	t.End()
}

// words marks changes as git's word diff does.
func (t terminal) words(text []textdiff.Piece) {
	for _, piece := range text {
		t.Put(page.Plain, " ")
		switch piece.Op {
		case textdiff.Removed:
			t.Put(page.Red, "[-"+piece.Text+"-]")
		case textdiff.Added:
			t.Put(page.Green, "{+"+piece.Text+"+}")
		default:
			t.Put(page.Plain, piece.Text)
		}
	}
}
