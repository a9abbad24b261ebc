package state

import (
	"slices"

	"github.com/daybook/daybook/internal/text/markdown"
)

// dropIndex drops the rows that only list entries which have a heading of their
// own. A row's status holds for its entry.
func (p *parsed) dropIndex() {
	_, p.index = p.doc.WithoutIndex(p.items())
	if len(p.index) == 0 {
		return
	}
	for row, headed := range p.index {
		e := &headed.Entry
		e.Closed = e.Closed || row.Entry.Closed && e.Reopened == ""
	}
	indexes := func(it *markdown.Item) bool { return p.index[it] != nil }
	for _, l := range p.lists {
		l.Items, l.direct = slices.DeleteFunc(l.Items, indexes), slices.DeleteFunc(l.direct, indexes)
	}
}
