package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/dates"
)

// Place is where and how new entries go into a list.
type Place struct {
	Style Style
	At    int
	// apart says that blank lines stand between entries, and rule that a rule does.
	apart, rule bool
	// top says that At is above the list's entries.
	top bool
	// joined says that At touches the list or table that the entries join.
	joined bool
}

// Apart returns the place with blank lines between the entries that go there.
func (p Place) Apart() Place {
	p.apart = true
	return p
}

// Sure reports whether the place is in a list or table whose entries are read,
// so that one which is moved there will be too.
func (p Place) Sure() bool {
	besideBullet := p.Style.Shape == entry.Bullet && p.Style.model != nil
	return p.joined && (p.Style.Shape == entry.Row || besideBullet)
}

// Place returns the top or the end of a list. In an empty list, entries follow
// its table or placeholder, or else the fallback.
func (d *Doc) Place(l *List, top bool, fallback Style) Place {
	if len(l.Items) == 0 {
		return d.emptyPlace(l, fallback)
	}
	model, neighbour := d.models(l.Items, top)
	p := Place{Style: d.StyleOf(model), At: l.Items[len(l.Items)-1].End, top: top, joined: true}
	if top {
		p.At = model.Start
	} else {
		p.Style = p.Style.Next()
	}
	if !top && model.Shape == entry.Row { // an indented item below a table is no part of it
		p.At = model.End
	}
	headed := model.Shape == entry.Headed
	p.apart = headed || model.Shape == entry.Plain
	if neighbour == nil || model.Shape == entry.Row {
		return p
	}
	between := d.Lines[min(model.End, neighbour.End):max(model.Start, neighbour.Start)]
	oneBlank := len(between) == 1 && strings.TrimSpace(between[0]) == ""
	spacedParagraphs := model.Shape == entry.Plain && len(between) > 0
	p.rule = headed && slices.ContainsFunc(between, IsRule)
	p.apart = headed || oneBlank || spacedParagraphs
	if !top && Marker(d.Lines[model.Start]) == Marker(d.Lines[neighbour.Start]) && len(between) < 2 {
		p.Style.Marker = d.StyleOf(model).Marker // a list numbered 1. 1. 1.
	}
	return p
}

// AddedAtTop reports whether the items were written by ctx, which runs day and time
// together and puts each new entry first.
func (d *Doc) AddedAtTop(items []*Item) bool {
	return len(items) > 0 && dates.RunTogether(strings.TrimLeft(d.Lines[items[0].Start], "#[ "))
}

// models returns the item whose style a new one copies, and the item next to it,
// if any, which shows how they are spaced.
func (d *Doc) models(items []*Item, top bool) (model, neighbour *Item) {
	at, next := 0, 1
	if !top {
		// Skip nested checkboxes: a new entry joins the outer list.
		at = len(items) - 1
		for items[at].Shape == entry.Bullet && Indent(d.Lines[items[at].Start]) > Indent(d.Lines[items[0].Start]) {
			at--
		}
		next = at - 1
	}
	if next < 0 || next == len(items) {
		return items[at], nil
	}
	return items[at], items[next]
}

func (d *Doc) emptyPlace(l *List, fallback Style) Place {
	for _, b := range l.Section.Body {
		switch line := d.Lines[b.Start]; b.Type {
		case Table:
			if c, named := ReadColumns(Header(line), l.Kind); named && !d.GeneratedIndex(b) {
				return Place{Style: rowStyle(c, d.Opts), At: b.End, joined: true}
			}
		case ListItem:
			if marker := Marker(line); len(marker) < len(line) && Placeholder(line) {
				fallback.Marker = marker
				return Place{Style: fallback, At: b.Start, joined: true, top: true}
			}
		}
	}
	return d.BodyPlace(l.Section, fallback)
}

// BodyPlace returns the end of a section's own body, as the start of a new list.
func (d *Doc) BodyPlace(s *Section, style Style) Place {
	return Place{Style: style, At: s.BodyEnd(), apart: style.Shape == entry.Headed}
}

// TopPlace returns the line under a section's heading, as the start of a new list.
func (d *Doc) TopPlace(s *Section, style Style) Place { return Place{Style: style, At: s.Heading.End} }

// Insert returns the splice that puts entries, each a run of lines, at a place.
func (d *Doc) Insert(p Place, entries [][]string) Splice {
	var gap, lines []string
	if slices.ContainsFunc(entries, listsRecord) || p.Style.model != nil && listsRecord(p.Style.model.lines) {
		p.apart = true
	}
	if p.rule {
		gap = []string{"", "---", ""}
	} else if p.apart {
		gap = []string{""}
	}
	for i, e := range entries {
		if i > 0 {
			lines = append(lines, gap...)
		}
		lines = append(lines, e...)
	}
	switch {
	case !p.joined:
		return d.Paragraph(p.At, lines)
	case p.top:
		lines = append(lines, gap...)
		if !d.Blank(p.At-1) && p.Style.Shape != entry.Row && p.Style.Shape != entry.Bullet {
			lines = append([]string{""}, lines...)
		}
	default:
		lines = append(gap, lines...)
		if d.needsBlankAfter(p) {
			lines = append(lines, "")
		}
	}
	return Splice{From: p.At, To: p.At, Lines: lines}
}

// needsBlankAfter reports whether entries put at a place must be kept apart from what follows.
func (d *Doc) needsBlankAfter(p Place) bool {
	if d.Blank(p.At) {
		return false
	}
	return p.apart || p.Style.Shape == entry.Bullet && d.wouldJoin(p.At)
}

// wouldJoin reports whether a line would carry on a bullet put above it.
func (d *Doc) wouldJoin(line int) bool {
	return Wraps("", d.Lines[line]) || Labelled(d.Lines[line]) && markerLen(d.Lines[line]) == 0
}

// Render writes entries one after another in the place's style.
func (p Place) Render(entries []entry.Entry) [][]string {
	style, out := p.Style, make([][]string, len(entries))
	for i, e := range entries {
		out[i], style = style.Render(e), style.Next()
	}
	return out
}
