package state

import (
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/vocab"
)

// arrival is an entry on its way into a list. One that comes from another place
// in the file brings its lines.
type arrival struct {
	entry Entry
	from  *markdown.Item
	lines []string
}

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
		var err error
		if src, err = p.insertInto(l, batch, top); err != nil {
			return nil, err
		}
		arrivals = rest
	}
	return src, nil
}

func (a arrival) shape() entry.Shape {
	if a.from == nil {
		return entry.Prose
	}
	return a.from.Shape
}

// find returns the list that takes new entries of a role.
func (p *parsed) find(r role) *list {
	var best *list
	for _, l := range p.lists {
		if (l.role == r || r == priorities && l.role == focus) && (best == nil || r == threads && l.fit() > best.fit()) {
			best = l
		}
	}
	if best != nil && r == threads && best.fit() == 0 {
		return nil
	}
	return best
}

// fit says how well a list of threads suits a new one: "Known Issues" takes it
// only if no section is plainly for threads, and "Goals" never does.
func (l *list) fit() int {
	switch name := l.Section.Name(); {
	case strings.Contains(name, "thread") || name == "active context" && l.Section.Heading.Level > 1:
		return 3
	case role(vocab.Section.Class(name)) == threads:
		return 2
	case l.demoted:
		return 0
	}
	return 1
}

// withSection returns the file with an empty section for the role.
func (p *parsed) withSection(r role) []byte {
	name := map[role]string{
		priorities: "Active Priorities", threads: "Active Context", completed: "Recently Completed",
		blockers: "Active Blockers", unblocked: "Recently Unblocked",
	}[r]
	title, level, at := p.root.Title(), 2, p.root.End
	if n := len(title.Children); n > 0 && !title.Children[n-1].Labelled() {
		level = title.Children[n-1].Heading.Level
	}
	if done := p.find(completed); done != nil && done.Section.Parent == title && !done.Section.Labelled() && !r.closes() {
		level, at = done.Section.Heading.Level, done.Section.Heading.Start
	}
	return p.doc.Apply(p.doc.Paragraph(at, []string{markdown.HeadingLine(level, name)}))
}

func (p *parsed) insertInto(l *list, batch []arrival, top bool) ([]byte, error) {
	if l.Section.Labelled() && batch[0].shape() == entry.Headed { // a heading would end the list
		for i := range batch {
			batch[i].from = nil
		}
	}
	place := p.place(l, batch[0], top || l.role.closes() && !oldestFirst(l.direct))
	if l.Kind == entry.Blocker {
		place.Style.Label = markdown.NextLabel(p.items())
	}
	style, runs, entries := place.Style, make([][]string, len(batch)), make([]Entry, len(batch))
	for i, a := range batch {
		runs[i], entries[i], style = a.in(style), a.entry, style.Next()
	}
	out := p.doc.Apply(p.doc.Insert(place, runs))
	if !place.Sure() {
		if err := markdown.ReadsBack(parse(p.file, out, p.doc.Opts).items(), entries); err != nil {
			return nil, err
		}
	}
	if !top && !l.role.closes() {
		return out, nil
	}
	return p.keepNumbers(out), nil
}

func oldestFirst(items []*markdown.Item) bool {
	day := func(it *markdown.Item) string { return max(it.Entry.Date, it.Entry.ClosedOn) }
	return len(items) > 1 && day(items[0]) != "" && day(items[0]) < day(items[len(items)-1]) &&
		!slices.ContainsFunc(items, func(it *markdown.Item) bool {
			return it.Entry.ClosedOn != "" && it.Entry.ClosedOn > day(items[len(items)-1])
		})
}

// place finds where in a list an arrival goes. Entries under group headings are
// joined only where a position in the whole list is meant.
func (p *parsed) place(l *list, a arrival, top bool) markdown.Place {
	fallback := markdown.Bullets("- ", p.doc.Opts)
	fallback.Box = (l.Kind == entry.Weekly || l.Kind == entry.Task) && (len(l.Items) == 0 || l.boxed)
	if l.Kind == entry.Priority {
		fallback.Marker = "1. "
	}
	if a.shape() == entry.Bullet && l.Kind == entry.Priority && top {
		fallback.Marker = markdown.Marker(a.lines[0])
	}
	target := l.List
	switch {
	case l.Kind == entry.Priority:
	case l.Kind == entry.Weekly && len(l.direct) == 0: // the first section is this week's; later ones are often other weeks
		target.Items = firstRun(p.doc, slices.DeleteFunc(slices.Clone(l.Items), func(it *markdown.Item) bool { return l.finished[it] }))
	default:
		target.Items = l.direct
	}
	place := p.doc.Place(&target, top, fallback)
	switch shape := place.Style.Shape; {
	case a.shape() == entry.Headed && shape != entry.Headed:
		heading := markdown.Style{Shape: entry.Headed, Marker: markdown.HeadingLine(max(l.Section.Heading.Level, 1)+1, "")}
		return p.doc.BodyPlace(l.Section, heading)
	case shape == entry.Plain && top:
		return p.doc.TopPlace(l.Section, fallback)
	case shape == entry.Plain, shape == entry.Headed && (a.shape() == entry.Bullet || a.shape() == entry.Plain):
		return p.doc.BodyPlace(l.Section, fallback)
	}
	return place
}

// firstRun returns the items before the first heading that follows one.
func firstRun(doc *markdown.Doc, items []*markdown.Item) []*markdown.Item {
	for _, b := range doc.Blocks {
		if len(items) > 0 && b.Type == markdown.Heading && b.Start > items[0].Start && items[0].Shape != entry.Headed {
			n, _ := slices.BinarySearchFunc(items, b.Start, func(it *markdown.Item, line int) int { return it.Start - line })
			return items[:n]
		}
	}
	return items
}

// in returns the arrival's lines in a style. Lines that it brings stay as they
// are, apart from their marker, wherever the shape allows.
func (a arrival) in(style markdown.Style) []string {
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
	if a.from != nil && style.Shape != entry.Row && a.entry.Label != "" {
		a.entry.Detail = strings.TrimSpace("ID: " + a.entry.Label + "\n" + a.entry.Detail)
	}
	return style.Render(a.entry)
}
