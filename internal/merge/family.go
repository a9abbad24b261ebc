package merge

import (
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/text/wording"
)

// member is one entry of a group's result.
type member struct {
	group *group
	at    int
}

func (r member) token() *token { return r.group.result[r.at] }

// wordedAsOn reports whether side s has the entry with the identity that it has now.
func (r member) wordedAsOn(s int) bool {
	return r.group.sides[s] != nil && r.group.sides[s].key == r.token().entry.Key()
}

// openOn reports whether side s has the entry, and has it open.
func (r member) openOn(s int) bool { return r.group.sides[s] != nil && !r.group.sides[s].entry.Closed }

// origin returns the id that an entry had first, which all its versions share.
func origin(e *entry.Entry) string {
	if len(e.Was) > 0 {
		return e.Was[0]
	}
	return wording.Hash(e.Key())
}

// markOf returns the conflict mark for the versions of one entry.
func markOf(origin string) string { return (origin + "0000")[:4] }

// reconcile settles what pairs cannot, because one side has several versions of
// an entry, or has reworded one into what the other added. The versions of one
// entry are called its family. A version is retired when it is closed as
// superseded, because someone chose another, and finished when it is closed otherwise.
func (m *merger) reconcile() {
	for _, same := range m.classes(func(t *token) string { return t.entry.Key() }) {
		m.absorb(same, func(a, b member) bool {
			twin := len(a.group.result)+len(b.group.result) > 2 || shareMark(a, b)
			return twin && match.Fields(a.token().entry) == match.Fields(b.token().entry)
		})
		m.absorb(same, func(a, b member) bool {
			return !together(a, b) && wording.SameText(a.token().entry.Text, b.token().entry.Text)
		})
	}
	for _, family := range m.families() {
		m.absorb(family, func(a, b member) bool {
			x, y := *a.token().entry, *b.token().entry
			return (edits(x, y) || edits(y, x)) && !together(a, b)
		})
	}
	for _, family := range m.families() {
		m.keepAlive(family)
		m.endDispute(family)
		m.closeReopened(family)
		m.closeTogether(family)
		m.markOpen(family)
	}
	m.markRivals()
	for _, g := range m.groups {
		g.result = slices.DeleteFunc(g.result, func(t *token) bool { return t == nil })
	}
}

// families returns the versions of each entry that has several. A version is known
// by the ids that it has had, or by a conflict mark, even one that this merge has cleared.
func (m *merger) families() [][]member {
	return m.classes(func(t *token) string {
		if len(t.entry.Was) == 0 && t.entry.Conflict == "" && !t.group.wasMarked() {
			return ""
		}
		return origin(t.entry)
	})
}

// wasMarked reports whether either side has the entry with a conflict mark.
func (g *group) wasMarked() bool {
	return slices.ContainsFunc(g.sides[:], func(t *token) bool { return t != nil && t.entry.Conflict != "" })
}

// classes sorts the settled entries by name, and returns the classes that have
// several. Entries named "" are left out.
func (m *merger) classes(name func(*token) string) [][]member {
	var all [][]member
	index := make(map[string]int, len(m.groups))
	for _, g := range m.groups {
		for at, t := range g.result {
			if t == nil || t.shape == entry.Record {
				continue
			}
			n := name(t)
			if i, ok := index[n]; ok {
				all[i] = append(all[i], member{g, at})
			} else if n != "" {
				index[n], all = len(all), append(all, []member{{g, at}})
			}
		}
	}
	return slices.DeleteFunc(all, func(class []member) bool { return len(class) < 2 })
}

// maxVersions bounds the search among entries of one name. Past it they stay apart.
const maxVersions = 32

// absorb makes one of any two entries that are the same and have only now met.
func (m *merger) absorb(class []member, same func(a, b member) bool) {
	for i, a := range class {
		for _, b := range class[max(0, i-maxVersions):i] {
			absorbed := a.token() == nil || b.token() == nil
			if absorbed || a.group == b.group || !same(a, b) {
				continue
			}
			one := m.combine(nil, b.token(), a.token())
			if len(one) > 1 {
				continue
			}
			if shareMark(a, b) { // markOpen puts the mark back if there is a third version
				e := *one[0].entry
				e.Conflict = ""
				one[0] = m.amend(one[0], e)
			}
			keep, other := b, a
			if one[0].section != b.token().section {
				keep, other = a, b
			}
			keep.group.result[keep.at], other.group.result[other.at] = one[0], nil
		}
	}
}

func shareMark(a, b member) bool {
	mark := a.token().entry.Conflict
	return mark != "" && mark == b.token().entry.Conflict && a.token().entry.Kind != entry.Decision
}

// together reports whether one side has both entries as they now read.
func together(a, b member) bool {
	hasBoth := func(s int) bool { return a.wordedAsOn(s) && b.wordedAsOn(s) }
	return hasBoth(0) || hasBoth(1)
}

