package memory

import (
	"cmp"
	"path"
	"slices"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/wording"
)

// opHistory knows when things were done, so that what arrives late undoes nothing
// later. Logged blocks give exact times; for what was done by hand or in the direct
// workflow, the entry's own dates give the day. A nil opHistory takes every
// operation for the latest.
//
// It orders what has no three-way merge: stamps, the order of priorities, the
// heartbeat and identity.md. It also orders the changes in a block that does not
// say what its writer saw, such as one from an earlier version. The methods that
// take a row serve those blocks, which must go on reading as they always have.
type opHistory struct {
	events map[event]occurrences
	// deferred holds operations on entries that are not in events yet. Few readers ask about them.
	deferred []*Op
	reorders []Op
	// applied holds the blocks that have taken effect and have a basis, by id.
	applied map[string]Block
	// replacedNotes holds the ids of the blocks that have left NEXT_SESSION.md.
	replacedNotes map[string]bool
}

// event is something that was done to an entry, or with an empty id, to a file.
type event struct {
	verb Verb
	// field is set on the part of an Edit that concerns one field.
	field string
	id    string
}

type occurrences struct {
	count int
	last  time.Time
}

func newOpHistory() *opHistory {
	return &opHistory{events: map[event]occurrences{}, applied: map[string]Block{}, replacedNotes: map[string]bool{}}
}

// idOf returns the id that an entry's words give it.
func idOf(e entry.Entry) string { return wording.Hash(e.Key()) }

func (h *opHistory) note(op Op) {
	if h == nil {
		return
	}
	record := func(e event) {
		o := h.events[e]
		o.count++
		if op.At.After(o.last) {
			o.last = op.At
		}
		h.events[e] = o
	}
	// The id comes before the words, which may have been redacted.
	named := func() string { return cmp.Or(op.Entry.ID, idOf(op.Entry)) }
	switch op.Verb {
	case Add:
		record(event{verb: Add, id: idOf(op.Entry)})
		for _, cite := range op.Entry.Supersedes {
			record(event{verb: Close, id: idOf(entry.Entry{Kind: op.Entry.Kind, Text: cite})})
		}
	case Close:
		record(event{verb: Close, id: named()})
	case Forget:
		record(event{verb: Forget, id: op.Entry.ID})
	case complete:
		for _, kind := range closedBy(op.Entry.Kind) {
			record(event{verb: Close, id: idOf(entry.Entry{Kind: kind, Text: op.Entry.Text})})
		}
	case Edit:
		id := named()
		record(event{verb: Edit, id: id})
		for _, s := range op.Set {
			record(event{Edit, s.Name, id})
		}
	case Write, stamp, Record:
		record(op.fileEvent())
	case reorder:
		h.reorders = append(h.reorders, op)
	case leave:
		for _, id := range op.block.Replaces {
			h.replacedNotes[id] = true
		}
	}
}

func (h *opHistory) noteBlock(b Block) {
	if b.Basis != nil {
		h.applied[b.ID] = b
	}
}

// hasCopyOf reports whether a block has taken effect from another place. Carrying
// over a stranded handoff copies it to another branch, or to a daily log. A handoff
// that its own branch saves again is no copy: that restores what went missing.
func (h *opHistory) hasCopyOf(b Block) bool {
	earlier, ok := h.applied[b.ID]
	return ok && (earlier.Branch != b.Branch || store.SessionRole(path.Base(earlier.File)) != store.Handoff)
}

// fileEvent returns the event of a Write, a stamp or a Record. Each day has a heartbeat of its own.
func (op Op) fileEvent() event {
	if op.Verb == Record {
		return event{verb: Record, id: op.day()}
	}
	return event{verb: op.Verb}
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
		return h.after(op, event{verb: Forget, id: idOf(entry.Entry{Kind: kind, Text: op.Entry.Text, Date: op.day()})})
	})
}

// get returns what is known of an event.
func (h *opHistory) get(e event) occurrences {
	if onFile := slices.Contains([]Verb{stamp, Record, Write}, e.verb); !onFile {
		for _, op := range h.deferred {
			h.note(*op)
		}
		h.deferred = nil
	}
	return h.events[e]
}

