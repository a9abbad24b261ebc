package state

import (
	"fmt"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
)

// Add writes new entries, each at the end of the list for its kind and in that
// list's style. A closed one goes to the top of the completed list, as does a note
// among headings that carry a time, such as "[2026-03-03-140500]". A missing
// section is added above the file's footer.
//
// Add refuses an entry whose kind is not among [File.Kinds]. One with no kind gets
// the first of them.
func Add(f File, src []byte, opts Options, entries ...Entry) ([]byte, error) {
	arrivals := make([]arrival, len(entries))
	kinds := f.Kinds()
	for i, e := range entries {
		if e.Kind == "" && len(kinds) > 0 {
			e.Kind = kinds[0]
		}
		if !slices.Contains(kinds, e.Kind) {
			return nil, fmt.Errorf("the %q file cannot hold an entry of kind %q", f, e.Kind)
		}
		if err := markdown.Check(e); err != nil {
			return nil, err
		}
		arrivals[i] = arrival{entry: e}
	}
	return insert(f, src, opts, arrivals, false)
}

// Update makes the entries with the given ids read as given. One that is closed
// or reopened moves to the list for that state, if the file has such lists.
func Update(f File, src []byte, opts Options, entries ...Entry) ([]byte, error) {
	ids := make([]string, len(entries))
	for i, e := range entries {
		if err := markdown.Check(e); err != nil {
			return nil, err
		}
		ids[i] = e.ID
	}
	p := parse(f, src, opts)
	items, err := p.pick(ids)
	if err != nil {
		return nil, err
	}
	var splices []markdown.Splice
	var leaving []*markdown.Item
	var arrivals []arrival
	for i, it := range items {
		e := entries[i]
		lines := p.doc.Amend(it, e)
		if e.Closed != it.Entry.Closed && p.moves(it, e) {
			leaving = append(leaving, it)
			arrivals = append(arrivals, arrival{e, it, lines})
		} else {
			splices = append(splices, markdown.Splice{From: it.Start, To: it.End, Lines: lines})
		}
	}
	return insert(f, p.without(leaving, splices), opts, arrivals, false)
}

// Remove deletes the entries with the given ids.
func Remove(f File, src []byte, opts Options, ids ...string) ([]byte, error) {
	p := parse(f, src, opts)
	items, err := p.pick(ids)
	if err != nil {
		return nil, err
	}
	removed := make(map[*markdown.Item]bool, len(items))
	for _, it := range items {
		removed[it] = true
	}
	for row, headed := range p.index {
		if removed[headed] {
			items = append(items, row)
		}
	}
	return p.without(p.doc.WithIndexRows(items), nil), nil
}

// Reorder moves the priorities with the given ids to the top of current.md's
// first list of priorities, in that order.
func Reorder(src []byte, opts Options, ids ...string) ([]byte, error) {
	p := parse(Current, src, opts)
	items, err := p.pick(ids)
	if err != nil {
		return nil, err
	}
	l := p.find(priorities)
	if l == nil || len(l.Items) >= len(items) && slices.Equal(l.Items[:len(items)], items) {
		return src, nil
	}
	arrivals := make([]arrival, len(items))
	for i, it := range items {
		arrivals[i] = arrival{it.Entry, it, p.doc.Lines[it.Start:it.End]}
	}
	return insert(Current, p.without(items, nil), opts, arrivals, true)
}

func (p *parsed) pick(ids []string) ([]*markdown.Item, error) {
	return p.doc.Pick(slices.SortedFunc(slices.Values(p.items()), byLine), ids)
}

// moves reports whether closing or reopening an item takes it to another list.
func (p *parsed) moves(it *markdown.Item, now Entry) bool {
	r := role(it.Section)
	if r == plain || r.closes() == now.Closed {
		return false
	}
	// A blocker that is not a bullet can say its status in place, so it moves only
	// if the file has the other list already.
	return it.Shape == entry.Bullet || it.Entry.Kind != entry.Blocker || p.find(destination(p.file, now)) != nil
}

// without returns the file less some items and with other splices made.
func (p *parsed) without(items []*markdown.Item, splices []markdown.Splice) []byte {
	out := p.doc.Apply(append(splices, p.doc.Remove(items)...)...)
	if len(items) == 0 {
		return out
	}
	return p.keepNumbers(out)
}

// keepNumbers renumbers the lists of an edited file that counted up before.
func (p *parsed) keepNumbers(edited []byte) []byte {
	counted := map[string]bool{}
	for _, l := range p.lists {
		if p.doc.CountsUp(l.Items) {
			counted[l.Section.Heading.Title] = true
		}
	}
	if len(counted) == 0 {
		return edited
	}
	after := parse(p.file, edited, p.doc.Opts)
	var splices []markdown.Splice
	for _, l := range after.lists {
		if counted[l.Section.Heading.Title] {
			splices = append(splices, after.doc.Renumber(l.Items)...)
		}
	}
	return after.doc.Apply(splices...)
}
