package markdown

import (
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
		case b.Type == Table && d.GeneratedIndex(b):
			d.Explain(b.Start, b.End)
		case b.Type == Table:
			columns, _ = ReadColumns(Header(d.Lines[b.Start]), kind)
			if columns.Legend() {
				d.Explain(b.Start, b.End)
				continue
			}
			if columns.Usable() {
				items = append(items, d.Rows(b, columns, kind)...)
			} else {
				d.Leave(b.Start, b.End, "a table with no column for the "+string(kind))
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
		d.Leave(b.Start, b.End, "table rows without a header")
		return nil
	}
	end := b.Start
	for end < b.End && IsRow(d.Lines[end]) {
		end++
	}
	return d.Rows(Block{Start: b.Start - 2, End: end}, c, kind)
}
