package memory

import (
	"slices"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/sessionlog"
)

// Missing returns those of a logged block's operations whose effect the files
// lack, as after a git reset. It undoes nothing that was done since: an entry
// that has been edited or closed stays so. forgotten says when each entry was
// deleted on purpose, by id.
func (m *Memory) Missing(b *sessionlog.Block, forgotten map[string]time.Time) []Op {
	var missing []Op
	for _, op := range Ops(b) {
		lacks := false
		switch op.Verb {
		case Add:
			lacks = m.lacksEntry(&op) && !wasForgotten(op, forgotten, op.Entry.Kind)
		case complete:
			lacks = m.lacksClose(op) && !wasForgotten(op, forgotten, closedBy(op.Entry.Kind)...)
		case reorder:
			lacks = slices.ContainsFunc(missing, func(op Op) bool { return op.Entry.Kind == entry.Priority }) || m.lacksStamp(b)
		case leave:
			lacks = m.lacksNote(b)
		case stamp:
			lacks = m.lacksStamp(b)
		}
		if lacks {
			missing = append(missing, op)
		}
	}
	return missing
}

func wasForgotten(op Op, forgotten map[string]time.Time, kinds ...entry.Kind) bool {
	return slices.ContainsFunc(kinds, func(kind entry.Kind) bool {
		at, ok := forgotten[wording.Hash(entry.Entry{Kind: kind, Text: op.Entry.Text, Date: op.day()}.Key())]
		return ok && !at.Before(op.At.Truncate(time.Second))
	})
}

// lacksEntry reports whether an Add has left no trace. Where the entry may have
// been edited since, it narrows the operation to the fields that are empty.
func (m *Memory) lacksEntry(op *Op) bool {
	e := op.Entry
	if e.Kind == entry.Decision && e.Date != "" && m.target(e, false) != nil {
		return false
	}
	e.Date = op.day()
	r := m.target(e, true)
	switch {
	case r == nil:
		return true
	case r.Closed:
		return r.Reopened < e.Reopened && r.ClosedOn <= op.day()
	case r.Touched() > op.day() || !wording.SameText(r.Text, e.Text):
		return false
	}
	mayBeEdited, lacks := r.Touched() == op.day() || r.Kind == entry.Decision, false
	for _, f := range [][2]*string{{&r.Why, &op.Entry.Why}, {&r.Rejected, &op.Entry.Rejected}, {&r.Next, &op.Entry.Next}, {&r.Due, &op.Entry.Due}} {
		have, given := *f[0], f[1]
		if have != "" && mayBeEdited {
			*given = ""
		}
		lacks = lacks || *given != "" && !wording.SameText(have, *given)
	}
	return lacks
}

func (m *Memory) lacksClose(op Op) bool {
	known := false
	for _, kind := range closedBy(op.Entry.Kind) {
		r := m.finished(kind, op.Entry.Text)
		if r != nil && !r.Closed && r.Reopened < op.day() {
			return true
		}
		known = known || r != nil
	}
	return !known
}

func (m *Memory) lacksNote(b *sessionlog.Block) bool {
	there := slices.ContainsFunc(m.Blocks(m.Layout.Path(store.NextSession)), func(note Block) bool { return note.ID == b.ID })
	replaces := func(later Block) bool { return slices.Contains(later.Replaces, b.ID) }
	return !there && !slices.ContainsFunc(m.BlocksSince(b.At.Format(time.DateOnly)), replaces)
}

// lacksStamp reports whether the block ended a session, and neither its stamp nor
// a later one is there.
func (m *Memory) lacksStamp(b *sessionlog.Block) bool {
	ops := Ops(b)
	op := ops[len(ops)-1]
	if op.Verb != stamp {
		return false
	}
	isOurs := func(s entry.Entry) bool {
		return s.Date == op.day() && (s.Detail == "" || wording.Words(s.Detail) == wording.Words(op.Entry.Text))
	}
	if current := m.Stamp(); current.At.After(op.At) || isOurs(current) {
		return false
	}
	log, _ := m.Text(m.Layout.Path(store.StampLog)) // writing the stamp reports it
	return !slices.ContainsFunc(Parse(store.StampLog, log, m.Opts).Entries(), isOurs)
}
