package merge

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/markdown"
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
		if base == nil || !sameMeaning(base, a) {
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

// sameMeaning reports whether two tokens differ at most as a formatter would
// make them.
func sameMeaning(a, b *token) bool {
	return a.section == b.section && spelled(a.content()) == spelled(b.content())
}

// combine settles an entry that both sides have changed, or added. Each version
// is first amended to the merged fields, so that only the lines which no field
// explains are left to merge.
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
		alike := func(t *token) *token { return m.moved(m.amend(t, now), home) }
		var old *token
		if base != nil {
			old = alike(base)
		}
		if merged := m.mergeLines(old, alike(a), alike(b)); merged != nil && keepsWords(base, a, b, merged) {
			return []*token{merged}
		}
	}
	if twins := m.twins(base, a, b, home, now); keepsWords(base, a, b, twins...) {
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

// amend returns the token changed to read as now.
func (m *merger) amend(t *token, now entry.Entry) *token {
	was := *t.entry
	now.ID, now.Line, now.Detail, now.Label, now.Doubt = was.ID, was.Line, was.Detail, was.Label, was.Doubt
	if was.Kind == entry.Decision {
		now.Closed, now.Superseded, now.ClosedOn = was.Closed, was.Superseded, was.ClosedOn
	}
	if reflect.DeepEqual(was, now) {
		return t
	}
	d := markdown.Parse([]byte(t.text), m.opts)
	changed := t.with(d.Amend(&markdown.Item{Entry: was, Shape: t.shape, End: len(d.Lines), Columns: t.columns}, now))
	changed.entry = &now
	return changed
}

// moved returns t in the form that it needs to stand where to does.
func (m *merger) moved(t, to *token) *token {
	var changed *token
	switch {
	case t.shape == entry.Headed && to.shape == entry.Headed && strings.HasPrefix(to.text, "#"):
		changed = t.with(markdown.Relevelled(t.bare(), len(to.text)-len(strings.TrimLeft(to.text, "#"))))
	case t.shape == entry.Bullet && to.shape == entry.Bullet:
		changed = t.with(markdown.Remarked(t.bare(), markdown.Marker(to.first())))
	case t.shape == entry.Row && to.shape == entry.Row:
		changed = underColumns(t, to.columns)
	case t.shape == to.shape:
		changed = t.with(t.bare())
	default:
		d := markdown.Parse([]byte(to.text), m.opts)
		changed = t.with(d.StyleOf(&markdown.Item{Entry: *to.entry, Shape: to.shape, End: len(d.Lines), Columns: to.columns}).Render(*t.entry))
	}
	changed.section, changed.shape, changed.columns = to.section, to.shape, to.columns
	return changed
}
