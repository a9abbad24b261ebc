package merge

import (
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/wording"
)

// markRivals marks the decisions by which the two sides have replaced the same
// one, which is how a decision is edited in two ways.
func (m *merger) markRivals() {
	for _, rivals := range m.classes(func(t *token) string {
		if e := t.entry; e.Kind == entry.Decision && !e.Closed && len(e.Supersedes) > 0 && t.group.base == nil {
			return wording.Words(e.Supersedes[0])
		}
		return ""
	}) {
		lacks := func(s int) bool {
			return slices.ContainsFunc(rivals, func(r member) bool { return r.group.sides[s] == nil })
		}
		if lacks(0) && lacks(1) {
			m.mark(rivals, markOf(wording.Hash(wording.Words(rivals[0].token().entry.Supersedes[0]))))
		}
	}
}
