package merge

import (
	"crypto/sha256"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/match"
)

// group is one entry in the versions that have it.
type group struct {
	base  *token
	sides [2]*token
	// result is what the merged file holds: nothing, the entry, or two versions of it.
	result []*token
	// place is the side's token whose position the result takes.
	place *token
}

// pair sorts every entry into a group.
func (m *merger) pair() {
	base := entriesOf(m.base)
	for _, t := range base {
		m.newGroup(t, nil, nil)
	}
	baseItems := itemsOf(base)
	var added [2][]*token
	for s, side := range m.sides {
		tokens := entriesOf(side)
		for n, i := range match.Versions(baseItems, itemsOf(tokens)) {
			if i < 0 {
				added[s] = append(added[s], tokens[n])
				continue
			}
			tokens[n].group = base[i].group
			base[i].group.sides[s] = tokens[n]
		}
	}
	for n, i := range match.Additions(itemsOf(added[0]), itemsOf(added[1])) {
		if i >= 0 {
			m.newGroup(nil, added[0][i], added[1][n])
		}
	}
	for _, t := range added[0] {
		if t.group == nil {
			m.newGroup(nil, t, nil)
		}
	}
	for _, t := range added[1] {
		if t.group == nil {
			m.newGroup(nil, nil, t)
		}
	}
}

// newGroup starts a group. A version that lacks the entry has nil.
func (m *merger) newGroup(base, a, b *token) {
	g := &group{base: base, sides: [2]*token{a, b}}
	for _, t := range [...]*token{base, a, b} {
		if t != nil {
			t.group = g
		}
	}
	m.groups = append(m.groups, g)
}

func entriesOf(v *version) []*token { return slices.DeleteFunc(slices.Clone(v.tokens), (*token).prose) }

func itemsOf(tokens []*token) []match.Item {
	items := make([]match.Item, len(tokens))
	for i, t := range tokens {
		source := sha256.Sum256([]byte(t.key + "\x00" + t.content())) // a sum, since a copy would double what a version takes
		items[i] = match.Item{Entry: t.entry, Source: string(source[:])}
		if t.shape == entry.Record || t.entry.Kind == entry.Stamp {
			items[i].RecordKey = t.key
		}
	}
	return items
}
