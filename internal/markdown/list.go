package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/daybook/daybook/entry"
)

// List is a section that keeps entries of one kind, and so a place to add more.
type List struct {
	Section *Section
	Kind    entry.Kind
	// Items holds the entries in file order, with those under group headings.
	Items []*Item
}

// Collect reads the bullets and table rows of a section's own body.
func (d *Doc) Collect(s *Section, kind entry.Kind) []*Item {
	var items []*Item
	var columns Columns
	for _, b := range s.Body {
		switch {
		case b.Type == ListItem:
			if it := d.Bullet(b, kind); it != nil {
				items = append(items, it)
			}
		case b.Type == Table:
			if columns, _ = ReadColumns(Header(d.Lines[b.Start]), kind); columns.Legend() {
				continue
			} else if columns.Usable() {
				items = append(items, d.Rows(b, columns, kind)...)
			} else if d.holdsContent(b, false) {
				d.Report(b.Start, "a table with no column for the "+string(kind))
			}
		case b.Type == Text && IsRow(d.Lines[b.Start]):
			items = append(items, d.StrayRows(b, columns, kind)...)
		}
	}
	return items
}

// StrayRows reads rows that a blank line or a note has cut off from their table.
func (d *Doc) StrayRows(b Block, c Columns, kind entry.Kind) []*Item {
	if c.Names == nil || !c.Usable() {
		d.Report(b.Start, "table rows without a header")
		return nil
	}
	end := b.Start
	for end < b.End && IsRow(d.Lines[end]) {
		end++
	}
	return d.Rows(Block{Start: b.Start - 2, End: end}, c, kind)
}

// Place is where and how new entries go into a list.
type Place struct {
	Style Style
	At    int
	// apart says that blank lines, and rule that a rule, stand between entries.
	apart, rule, top bool
	// joined says that At touches the list or table that the entries join.
	joined bool
}

// Sure reports whether the place is in a list or table whose entries are read,
// so that new ones will be too.
func (p Place) Sure() bool {
	return p.joined && (p.Style.Shape == entry.Row || p.Style.Shape == entry.Bullet && p.Style.model != nil)
}

// Place returns the top or the end of a list. In an empty list, entries follow
// its table or placeholder, or else the fallback.
func (d *Doc) Place(l *List, top bool, fallback Style) Place {
	if len(l.Items) == 0 {
		return d.emptyPlace(l, fallback)
	}
	model, next := l.Items[len(l.Items)-1], len(l.Items)-2
	if top {
		model, next = l.Items[0], 1
	}
	for i := len(l.Items) - 1; i > 0 && !top && Indent(d.Lines[model.Start]) > Indent(d.Lines[l.Items[0].Start]); i-- {
		model, next = l.Items[i-1], i-2 // a nested checkbox is no model for its parent's list
	}
	p := Place{Style: d.StyleOf(model), At: l.Items[len(l.Items)-1].End, top: top, joined: true}
	if top {
		p.At = model.Start
	} else {
		p.Style = p.Style.Next()
	}
	p.apart = model.Shape == entry.Headed || model.Shape == entry.Plain
	if next >= 0 && next < len(l.Items) && model.Shape != entry.Row {
		between := d.Lines[min(model.End, l.Items[next].End):max(model.Start, l.Items[next].Start)]
		p.rule = model.Shape == entry.Headed && slices.ContainsFunc(between, IsRule)
		p.apart = model.Shape == entry.Headed || len(between) == 1 && strings.TrimSpace(between[0]) == "" || p.apart && len(between) > 0
		if !top && Marker(d.Lines[model.Start]) == Marker(d.Lines[l.Items[next].Start]) && len(between) < 2 {
			p.Style.Marker = d.StyleOf(model).Marker // a list numbered 1. 1. 1.
		}
	}
	return p
}

func (d *Doc) emptyPlace(l *List, fallback Style) Place {
	for _, b := range l.Section.Body {
		switch line := d.Lines[b.Start]; b.Type {
		case Table:
			if c, named := ReadColumns(Header(line), l.Kind); named {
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
		if !d.Blank(p.At) && (p.apart || p.Style.Shape == entry.Bullet && d.wouldJoin(p.At)) {
			lines = append(lines, "")
		}
	}
	return Splice{From: p.At, To: p.At, Lines: lines}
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

// Remove returns the splices that take items out, each with the blank line
// that would otherwise be doubled.
func (d *Doc) Remove(items []*Item) []Splice {
	items = slices.SortedFunc(slices.Values(items), func(a, b *Item) int { return a.Start - b.Start })
	var splices []Splice
	for _, it := range items {
		s := Splice{From: it.Start, To: it.End}
		if n := len(splices); n > 0 && splices[n-1].To == s.From {
			s.From, splices = splices[n-1].From, splices[:n-1]
		}
		if d.Blank(s.From-1) && s.To < len(d.Lines) && d.Blank(s.To) {
			s.To++
		}
		splices = append(splices, s)
	}
	if n := len(splices); n > 0 && splices[n-1].To == len(d.Lines) && splices[n-1].From > 0 && d.Blank(splices[n-1].From-1) &&
		(n == 1 || splices[n-2].To < splices[n-1].From) {
		splices[n-1].From--
	}
	return splices
}

// Renumber returns the splices that number each run of numbered items from one.
func (d *Doc) Renumber(items []*Item) []Splice {
	var splices []Splice
	n := 0
	for i, it := range items {
		lines := d.Lines[it.Start:it.End]
		old := Marker(lines[0])
		_, at := lastNumber(old)
		if i > 0 && d.Trim(items[i-1].Start, it.Start) != items[i-1].End || at.to == 0 || it.Shape != entry.Bullet {
			n = 0
		}
		if at.to == 0 || it.Shape != entry.Bullet {
			continue
		}
		n++
		if marker := old[:at.from] + strconv.Itoa(n) + old[at.to:]; marker != old {
			splices = append(splices, Splice{From: it.Start, To: it.End, Lines: Remarked(lines, marker)})
		}
	}
	return splices
}

// CountsUp reports whether items are numbered 1, 2, 3, so that a change should
// keep them so.
func (d *Doc) CountsUp(items []*Item) bool {
	return slices.ContainsFunc(items, func(it *Item) bool { return Numbered(d.Lines[it.Start]) }) && len(d.Renumber(items)) == 0
}
