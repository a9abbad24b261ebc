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
	doc := entry.Document{Order: order, Unread: slices.Clone(d.unread)}
	slices.SortStableFunc(doc.Unread, func(a, b entry.Unread) int { return a.Line - b.Line })
	src, starts := d.src, d.starts // so that the rest of a long file's Doc can be freed from here on
	items = inFileOrder(items)
	identify(items)
	doc.Spans = make([]entry.Span, 0, len(items)+8)
	at := 0
	prose := func(to int) {
		if to > at {
			doc.Spans = append(doc.Spans, entry.Span{Text: src[starts[at]:starts[to]]})
		}
	}
	for _, it := range items {
		prose(it.Start)
		doc.Spans = append(doc.Spans, entry.Span{
			Text: src[starts[it.Start]:starts[it.End]], Shape: it.Shape,
			Entry: &it.Entry, Section: it.Section, Columns: it.Columns,
		})
		at = it.End
	}
	prose(len(starts) - 1)
	return doc
}

// inFileOrder returns the items themselves if they are in order, and otherwise a sorted copy.
func inFileOrder(items []*Item) []*Item {
	byStart := func(a, b *Item) int { return a.Start - b.Start }
	if slices.IsSortedFunc(items, byStart) {
		return items
	}
	return slices.SortedStableFunc(slices.Values(items), byStart)
}

// identify gives each item its line and, unless it has one, its id. Items that
// share an identity get different ids, and an open one has the plain id.
func identify(items []*Item) {
	hadID, ids := make([]bool, len(items)), make([]uint64, 0, len(items))
	for i, it := range items {
		it.Entry.Line, hadID[i] = it.Start+1, it.Entry.ID != ""
		if !hadID[i] {
			it.Entry.ID = wording.Hash(it.Entry.Key())
			ids = append(ids, idNumber(it.Entry.ID))
		}
	}
	shared := repeated(ids)
	if len(shared) == 0 {
		return
	}
	seen := map[string]int{}
	for _, closed := range []bool{false, true} {
		for i, it := range items {
			e := &it.Entry
			if hadID[i] || e.Closed != closed || !shared[idNumber(e.ID)] {
				continue
			}
			key := e.Key()
			seen[key]++
			if seen[key] > 1 {
				e.ID = wording.Hash(key + "\x00" + strconv.Itoa(seen[key]))
			}
		}
	}
}

func idNumber(id string) uint64 {
	n, _ := strconv.ParseUint(id, 16, 64) // it is a hash in hexadecimal
	return n
}

// repeated sorts some numbers, and returns those that occur more than once.
func repeated(numbers []uint64) map[uint64]bool {
	slices.Sort(numbers)
	found := map[uint64]bool{}
	for i := 1; i < len(numbers); i++ {
		if numbers[i] == numbers[i-1] {
			found[numbers[i]] = true
		}
	}
	return found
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
