package decisions

import (
	"slices"
	"strconv"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/vocab"
)

// order says which way the log grows: by its dates, or else by its numbers.
func (l *log) order() entry.Order {
	for _, key := range []func(*Entry) string{func(e *Entry) string { return e.Date }, serial} {
		rising, last := 0, ""
		for _, it := range l.items {
			if k := key(&it.Entry); k != "" {
				if last != "" {
					rising += strings.Compare(k, last)
				}
				last = k
			}
		}
		if rising < 0 {
			return entry.NewestFirst
		} else if rising > 0 {
			return entry.OldestFirst
		}
	}
	for _, line := range l.doc.Lines[:min(len(l.doc.Lines), 12)] {
		if vocab.Log.Mentions(line, vocab.LogNewest) {
			return entry.NewestFirst
		}
	}
	return entry.OldestFirst
}

// serial returns the number in a label, in a form that sorts.
func serial(e *Entry) string {
	digits := e.Label[len(strings.TrimRight(e.Label, "0123456789")):]
	if n, err := strconv.Atoi(digits); err == nil {
		return strconv.Itoa(1e9 + n)
	}
	return ""
}

// place finds where the next decision goes: beside the newest one that is not
// filed under a heading for superseded decisions.
func (l *log) place(top bool) markdown.Place {
	list := &markdown.List{Section: l.home, Kind: entry.Decision}
	list.Items = slices.DeleteFunc(slices.Clone(l.items), func(it *markdown.Item) bool { return it.Section == retired || it.Section == nested })
	return l.doc.Place(list, top, markdown.Bullets("- ", l.doc.Opts))
}
