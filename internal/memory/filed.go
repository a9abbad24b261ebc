package memory

import (
	"reflect"

	"github.com/daybook/daybook/entry"
)

// filed is an entry as its file has it. A table keeps one beside each row, so it is
// small for the many entries that have only a text and a date.
type filed struct {
	ID, Text string
	Line     int
	kind     entry.Kind
	date     string
	// whole is nil if the entry has nothing else.
	whole *entry.Entry
}

// asFiled overwrites scratch.
func asFiled(e, scratch *entry.Entry) *filed {
	f := &filed{ID: e.ID, Text: e.Text, Line: e.Line, kind: e.Kind, date: e.Date}
	*scratch = *e
	scratch.ID, scratch.Text, scratch.Line, scratch.Kind, scratch.Date = "", "", 0, "", ""
	if !reflect.ValueOf(scratch).Elem().IsZero() {
		f.whole = new(*e)
	}
	return f
}

// entry returns nil for nil.
func (f *filed) entry() *entry.Entry {
	switch {
	case f == nil:
		return nil
	case f.whole != nil:
		return f.whole
	}
	return &entry.Entry{ID: f.ID, Kind: f.kind, Text: f.Text, Date: f.date, Line: f.Line}
}
