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
	if l.doc.AddedAtTop(l.items) {
		return entry.NewestFirst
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
	if len(l.items) == 0 && l.table == 0 || !top && l.endsInSharedList(list.Items) {
		if style, ok := l.templateStyle(); ok {
			return markdown.Place{Style: style, At: l.doc.Trim(0, l.title.End)}.Apart()
		}
	}
	return l.doc.Place(list, top, markdown.Bullets("- ", l.doc.Opts))
}

// endsInSharedList reports whether the last decision shares its heading and fields
// with others. A new one then gets its own.
func (l *log) endsInSharedList(items []*markdown.Item) bool {
	return l.shared != nil && len(items) > 0 && items[len(items)-1].Start < l.shared.End
}

// templateStyle returns the style that a log shows apart from its decisions:
// Decision and Rationale headings, or a form to fill in.
func (l *log) templateStyle() (markdown.Style, bool) {
	sections := l.title.Children
	for i := 0; i+1 < len(sections); i++ {
		if l.heading(sections[i]).kind == bareHeading && l.heading(sections[i+1]).kind == fieldHeading {
			line := func(s *markdown.Section) string { return markdown.HeadingLine(s.Heading.Level, s.Heading.Title) }
			sample := line(sections[i]) + "\n\n* [2000-01-01] - text\n\n" + line(sections[i+1]) + "\n\ntext"
			return l.doc.StyleLike(sample, entry.Decision), true
		}
	}
	return l.doc.FormStyle(entry.Decision)
}
