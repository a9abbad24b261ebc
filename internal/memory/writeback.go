package memory

import (
	"cmp"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/merge"
	"github.com/daybook/daybook/internal/text/match"
)

// store makes a set of rows read as a merge has left it, adding and deleting rows as
// needed. It returns the rows that then hold the set. changed is the set in the
// sandbox, which knows the lines of the handoff file to cite.
func (m *Memory) store(rows []*row, merged []entry.Entry, box *sandbox, changed []*row) []*row {
	for _, r := range rows {
		delete(r.table.byID, r.ID)
	}
	sources := pairWith(changed, merged)
	var kept []*row
	grew := false
	for i, r := range pairWith(rows, merged) {
		e, source := merged[i], cmp.Or(sources[i], changed[0])
		if r == nil {
			t, op := m.table(RoleOf(e.Kind)), box.opFor(source)
			e.Label, e.Line = "", op.Entry.Line
			r, grew = t.append(Entry{Entry: e, File: cmp.Or(op.file, t.path)}), true
			r.markUnfolded()
		} else {
			r.update(e, source)
		}
		kept = append(kept, r)
	}
	for _, r := range rows {
		if !slices.Contains(kept, r) {
			r.gone, r.table.dirty = true, true
		}
	}
	slices.SortFunc(kept, byPosition)
	if grew {
		orderVersions(kept)
	}
	identify(kept)
	return kept
}

// pairWith returns the row that each entry is a version of, or nil.
func pairWith(rows []*row, entries []entry.Entry) []*row {
	if len(rows) == 1 && len(entries) == 1 {
		return []*row{rows[0]}
	}
	paired := make([]*row, len(entries))
	if len(rows) == 0 {
		return paired
	}
	for n, i := range match.Pair(pointersTo(entriesOf(rows)), pointersTo(entries)) {
		if i >= 0 {
			paired[n] = rows[i]
		}
	}
	return paired
}

// update gives a row what e says. If that is more than a conflict mark, the row is
// cited where the sandbox's source is, unless that is still its state file.
func (r *row) update(e entry.Entry, source *row) {
	before := r.Entry.Entry
	if merge.Same(before, e) {
		return
	}
	e.Label, e.Doubt, e.Line = r.Label, r.Doubt, r.Line
	r.Entry.Entry = e
	if source.File != "" && (e.Closed != before.Closed || !SameFields(e, before)) {
		r.File, r.Line = source.File, source.Line
	}
	r.markUnfolded()
}

func (r *row) markUnfolded() { r.unfolded, r.touched, r.table.dirty = true, true, true }

// orderVersions sorts versions that have the same text by their fields. Their ids
// follow from their order, and so do not depend on which branch was merged first.
func orderVersions(rows []*row) {
	for i, a := range rows {
		for _, b := range rows[i+1:] {
			// A write leaves an entry's further lines where they are.
			swappable := a.Text == b.Text && a.Closed == b.Closed && a.Detail == b.Detail
			areVersions := a.Conflict != "" && a.Conflict == b.Conflict && a.Kind != entry.Decision
			if swappable && areVersions && match.Fields(&a.Entry.Entry) > match.Fields(&b.Entry.Entry) {
				a.Entry, b.Entry = b.Entry, a.Entry
				a.markUnfolded()
				b.markUnfolded()
			}
		}
	}
}

// identify gives rows the ids that they will have in their file, where those with
// one identity are numbered, the open ones first.
func identify(rows []*row) {
	for _, closed := range []bool{false, true} {
		for _, r := range rows {
			if r.Closed != closed {
				continue
			}
			key := r.Key()
			r.ID = nthID(key, 1)
			for n := 2; r.table.byID[r.ID] != nil; n++ {
				r.ID = nthID(key, n)
			}
			r.table.byID[r.ID] = r
			r.table.link(r)
		}
	}
}