// of returns how often something was done to an entry, under any of its ids, and when last.
func (h *opHistory) of(e *entry.Entry, what event) (all occurrences) {
	for _, id := range e.Lineage() {
		what.id = id
		o := h.get(what)
		all.count += o.count
		if o.last.After(all.last) {
			all.last = o.last
		}
	}
	return all
}

// when returns the latest known time at which a verb was applied to a row.
func (h *opHistory) when(verb Verb, r *row) time.Time {
	return h.of(&r.Entry.Entry, event{verb: verb}).last
}

// times returns how often a verb is known to have been applied to a row.
func (h *opHistory) times(verb Verb, r *row) int {
	return h.of(&r.Entry.Entry, event{verb: verb}).count
}

// after reports whether an event is known to have happened after op.
func (h *opHistory) after(op Op, e event) bool { return h != nil && h.get(e).last.After(op.At) }

func (h *opHistory) replaced(block string) bool { return h != nil && h.replacedNotes[block] }

// restated reports whether the row was added or reopened after op.
func (h *opHistory) restated(op Op, r *row) bool {
	if h == nil {
		return false
	}
	// Whoever names an entry has seen it, so its first add came before, even if a
	// clock or a zone that is ahead dates it later.
	added, seen := h.when(Add, r), op.Verb == Close && r.Reopened == "" && r.Date <= dates.Add(op.day(), 2)
	if added.IsZero() {
		return !seen && max(r.Date, r.Reopened) > op.day()
	}
	first := r.Date >= added.Format(time.DateOnly) && h.times(Add, r) == 1
	return added.After(op.At) && (!seen || !first)
}

// overtaken reports whether the row's fields were set after op.
func (h *opHistory) overtaken(op Op, r *row) bool {
	return h != nil && (h.when(Add, r).After(op.At) || h.when(Edit, r).After(op.At) || r.Touched() > op.day())
}

// editedAfter reports whether one field of the row was set after op.
func (h *opHistory) editedAfter(op Op, r *row, field string) bool {
	if h == nil {
		return false
	}
	if field == "text" && r.Key() == op.Entry.Key() { // its writer saw the latest wording, whatever the clocks say
		return false
	}
	if t := h.of(&r.Entry.Entry, event{verb: Edit, field: field}).last; !t.IsZero() {
		return t.After(op.At)
	}
	if field == "text" {
		return r.Touched() >= op.day()
	}
	updatedWithoutLog := r.Updated > op.day() && h.when(Edit, r).IsZero() && h.when(Add, r).IsZero()
	return updatedWithoutLog && !isEmpty(r.Entry.Entry, field)
}

func isEmpty(e entry.Entry, field string) bool {
	return outcome(e, With(e, Setting{Name: field})) == Unchanged
}

// closedAfter reports whether a closed row was closed after op. Where only the
// day is known and it is the same, it was, unless op's writer saw it closed.
func (h *opHistory) closedAfter(op Op, r *row) bool {
	if h == nil {
		return false
	}
	// A writer who reopens has seen a close. If there was only one, a clock was ahead.
	closedOnce := r.Reopened == "" && h.times(Close, r) <= 1
	if op.Entry.Reopened != "" && closedOnce && r.ClosedOn <= dates.Add(op.day(), 1) {
		return false
	}
	if t := h.when(Close, r); !t.IsZero() && t.Format(time.DateOnly) >= r.ClosedOn {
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
	later := slices.DeleteFunc(slices.Clone(h.reorders), func(r Op) bool { return !r.At.After(op.At) })
	slices.SortStableFunc(later, func(a, b Op) int { return a.At.Compare(b.At) })
	return later
}

// lateTarget finds what a late Add means when nothing has its identity: an
// entry that has been reworded, or a priority that was completed as a thread, by
// someone who never saw it listed.
func (m *Memory) lateTarget(op Op, e entry.Entry) *row {
	if r := m.target(e, true); r != nil && e.Kind != entry.Decision {
		return r
	}
	if e.Kind != entry.Priority && e.Kind != entry.Weekly || !m.past.after(op, event{verb: Close, id: idOf(e)}) {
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
		sameOrigin := len(other.Was) > 0 && other.Was[0] == r.Was[0]
		if sameOrigin && !other.gone && !other.Superseded {
			return other
		}
	}
	return r
}
