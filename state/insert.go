package state

import (
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
)

// arrival is an entry on its way into a list. One that comes from another place
// in the file brings its lines.
type arrival struct {
	entry Entry
	from  *markdown.Item
	lines []string
}

// destination returns the role of the list in which an entry belongs.
func destination(f File, e Entry) role {
	switch {
	case f != Current && f != Blockers:
		return plain
	case e.Kind == entry.Blocker && e.Closed:
		return unblocked
	case e.Kind == entry.Blocker:
		return blockers
	case e.Closed:
		return completed
	case e.Kind == entry.Priority:
		return priorities
	}
	return threads
}

// insert puts entries into their lists, one list and shape at a time.
func insert(f File, src []byte, opts Options, arrivals []arrival, top bool) ([]byte, error) {
	for len(arrivals) > 0 {
		r, shape := destination(f, arrivals[0].entry), arrivals[0].shape()
		var batch, rest []arrival
		for _, a := range arrivals {
			if destination(f, a.entry) == r && a.shape() == shape {
				batch = append(batch, a)
			} else {
				rest = append(rest, a)
			}
		}
		p := parse(f, src, opts)
		if err := p.doc.Writable(); err != nil {
			return nil, err
		}
		if p.find(r) == nil {
			p = parse(f, p.withSection(r), opts)
		}
		l := p.find(r)
		if l == nil {
			return nil, fmt.Errorf("the file has no place for %s", r)
		}
		out, err := p.insertInto(l, batch, top)
		if err != nil {
			return nil, err
		}
		src, arrivals = out, rest
	}
	return src, nil
}

// shape returns the shape of the lines that the arrival brings, or Prose if it is new.
func (a arrival) shape() entry.Shape {
	if a.from == nil {
		return entry.Prose
	}
	return a.from.Shape
}

// insertInto returns the file with arrivals of one shape put into a list.
func (p *parsed) insertInto(l *list, batch []arrival, top bool) ([]byte, error) {
	if l.Section.Labelled() && batch[0].shape() == entry.Headed { // a heading would end the list
		for i := range batch {
			batch[i].from = nil
		}
	}
	growsAtTop := l.role.closes() || l.Kind == entry.Note && p.doc.AddedAtTop(l.direct)
	place := p.place(l, batch[0], top || growsAtTop && !oldestFirst(l.direct))
	if l.Kind == entry.Blocker {
		place.Style.Label = markdown.NextLabel(p.items())
	}
	out, err := p.writeAt(place, batch)
	if err != nil && !place.Style.Annotate {
		// A heading with no field below it passes for a group, unless it is annotated.
		place.Style.Annotate = true
		out, err = p.writeAt(place, batch)
	}
	if err != nil || !top && !l.role.closes() {
		return out, err
	}
	return p.keepNumbers(out), nil
}

// writeAt returns the file with the arrivals at a place, or an error if they would not be read there.
func (p *parsed) writeAt(place markdown.Place, batch []arrival) ([]byte, error) {
	style, runs, entries := place.Style, make([][]string, len(batch)), make([]Entry, len(batch))
	for i, a := range batch {
		runs[i], entries[i] = a.in(style, p.doc.Opts), a.entry
		style = style.Next()
	}
	out := p.doc.Apply(p.doc.Insert(place, runs))
	if batch[0].from == nil || !place.Sure() {
		if err := markdown.ReadsBack(parse(p.file, out, p.doc.Opts).items(), entries); err != nil {
			return nil, err
		}
	}
	return out, nil
}

// in returns the arrival's lines in a style. Lines that it brings stay as they
// are, apart from their marker, wherever the shape allows.
func (a arrival) in(style markdown.Style, opts Options) []string {
	switch {
	case a.shape() == entry.Row && slices.Equal(a.from.Columns, style.Columns.Names):
		return a.lines
	case a.shape() == entry.Bullet && style.Shape == entry.Bullet:
		return markdown.Remarked(a.lines, style.Marker)
	case a.shape() == entry.Plain && style.Shape == entry.Bullet:
		return markdown.Bulleted(a.lines, style.Marker)
	case a.shape() == entry.Headed:
		return markdown.Relevelled(a.lines, strings.Count(style.Marker, "#"))
	}
	if a.from == nil {
		return style.Render(a.entry)
	}
	a.entry = markdown.WithRemarks(a.entry, a.lines, a.from.Shape, opts)
	if style.Shape != entry.Row && a.entry.Label != "" {
		a.entry.Detail = strings.TrimSpace("ID: " + a.entry.Label + "\n" + a.entry.Detail)
	}
	return style.Render(a.entry)
}
