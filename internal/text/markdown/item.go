package markdown

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/wording"
)

// Item is an entry and where it stands.
type Item struct {
	Entry      entry.Entry
	Shape      entry.Shape
	Start, End int
	Section    string
	Columns    []string
}

// Document gives the items their ids and lines, and covers the rest of the file
// with prose spans. The items must not overlap.
func (d *Doc) Document(items []*Item, order entry.Order) entry.Document {
	items = slices.Clone(items)
	slices.SortStableFunc(items, func(a, b *Item) int { return a.Start - b.Start })
	identify(items)
	doc := entry.Document{Order: order, Spans: make([]entry.Span, 0, len(items)+8)}
	at := 0
	prose := func(to int) {
		if to > at {
			doc.Spans = append(doc.Spans, entry.Span{Text: d.src[d.starts[at]:d.starts[to]]})
		}
	}
	for _, it := range items {
		prose(it.Start)
		doc.Spans = append(doc.Spans, entry.Span{
			Text: d.src[d.starts[it.Start]:d.starts[it.End]], Shape: it.Shape,
			Entry: &it.Entry, Section: it.Section, Columns: it.Columns,
		})
		at = it.End
	}
	prose(len(d.Lines))
	doc.Unread = slices.Clone(d.unread)
	slices.SortStableFunc(doc.Unread, func(a, b entry.Unread) int { return a.Line - b.Line })
	return doc
}

// identify gives each item its line and, unless it has one, its id. Items that
// share an identity get different ids, and an open one has the plain id.
func identify(items []*Item) {
	seen := make(map[string]int, len(items))
	for _, closed := range []bool{false, true} {
		for _, it := range items {
			e := &it.Entry
			e.Line = it.Start + 1
			if e.Closed != closed || e.ID != "" {
				continue
			}
			key := e.Key()
			seen[key]++
			if seen[key] > 1 {
				key += "\x00" + strconv.Itoa(seen[key])
			}
			e.ID = wording.Hash(key)
		}
	}
}

// Pick returns the items with the given ids, for an edit. The items come in file
// order. It fails if the file must not be edited.
func (d *Doc) Pick(items []*Item, ids []string) ([]*Item, error) {
	if err := d.Writable(); err != nil {
		return nil, err
	}
	identify(items)
	byID := make(map[string]*Item, len(items))
	for _, it := range items {
		byID[it.Entry.ID] = it
	}
	picked := make([]*Item, len(ids))
	for i, id := range ids {
		picked[i] = byID[id]
		if picked[i] == nil {
			return nil, fmt.Errorf("no entry has the id %s", id)
		}
		delete(byID, id)
	}
	return picked, nil
}

// Check says why an entry cannot be written so that it reads back.
func Check(e entry.Entry) error {
	if OneLine(e.Text) == "" {
		return errors.New("the entry has no text")
	}
	for _, tag := range e.Tags {
		if !wording.IsTag(tag) {
			return fmt.Errorf("%q is not a tag: start with a letter, and use no spaces", tag)
		}
	}
	for _, day := range []string{e.Date, e.Updated, e.Due, e.Expires, e.Confirmed, e.Reopened, e.ClosedOn} {
		if d, ok := dates.Whole(day); day != "" && (!ok || d.Past(time.Time{}) != day) {
			return fmt.Errorf("%q is not a day such as 2026-12-25", day)
		}
	}
	return nil
}

// ReadsBack returns an error unless the items of an edited file include every
// entry that was put in. It is the last guard against a layout that hides one.
func ReadsBack(items []*Item, entries []entry.Entry) error {
	have := make(map[string]bool, len(items))
	for _, it := range items {
		have[wording.Words(it.Entry.Text)] = true
	}
	for _, e := range entries {
		if !have[wording.Words(e.Text)] {
			return fmt.Errorf("its layout has no place where a new %s would be read back", e.Kind)
		}
	}
	return nil
}