// keepAlive reopens what each side holds open, if the merge would retire every
// version of an entry. A version is only ever retired in favour of another.
func (m *merger) keepAlive(family []member) {
	open := func(t *token) bool { return t != nil && !t.entry.Closed }
	for s := range m.sides {
		if !slices.ContainsFunc(family, func(r member) bool { return r.openOn(s) }) {
			return
		}
	}
	if slices.ContainsFunc(family, func(r member) bool { return !r.token().entry.Superseded || r.token().entry.Kind == entry.Decision }) {
		return
	}
	for _, r := range family {
		if s := slices.IndexFunc(r.group.sides[:], open); s >= 0 {
			home, e := r.group.sides[s], *r.token().entry
			e.Kind, e.Closed, e.Superseded, e.ClosedOn, e.Reclosed = home.entry.Kind, false, false, "", ""
			r.group.result[r.at] = m.moved(m.amend(r.token(), e), home)
		}
	}
}

// endDispute retires a version that one side chose and the other retired, if that
// other side has since closed the version that it chose itself.
func (m *merger) endDispute(family []member) {
	for s := range m.sides {
		finished := func(r member) bool {
			known := r.group.sides[s]
			return known != nil && isFinished(known.entry) && r.token().entry.Closed
		}
		stillOpen := func(r member) bool { return r.openOn(s) }
		if !slices.ContainsFunc(family, finished) || slices.ContainsFunc(family, stillOpen) {
			continue
		}
		for _, r := range family {
			known, e := r.group.sides[s], *r.token().entry
			retired := known != nil && known.entry.Superseded
			if retired && !e.Closed && e.Reopened == known.entry.Reopened {
				e.Closed, e.Superseded, e.ClosedOn, e.Conflict = true, true, known.entry.ClosedOn, ""
				r.group.result[r.at] = m.moved(m.amend(r.token(), e), known)
			}
		}
	}
}

func isFinished(e *entry.Entry) bool { return e.Closed && !e.Superseded }

// closeReopened closes a version that one side has reopened, if on a later day the
// other side finished the last version that it had open.
func (m *merger) closeReopened(family []member) {
	for s := range m.sides {
		if slices.ContainsFunc(family, func(r member) bool { return r.openOn(s) }) {
			continue
		}
		finishedOn := ""
		for _, r := range family {
			known := r.group.sides[s]
			isNews := r.group.sides[1-s] == nil || r.openOn(1-s)
			if known != nil && isFinished(known.entry) && isNews {
				finishedOn = max(finishedOn, lastClosed(*known.entry))
			}
		}
		for _, r := range family {
			known, e := r.group.sides[s], *r.token().entry
			reopened := known != nil && !e.Closed && e.Reopened > known.entry.Reopened
			if reopened && e.Reopened < finishedOn {
				e.Closed, e.ClosedOn, e.Conflict = true, finishedOn, ""
				r.group.result[r.at] = m.moved(m.amend(r.token(), e), known)
			}
		}
	}
}

// closeTogether closes the versions that only one side has, if the other side has
// closed all that it knew of. Finishing a version counts even where the one side
// has retired it for another.
func (m *merger) closeTogether(family []member) {
	for s := range m.sides {
		home := closedBy(s, family)
		if home == nil {
			continue
		}
		closed := home.result[slices.IndexFunc(home.result, func(t *token) bool { return t != nil })]
		for i, r := range family {
			if e := *r.token().entry; r.group.sides[s] == nil && !e.Closed && e.Kind != entry.Decision {
				e.Closed, e.ClosedOn, e.Conflict = true, closed.entry.ClosedOn, ""
				home.result = append(home.result, m.moved(m.amend(r.token(), e), closed))
				r.group.result[r.at], family[i] = nil, member{home, len(home.result) - 1}
			}
		}
	}
}

// closedBy returns a version that side s has closed without the other side
// knowing, or nil unless every version that s has is closed and stays so.
func closedBy(s int, family []member) (closed *group) {
	for _, r := range family {
		known, other := r.group.sides[s], r.group.sides[1-s]
		switch {
		case known == nil:
		case !known.entry.Closed || !r.token().entry.Closed:
			return nil
		case other == nil || reopenedSince(*other.entry, *known.entry):
		case !other.entry.Closed || other.entry.Superseded && isFinished(known.entry):
			closed = r.group
		}
	}
	return closed
}

// markOpen gives the open versions of an entry one mark if any has a mark or they
// have only now met, and none if only one is left.
func (m *merger) markOpen(family []member) {
	open := slices.DeleteFunc(slices.Clone(family), func(r member) bool { return r.token().entry.Closed })
	lacks := func(s int) bool {
		return slices.ContainsFunc(open, func(r member) bool { return !r.openOn(s) })
	}
	marked := slices.ContainsFunc(open, func(r member) bool { return r.token().entry.Conflict != "" || r.group.wasMarked() })
	justMet := lacks(0) && lacks(1)
	mark := ""
	if len(open) > 1 && (marked || justMet) {
		mark = markOf(origin(open[0].token().entry))
	}
	m.mark(open, mark)
}

func (m *merger) mark(members []member, mark string) {
	for _, r := range members {
		e := *r.token().entry
		e.Conflict = mark
		r.group.result[r.at] = m.amend(r.token(), e)
	}
}
