package memory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/skim"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/wording"
)

// table holds one file's entries while operations change them, so that any
// number of operations costs a fixed number of parses.
type table struct {
	role  store.Role
	path  string
	spans []span
	rows  []*row
	// byID is nil, and no row has its was, until the table is opened for changes.
	byID map[string]*row
	// byLink is built when it is first needed: see linked.
	byLink map[string][]*row
	// replayed holds each entry that handoff files have touched, as they left it.
	replayed map[*row]*entry.Entry
	unread   []Unread
	stamp    entry.Entry
	order    entry.Order
	// parked is set when a merge has left a stamp here for the log.
	parked bool
	// raised holds the priorities that were moved to the top, in their order.
	raised []*row
	dirty  bool
	// skimmed is the zero File unless the Memory skims.
	skimmed skim.File
}

// span is some bytes of the file, and the row that was read from them, or nil.
type span struct {
	row  *row
	size int32
	// isListed is set for a row of a table, and for a bullet that is neither indented nor numbered.
	isListed, isRow bool
}

func spanOf(s entry.Span) span {
	isBullet := s.Shape == entry.Bullet && markdown.Indent(s.Text) == 0 && !markdown.Numbered(s.Text)
	return span{size: int32(len(s.Text)), isListed: isBullet || s.Shape == entry.Row, isRow: s.Shape == entry.Row}
}

// row is an entry as it is now. Up to 480 bytes it is in the allocator's size class of the parser's
// items, and so reuses the memory that fill frees.
type row struct {
	Entry
	table *table
	// was is the entry as the file has it, or nil for a new one.
	was *filed
	// position is the row's index in its table.
	position int32
	gone     bool
	// touched is set once an operation has changed it or reported on it.
	touched bool
	// unfolded is set once a handoff file has added or changed it.
	unfolded bool
}

// table returns a file's entries, open for changes.
func (m *Memory) table(role store.Role) *table {
	t := m.view(role)
	t.open()
	return t
}

// view is table for a caller that changes no row and looks none up by its id.
func (m *Memory) view(role store.Role) *table {
	if m.tables[role] == nil {
		m.parse(role)
	}
	return m.tables[role]
}

// open notes how each row is filed, before any can change.
func (t *table) open() {
	if t.byID != nil {
		return
	}
	t.byID = make(map[string]*row, len(t.rows))
	scratch := new(entry.Entry)
	for _, s := range t.spans {
		if r := s.row; r != nil {
			r.was, t.byID[r.ID] = asFiled(&r.Entry.Entry, scratch), r
		}
	}
}

// parse reads the files of the roles that are not read yet, and parses them side by side.
func (m *Memory) parse(roles ...store.Role) {
	var parsing fault.Group
	for _, role := range roles {
		if m.tables[role] != nil {
			continue
		}
		t := &table{role: role, path: m.Layout.Path(role)}
		m.tables[role] = t
		if m.files == nil { // a sandbox
			continue
		}
		src, err := m.Text(t.path)
		if err != nil {
			t.unread = []Unread{{File: t.path, Line: 1, Reason: err.Error()}}
		}
		parsing.Go(func() {
			if m.Skim == nil {
				t.fill(Parse(role, src, m.Opts))
				return
			}
			t.skimmed = m.Skim(role, src)
			t.fill(t.skimmed.Document)
			t.skimmed.Spans = nil
		})
	}
	parsing.Wait()
}

// Preload parses the files that hold the kinds, side by side.
func (m *Memory) Preload(kinds ...entry.Kind) {
	roles := make([]store.Role, len(kinds))
	for i, kind := range kinds {
		roles[i] = RoleOf(kind)
	}
	m.parse(roles...)
}

// fill takes the entries out of doc as it goes, so that a very long file is not held twice.
func (t *table) fill(doc entry.Document) {
	t.order, t.byID, t.byLink, t.raised, t.dirty = doc.Order, nil, nil, nil, false
	t.spans, t.rows = make([]span, len(doc.Spans)), make([]*row, 0, len(doc.Spans))
	for i, s := range doc.Spans {
		t.spans[i], doc.Spans[i].Entry = spanOf(s), nil
		switch {
		case s.Entry == nil:
		case s.Entry.Kind == entry.OldStamp:
			t.parked = t.parked || strings.HasPrefix(s.Text, "<!--")
		case s.Entry.Kind == entry.Stamp:
			t.stamp = *s.Entry
		default:
			r := &row{Entry: Entry{Entry: *s.Entry, File: t.path}, table: t}
			t.rows, t.spans[i].row = append(t.rows, r), r
		}
	}
	if t.order == entry.NewestFirst {
		slices.Reverse(t.rows)
	}
	for i, r := range t.rows {
		r.position = int32(i)
	}
	for _, u := range doc.Unread {
		t.unread = append(t.unread, Unread{File: t.path, Line: u.Line, Reason: u.Reason})
	}
}

// ordered returns the rows with raised priorities first. Decisions come oldest first.
func (t *table) ordered() []*row {
	if len(t.raised) == 0 {
		return t.rows
	}
	raised := make(map[*row]bool, len(t.raised))
	for _, r := range t.raised {
		raised[r] = true
	}
	return append(slices.Clone(t.raised), slices.DeleteFunc(slices.Clone(t.rows), func(r *row) bool { return raised[r] })...)
}

func (t *table) add(e Entry) *row {
	r := t.append(e)
	r.changed()
	return r
}

// append makes a row, and leaves it to the caller to give it an id.
func (t *table) append(e Entry) *row {
	r := &row{Entry: e, table: t, position: int32(len(t.rows))}
	t.rows = append(t.rows, r)
	return r
}

// sameIdentity works out the two keys only if what they are made of differs.
func sameIdentity(a, b *entry.Entry) bool {
	return a.Exact == b.Exact && [...]string{string(a.Kind), a.Text, a.Date} == [...]string{string(b.Kind), b.Text, b.Date} || a.Key() == b.Key()
}

// changed records that the row differs from the file, perhaps in its identity.
func (r *row) changed() {
	t := r.table
	t.dirty, r.touched = true, true
	t.link(r)
	if r.was != nil && r.ID == r.was.ID && sameIdentity(r.was.entry(), &r.Entry.Entry) {
		return
	}
	id := wording.Hash(r.Key())
	if t.byID[r.ID] == r {
		delete(t.byID, r.ID)
	}
	if other := t.byID[id]; other != nil && other != r {
		other.ID = wording.Hash(id + fmt.Sprint(len(t.byID)))
		t.byID[other.ID] = other
	}
	r.ID, t.byID[id] = id, r
}
