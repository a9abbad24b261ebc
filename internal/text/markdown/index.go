package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/vocab"
	"github.com/daybook/daybook/internal/text/wording"
)

// GeneratedIndex reports whether a table near the top stands under a comment such as
// <!-- INDEX:START -->. A tool rewrites it, so it may be out of date. Rows with no
// heading after them index nothing, and are entries.
func (d *Doc) GeneratedIndex(table Block) bool {
	const nearTop = 200
	above := d.Trim(0, table.Start) - 1
	if above < 0 || above > nearTop || vocab.Fold(d.Lines[above]) != "index start" {
		return false
	}
	headingAfter := func(b Block) bool { return b.Type == Heading && b.Start > table.Start }
	return table.End == table.Start+2 || slices.ContainsFunc(d.Blocks, headingAfter)
}

// WithIndexRows returns the items, and the rows of a generated index that repeat
// them, in file order.
func (d *Doc) WithIndexRows(items []*Item) []*Item {
	texts := make(map[string]bool, len(items))
	for _, it := range items {
		texts[wording.Words(it.Entry.Text)] = true
	}
	all := slices.Clone(items)
	for _, b := range d.Blocks {
		if b.Type != Table || !d.GeneratedIndex(b) {
			continue
		}
		columns, _ := ReadColumns(Header(d.Lines[b.Start]), entry.Note)
		for i := b.Start + 2; i < b.End; i++ {
			if e, _ := readRow(d.Lines[i], columns, entry.Note, d.Opts); texts[wording.Words(e.Text)] {
				all = append(all, &Item{Entry: e, Shape: entry.Row, Start: i, End: i + 1})
			}
		}
	}
	slices.SortFunc(all, func(a, b *Item) int { return a.Start - b.Start })
	return all
}

// WithoutIndex drops the rows and bullets that only list an entry which has a
// heading of its own, and marks them as prose. index maps each to that entry.
func (d *Doc) WithoutIndex(items []*Item) (rest []*Item, index map[*Item]*Item) {
	isHeaded := func(it *Item) bool { return it.Shape == entry.Headed }
	if !slices.ContainsFunc(items, isHeaded) || !slices.ContainsFunc(items, mayBeIndex) {
		return items, nil
	}
	byNumber, byWords := map[int]*Item{}, map[string]*Item{}
	byLabel := map[string]*Item{}
	for _, it := range items {
		if isHeaded(it) {
			number, _ := lastNumber(it.Entry.Label)
			byNumber[number], byLabel[it.Entry.Label], byWords[wording.Words(it.Entry.Text)] = it, it, it
		}
	}
	index = map[*Item]*Item{}
	for _, it := range items {
		e := &it.Entry
		if !mayBeIndex(it) || d.AnnotatedBlock(Block{Start: it.Start, End: it.End}) {
			continue
		}
		number, _ := lastNumber(e.Label)
		switch worded, numbered := byWords[wording.Words(e.Text)], byNumber[number]; {
		case e.Label != "" && byLabel[e.Label] != nil:
			index[it] = byLabel[e.Label]
		case number > 0 && numbered != nil && shareWord(e.Text, numbered.Entry.Text):
			index[it] = numbered
		case worded != nil && it.Shape == entry.Row && sameDay(e, &worded.Entry):
			index[it] = worded
		default:
			continue
		}
		d.Explain(it.Start, it.End)
	}
	return slices.DeleteFunc(items, func(it *Item) bool { return index[it] != nil }), index
}

func mayBeIndex(it *Item) bool {
	return it.Shape == entry.Row || it.Shape == entry.Bullet && it.Entry.Label != "" && it.End == it.Start+1
}

func sameDay(a, b *entry.Entry) bool { return a.Date == b.Date || a.Date == "" || b.Date == "" }

// shareWord reports whether the starts of two texts have a longer word in common.
func shareWord(a, b string) bool {
	words := strings.Fields(vocab.Fold(a[:min(len(a), 200)]))
	other := strings.Fields(vocab.Fold(b[:min(len(b), 200)]))
	return slices.ContainsFunc(words, func(word string) bool { return len(word) > 3 && slices.Contains(other, word) })
}
