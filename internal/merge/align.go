package merge

import (
	"slices"

	"github.com/daybook/daybook/internal/text/textdiff"
)

// common returns the pairs of tokens that two runs share, in order.
func common[K comparable](a, b []*token, keep func(*token) bool, name func(*token) K) [][2]*token {
	var kept [2][]*token
	var names [2][]K
	for s, run := range [][]*token{a, b} {
		for _, t := range run {
			if keep(t) {
				kept[s], names[s] = append(kept[s], t), append(names[s], name(t))
			}
		}
	}
	var pairs [][2]*token
	for _, p := range textdiff.Common(names[0], names[1]) {
		pairs = append(pairs, [2]*token{kept[0][p[0]], kept[1][p[1]]})
	}
	return pairs
}

// between calls each with the runs before, between and after the pairs. The
// pair that ends a run is nil for the last.
func between(a, b []*token, pairs [][2]*token, each func(a, b []*token, end *[2]*token)) {
	for _, p := range pairs {
		i, j := slices.Index(a, p[0]), slices.Index(b, p[1])
		each(a[:i], b[:j], &p)
		a, b = a[i+1:], b[j+1:]
	}
	each(a, b, nil)
}

func text(t *token) string { return t.key }

// listedEntry is an entry in one list. An entry that changes lists has moved.
type listedEntry struct {
	group   *group
	section string
}

// align works out what each side has kept in place, and what it has put where.
// Headings come first, then other prose, so that an entry which has moved past
// a heading is what counts as moved.
func (m *merger) align() {
	for s, side := range m.sides {
		m.slots[s] = make([][]*token, len(m.base.tokens)+1)
		next := 0
		var descend func(base, now []*token, level int)
		descend = func(base, now []*token, level int) {
			var pairs [][2]*token
			switch {
			case level == 3 || len(base) == 0 || len(now) == 0:
				// Rewritten prose stands where the old did, and entries stay above a heading that went.
				slot := next + leadingEntries(base)
				m.slots[s][slot], next = append(m.slots[s][slot], now...), next+len(base)
				return
			case level == 0:
				pairs = common(base, now, (*token).heads, text)
			case level == 1:
				pairs = common(base, now, (*token).prose, text)
			default:
				pairs = common(base, now, func(t *token) bool { return !t.prose() }, func(t *token) listedEntry { return listedEntry{t.group, t.section} })
			}
			between(base, now, pairs, func(base, now []*token, end *[2]*token) {
				descend(base, now, level+1)
				if end != nil {
					end[0].kept[s], end[1].anchor = end[1], end[0]
					next++
				}
			})
		}
		descend(m.base.tokens, side.tokens, 0)
	}
	for _, g := range m.groups {
		g.choosePlace()
	}
}

// choosePlace gives an entry the position of a side that has it in the right
// section, and of two such sides the one that has moved it.
func (g *group) choosePlace() {
	if len(g.result) == 0 {
		return
	}
	rank := func(t *token) (n int) {
		if t == nil {
			return -1
		}
		if t.section == g.result[0].section {
			n += 2
		}
		if t.anchor == nil {
			n++
		}
		return n
	}
	g.place = g.sides[0]
	if rank(g.sides[1]) > rank(g.place) {
		g.place = g.sides[1]
	}
}
