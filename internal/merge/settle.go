package merge

import (
	"cmp"
	"slices"

	"github.com/daybook/daybook/entry"
)

// settle decides what becomes of one entry.
func (m *merger) settle(g *group) {
	base, a, b := g.base, g.sides[0], g.sides[1]
	switch {
	case a == nil && b == nil:
	case a == nil || b == nil:
		if a == nil {
			a = b
		}
		if base == nil || !m.sameMeaning(base, a) {
			g.result = []*token{a}
		}
	case unchanged(base, b) || unchanged(a, b):
		g.result = []*token{a}
	case unchanged(base, a):
		g.result = []*token{b}
	case a.entry.Kind == entry.Stamp:
		g.result = m.settleStamp(base, a, b)
	case a.shape == entry.Record:
		g.result = m.settleRecord(base, a, b)
	default:
		g.result = m.combine(base, a, b)
	}
}

func unchanged(was, now *token) bool {
	return was != nil && was.section == now.section && was.content() == now.content()
}

// combine settles an entry that both sides have changed, or added.
func (m *merger) combine(base, a, b *token) []*token {
	var was *entry.Entry
	if base != nil {
		was = base.entry
	}
	now, clash := mergeFields(was, *a.entry, *b.entry)
	home := homeOf(base, a, b, now)
	if !now.Closed {
		now.Kind = home.entry.Kind
	}
	if !clash {
		if merged := m.join(base, a, b, home, now); merged != nil && m.keepsWords(base, a, b, merged) {
			return []*token{merged}
		}
	}
	if twins := m.twins(base, a, b, home, now); m.keepsWords(base, a, b, twins...) {
		return twins
	}
	return []*token{a, b}
}

// homeOf returns the side that has the entry in the right list and shape: the one
// whose status stands, or else the one that has moved it.
func homeOf(base, a, b *token, now entry.Entry) *token {
	stayed := base != nil && samePlace(a, base)
	if b.entry.Closed == now.Closed && (a.entry.Closed != now.Closed || stayed) {
		return b
	}
	return a
}

func samePlace(a, b *token) bool {
	return a.section == b.section && a.shape == b.shape && slices.Equal(a.columns, b.columns)
}

// twins keeps both versions of an entry, marked for a person to settle. If the
// entry is closed, both are, and there is nothing to settle.
func (m *merger) twins(base, a, b, home *token, merged entry.Entry) []*token {
	var result []*token
	mark := ""
	for _, t := range []*token{a, b} {
		e := *t.entry
		e.Kind, e.Closed, e.Superseded, e.ClosedOn, e.Reopened = merged.Kind, merged.Closed, merged.Superseded, merged.ClosedOn, merged.Reopened
		e.Reclosed = merged.Reclosed
		if base != nil && len(e.Was) == 0 && t.key != base.key {
			e.Was = base.entry.Lineage()
		}
		mark = cmp.Or(mark, markOf(origin(&e)))
		e.Conflict = mark
		if e.Closed {
			e.Conflict = ""
		}
		result = append(result, m.moved(m.amend(t, e), home))
	}
	return result
}
