package entry

import "time"

// Shape is the markdown form of a span.
type Shape int

// The shapes of a span.
const (
	Prose  Shape = iota // anything that is not an entry
	Bullet              // a list item with what is nested in it
	Row                 // a table row
	Headed              // a heading with its body
	Plain               // a bare line with its continuation lines
	Record              // a stamp or a block, which is only ever moved whole
)

// Span is a run of whole lines.
type Span struct {
	// Text holds the lines exactly as the file has them.
	Text  string
	Shape Shape
	// Entry is nil for prose.
	Entry *Entry
	// Section names the list that the entry is in.
	Section string
	// Columns is the header of a row's table.
	Columns []string
}

// Unread is something that looks like content and was not understood.
type Unread struct {
	Line   int // from 1
	Last   int // the last line of the run that Line starts
	Reason string
}

// Order is the direction in which a file grows.
type Order int

// The directions of a file.
const (
	Unordered Order = iota
	OldestFirst
	NewestFirst
)

// Document is a parsed file. Its spans, joined, are the file.
type Document struct {
	Spans []Span
	// Unread lists what may be missing from the entries, in file order.
	Unread []Unread
	// Order says at which end a log takes new entries.
	Order Order
}

// Entries returns the document's entries in file order.
func (d Document) Entries() []Entry {
	entries := make([]Entry, 0, len(d.Spans))
	for _, s := range d.Spans {
		if s.Entry != nil {
			entries = append(entries, *s.Entry)
		}
	}
	return entries
}

// Options is what a parser needs to know besides the bytes.
type Options struct {
	// Now places dates that have no year, and dates what is written.
	Now time.Time
	// Sections adds headings to the built-in ones, by what they hold:
	// priorities, threads, completed, blockers, unblocked, decisions or ignore.
	Sections map[string][]string
	// DecisionsUnder is a heading, in lower case. In a file that has it at the top level,
	// the rest is prose and holds no decisions.
	DecisionsUnder string
}

// Today returns the day of Now.
func (o Options) Today() string { return o.Now.Format(time.DateOnly) }
