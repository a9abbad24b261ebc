package merge

import (
	"cmp"
	"maps"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/wording"
)

// newDecisions holds the decisions that the base lacks and that replace another, by the words that cite them.
type newDecisions map[string][]*entry.Entry

// markRivals marks the open decisions by which the two sides have replaced the same
// one, which is how a decision is edited in two ways. A side may have taken
// several steps to its decision.
func (m *merger) markRivals() {
	var open []member
	added := newDecisions{}
	for _, g := range m.groups {
		for at, t := range g.result {
			if g.base != nil || t == nil || !replacesDecision(t.entry) {
				continue
			}
			name := wording.Words(t.entry.Cite())
			added[name] = append(added[name], t.entry)
			if !t.entry.Closed {
				open = append(open, member{g, at})
			}
		}
	}
	if len(open) == 0 {
		return
	}
	successors := map[string][]member{}
	for _, r := range open {
		for _, name := range added.replacedBy(r.token().entry) {
			successors[name] = append(successors[name], r)
		}
	}
	m.passOnMarks(successors)
	for _, name := range slices.Sorted(maps.Keys(successors)) {
		rivals := successors[name]
		lacks := func(s int) bool {
			return slices.ContainsFunc(rivals, func(r member) bool { return r.group.sides[s] == nil })
		}
		if lacks(0) && lacks(1) {
			m.mark(rivals, cmp.Or(markAmong(rivals), markOf(wording.Hash(name))))
		}
	}
}

func replacesDecision(e *entry.Entry) bool { return e.Kind == entry.Decision && len(e.Supersedes) > 0 }

// maxSteps bounds how far a chain of new decisions is followed.
const maxSteps = 64

// replacedBy returns the names of the decisions that e replaces, directly or
// through other new ones.
func (added newDecisions) replacedBy(e *entry.Entry) []string {
	var names []string
	for chain := []*entry.Entry{e}; len(chain) > 0 && len(names) < maxSteps; chain = chain[1:] {
		for _, cite := range chain[0].Supersedes {
			if name := wording.Words(cite); !slices.Contains(names, name) {
				names, chain = append(names, name), append(chain, added[name]...)
			}
		}
	}
	return names
}

// passOnMarks gives the conflict mark of a decision to its successor, if one side
// marked the decision while the other replaced it. The rival is still to be settled.
func (m *merger) passOnMarks(successors map[string][]member) {
	for _, g := range m.groups {
		if g.base == nil || g.base.entry.Kind != entry.Decision || g.base.entry.Conflict != "" {
			continue
		}
		for s, marked := range g.sides {
			if marked == nil || marked.entry.Conflict == "" {
				continue
			}
			for _, r := range successors[wording.Words(marked.entry.Cite())] {
				if r.group.sides[s] == nil {
					m.mark([]member{r}, marked.entry.Conflict)
				}
			}
		}
	}
}

// markAmong returns the first conflict mark that one of the members has, or "".
func markAmong(members []member) string {
	for _, r := range members {
		if mark := r.token().entry.Conflict; mark != "" {
			return mark
		}
	}
	return ""
}
