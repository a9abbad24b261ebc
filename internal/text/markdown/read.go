package markdown

import (
	"strings"

	"github.com/daybook/daybook/entry"
)

// Read reads the lines from start to end as an entry. It returns nil for a
// placeholder or a template.
func (d *Doc) Read(start, end int, shape entry.Shape, kind entry.Kind) *Item {
	first := d.Lines[start]
	if shape == entry.Headed {
		first = headingTitle(strings.TrimSpace(first))
	}
	b := readBody(d.Lines[start:end], shape, kind, d.Opts)
	core := b.head.core.of(b.head.line)
	placeholder := (b.headLines <= 1 || Indent(d.Lines[start+1]) == 0) && Placeholder(first)
	blank := Template(b.head.line[b.head.marker:]) || b.head.lead != nil && Template(core)
	if b.Text == "" || placeholder || blank {
		return nil
	}
	return &Item{Entry: b.Entry, Shape: shape, Start: start, End: end}
}

// Bullet reads a list item as an entry. One that has no text of its own but
// holds other lines is reported as unread.
func (d *Doc) Bullet(b Block, kind entry.Kind) *Item {
	if isStampLine(d.Lines[b.Start]) {
		return nil
	}
	it := d.Read(b.Start, b.End, entry.Bullet, kind)
	if it == nil {
		d.Leave(b.Start, b.End, "lines under a bullet that has no text")
	}
	return it
}

// Headed reads a section, with all that is under it, as an entry.
func (d *Doc) Headed(s *Section, kind entry.Kind) *Item {
	it := d.Read(s.Heading.Start, s.End, entry.Headed, kind)
	if it == nil && d.IsForm(s) {
		d.Explain(s.Heading.Start, s.BodyEnd())
	}
	return it
}

// Nested returns the checkboxes inside a list item as blocks of their own,
// after the item itself cut short before the first of them.
func (d *Doc) Nested(b Block) []Block {
	var blocks []Block
	start, fenced := b.Start, false
	for i := b.Start + 1; i < b.End; i++ {
		if strings.HasPrefix(strings.TrimSpace(d.Lines[i]), "```") {
			fenced = !fenced
		}
		if !fenced && HasBox(d.Lines[i]) {
			blocks = append(blocks, Block{Type: ListItem, Start: start, End: d.Trim(start, i)})
			start = i
		}
	}
	return append(blocks, Block{Type: ListItem, Start: start, End: b.End})
}
