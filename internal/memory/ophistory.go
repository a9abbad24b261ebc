package memory

import (
	"slices"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/wording"
)

// opHistory knows when things were done, so that a handoff file that arrives
// late applies as of its own time and undoes nothing later. Logged blocks give
// exact times; for what was done by hand or in the direct workflow, the entry's
// own dates give the day. A nil opHistory takes every operation for the latest.
type opHistory struct {
	// last holds the latest time of each deed: a verb or a field, then an id.
	last  map[string]time.Time
	ranks []Op
	gone  map[string]bool
	count map[string]int // of each deed
}

func (h *opHistory) note(op Op) {
	if h == nil {
		return
	}
	record := func(deed string) {
		if h.count[deed]++; op.At.After(h.last[deed]) {
			h.last[deed] = op.At
		}
	}
	id := wording.Hash(op.Entry.Key())
	if op.Verb != Add && op.Entry.ID != "" { // its words may have been redacted
		id = op.Entry.ID
	}
	switch op.Verb {
	case Add:
		record("add" + id)
		for _, cite := range op.Entry.Supersedes {
			record("close" + wording.Hash(entry.Entry{Kind: op.Entry.Kind, Text: cite}.Key()))
		}
	case Close:
		record("close" + id)
	case Forget:
		record("forget" + op.Entry.ID)
	case complete:
		for _, kind := range closedBy(op.Entry.Kind) {
			record("close" + wording.Hash(entry.Entry{Kind: kind, Text: op.Entry.Text}.Key()))
		}
	case Edit:
		record("edit" + id)
		for _, s := range op.Set {
			record(s.Name + id)
		}
	case Write, stamp, Record:
		record(string(op.Verb) + op.subject())
	case reorder:
		h.ranks = append(h.ranks, op)
	case leave:
		for _, id := range op.block.Replaces {
			h.gone[id] = true
		}
	}
}

// subject tells one day's heartbeat from another's.
func (op Op) subject() string {
	if op.Verb == Record {
		return op.day()
	}
	return ""
}

// forgot reports whether the entry that op would write was deleted after it.
func (h *opHistory) forgot(op Op) bool {
	if h == nil || op.Verb != Add && op.Verb != complete {
		return false
	}
	kinds := []entry.Kind{op.Entry.Kind}
	if op.Verb == complete {
		kinds = closedBy(op.Entry.Kind)
	}
	return slices.ContainsFunc(kinds, func(kind entry.Kind) bool {
		return h.after(op, "forget"+wording.Hash(entry.Entry{Kind: kind, Text: op.Entry.Text, Date: op.day()}.Key()))
	})
}

// when returns the latest known time of a deed to a row, under any of its ids.
func (h *opHistory) when(deed string, r *row) time.Time {
	var latest time.Time
	for _, id := range r.Lineage() {
		if t := h.last[deed+id]; t.After(latest) {
			latest = t
		}
	}
	return latest
}

// times returns how often a deed is known to have been done to a row.
func (h *opHistory) times(deed string, r *row) (n int) {
	for _, id := range r.Lineage() {
		n += h.count[deed+id]
	}
	return n
}

func (h *opHistory) after(op Op, deed string) bool { return h != nil && h.last[deed].After(op.At) }

func (h *opHistory) replaced(block string) bool { return h != nil && h.gone[block] }

// restated reports whether the row was added or reopened after op.
func (h *opHistory) restated(op Op, r *row) bool {
	if h == nil {
		return false
	}
	// Whoever names an entry has seen it, so its first add came before, even if a
	// clock or a zone that is ahead dates it later.
	added, seen := h.when("add", r), op.Verb == Close && r.Reopened == "" && r.Date <= dates.Add(op.day(), 2)
	if added.IsZero() {
		return !seen && max(r.Date, r.Reopened) > op.day()
	}
	first := r.Date >= added.Format(time.DateOnly) && h.times("add", r) == 1
	return added.After(op.At) && (!seen || !first)
}

// overtaken reports whether the row's fields were set after op.
func (h *opHistory) overtaken(op Op, r *row) bool {
	return h != nil && (h.when("add", r).After(op.At) || h.when("edit", r).After(op.At) || r.Touched() > op.day())
}

// editedAfter reports whether one field of the row was set after op.
func (h *opHistory) editedAfter(op Op, r *row, field string) bool {
	if h == nil {
		return false
	}
	if field == "text" && r.Key() == op.Entry.Key() { // its writer saw the latest wording, whatever the clocks say
		return false
	}
	if t := h.when(field, r); !t.IsZero() {
		return t.After(op.At)
	}
	renamed := field == "text" && r.Key() != op.Entry.Key()
	unlogged := r.Updated > op.day() && h.when("edit", r).IsZero() && h.when("add", r).IsZero()
	return renamed && r.Touched() >= op.day() || unlogged && field != "text" && !sameField(r.Entry.Entry, field, "")
}

func sameField(e entry.Entry, field, value string) bool {
	return outcome(e, With(e, Setting{field, value})) == Unchanged
}

// closedAfter reports whether a closed row was closed after op. Where only the
// day is known and it is the same, it was, unless op's writer saw it closed.
func (h *opHistory) closedAfter(op Op, r *row) bool {
	if h == nil {
		return false
	}
	// A writer who reopens has seen a close. If there was only one, a clock was ahead.
	if op.Entry.Reopened != "" && r.Reopened == "" && h.times("close", r) <= 1 && r.ClosedOn <= dates.Add(op.day(), 1) {
		return false
	}
	if t := h.when("close", r); !t.IsZero() && t.Format(time.DateOnly) >= r.ClosedOn {
		return t.After(op.At)
	}
	if r.ClosedOn == "" || r.ClosedOn == op.day() {
		return op.Entry.Reopened == ""
	}
	return r.ClosedOn > op.day()
}

func (h *opHistory) ranksAfter(op Op) []Op {
	if h == nil {
		return nil
	}
	later := slices.DeleteFunc(slices.Clone(h.ranks), func(r Op) bool { return !r.At.After(op.At) })
	slices.SortStableFunc(later, func(a, b Op) int { return a.At.Compare(b.At) })
	return later
}

// lateTarget finds what a late Add means when nothing has its identity: an
// entry that has been reworded, or completed before anyone here had heard of it.
func (m *Memory) lateTarget(op Op, e entry.Entry) *row {
	if r := m.target(e, true); r != nil && e.Kind != entry.Decision {
		return r
	}
	if e.Kind != entry.Priority && e.Kind != entry.Weekly || !m.past.after(op, "close"+wording.Hash(e.Key())) {
		return nil
	}
	done := m.target(entry.Entry{Kind: entry.Thread, Text: e.Text}, false)
	if done == nil || !done.Closed {
		return nil
	}
	if e.Kind == entry.Priority && done.Date == "" {
		done.Kind, done.Date = entry.Priority, e.Date
		done.changed()
		return done
	}
	e.Closed, e.ClosedOn = true, done.ClosedOn
	return m.table(RoleOf(e.Kind)).add(Entry{Entry: e, File: op.file})
}

// survivor returns the version that was kept, if r is one of two versions of an
// entry and has been retired in its favour. Otherwise it returns r.
func (r *row) survivor() *row {
	if !r.Superseded || len(r.Was) == 0 {
		return r
	}
	for _, other := range r.table.rows {
		if !other.gone && !other.Superseded && len(other.Was) > 0 && other.Was[0] == r.Was[0] {
			return other
		}
	}
	return r
}
