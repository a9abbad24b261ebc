package decisions

import (
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/match"
)

type (
	// Entry is one decision. Its fields are those of [entry.Entry].
	Entry = entry.Entry
	// Document is a parsed log. See [entry.Document].
	Document = entry.Document
	// Options gives the parser the time, and any further section names. See [entry.Options].
	Options = entry.Options
	// Damage is the error of an edit to a file that is unsafe to write to. See [entry.Damage].
	Damage = entry.Damage
)

// Parse reads a log. A decision that a later one names under "Supersedes" is
// closed as of that one's date. What looks like content and is not understood
// is listed as unread.
func Parse(src []byte, opts Options) Document {
	l := read(src, opts)
	l.supersede()
	l.doc.Account(l.items)
	return l.doc.Document(l.items, l.order())
}

// supersede closes the decisions that others replace.
func (l *log) supersede() {
	entries := make([]*Entry, len(l.items))
	for i, it := range l.items {
		entries[i] = &it.Entry
	}
	if l.order() == entry.NewestFirst {
		slices.Reverse(entries)
	}
	match.Supersede(entries)
}

// Append adds decisions at the end where the log grows, above its footer, with
// its columns, numbering and field names.
func Append(src []byte, opts Options, entries ...Entry) ([]byte, error) {
	l := read(src, opts)
	if err := l.doc.Writable(); err != nil {
		return nil, err
	}
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].Kind = entry.Decision
		if err := markdown.Check(entries[i]); err != nil {
			return nil, err
		}
	}
	top := l.order() == entry.NewestFirst
	place := l.place(top)
	place.Style.Label = markdown.NextLabel(l.items)
	// Earlier versions of daybook stop reading a log's undated headings once one has a date.
	place.Style.Annotate = place.Style.Shape == entry.Headed && len(l.items) > 0 && !l.anyDated(l.title) && !place.Style.Dated()
	runs := place.Render(entries)
	if top {
		slices.Reverse(runs)
	}
	out := l.doc.Apply(l.doc.Insert(place, runs))
	if err := markdown.ReadsBack(read(out, opts).items, entries); err != nil {
		return nil, err
	}
	return out, nil
}

// Update makes the decisions with the given ids read as given. It is for
// completing one, such as adding its reason; to change what was decided, append
// a decision that supersedes it.
func Update(src []byte, opts Options, entries ...Entry) ([]byte, error) {
	ids := make([]string, len(entries))
	for i, e := range entries {
		if err := markdown.Check(e); err != nil {
			return nil, err
		}
		ids[i] = e.ID
	}
	l := read(src, opts)
	items, err := l.pick(ids)
	if err != nil {
		return nil, err
	}
	splices := make([]markdown.Splice, len(items))
	for i, it := range items {
		// Being superseded by another is not written in the decision itself.
		e := entries[i]
		e.Closed, e.Superseded, e.ClosedOn = it.Entry.Closed, it.Entry.Superseded, it.Entry.ClosedOn
		splices[i] = markdown.Splice{From: it.Start, To: it.End, Lines: l.doc.Amend(it, e)}
	}
	return l.doc.Apply(splices...), nil
}

// Remove deletes the decisions with the given ids.
func Remove(src []byte, opts Options, ids ...string) ([]byte, error) {
	l := read(src, opts)
	items, err := l.pick(ids)
	if err != nil {
		return nil, err
	}
	return l.doc.Apply(l.doc.Remove(l.doc.WithIndexRows(items))...), nil
}

func (l *log) pick(ids []string) ([]*markdown.Item, error) {
	l.supersede()
	return l.doc.Pick(l.items, ids)
}
