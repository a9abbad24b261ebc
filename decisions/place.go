package decisions

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// order says which way the log grows: by its dates, or else by its numbers, or else
// by a remark near its top.
func (l *log) order() entry.Order {
	switch direction := cmp.Or(trend(l.items, dateOf), trend(l.items, numberOf)); {
	case direction < 0:
		return entry.NewestFirst
	case direction > 0:
		return entry.OldestFirst
	}
	for _, line := range l.doc.Lines[:min(len(l.doc.Lines), 12)] {
		if vocab.Log.Mentions(line, vocab.LogNewest) {
			return entry.NewestFirst
		}
	}
	return entry.OldestFirst
}

// trend counts the steps up less the steps down, among the items that have a key.
func trend[K cmp.Ordered](items []*markdown.Item, key func(*Entry) (K, bool)) int {
	var last K
	rising, started := 0, false
	for _, it := range items {
		k, ok := key(&it.Entry)
		if !ok {
			continue
		}
		if started {
			rising += cmp.Compare(k, last)
		}
		last, started = k, true
	}
	return rising
}

func dateOf(e *Entry) (string, bool) { return e.Date, e.Date != "" }

// numberOf returns the number that an entry's label ends with.
func numberOf(e *Entry) (int, bool) {
	digits := e.Label[len(strings.TrimRight(e.Label, "0123456789")):]
	if digits == "" {
		return 0, false
	}
	n, err := strconv.Atoi(digits)
	return n, err == nil
}

// place finds where the next decision goes: beside the newest one that is not
// filed under a heading for superseded decisions.
func (l *log) place(top bool) markdown.Place {
	list := &markdown.List{Section: l.home, Kind: entry.Decision}
	list.Items = slices.DeleteFunc(slices.Clone(l.items), func(it *markdown.Item) bool { return it.Section == retired || it.Section == nested })
	return l.doc.Place(list, top, markdown.Bullets("- ", l.doc.Opts))
}
