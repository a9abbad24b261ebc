package merge

import (
	"maps"
	"slices"
	"sync"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/text/wording"
)

// newDecisions holds the decisions that the base lacks and that replace another, by the words that cite them.
type newDecisions map[string][]*entry.Entry

// rivalries holds open decisions by the conflict marks that they are due.
type rivalries map[string][]member

// markRivals marks the open decisions by which the two sides have replaced the same
// one, which is how a decision is edited in two ways. A side may have taken
// several steps to its decision.
func (m *merger) markRivals() {
	var open []member
	added, due := newDecisions{}, rivalries{}
	for _, g := range m.groups {
		for at, t := range g.result {
			if t == nil || !replacesDecision(t.entry) {
				continue
			}
			if g.base == nil {
				name := wording.Words(t.entry.Cite())
				added[name] = append(added[name], t.entry)
			}
			if g.isClosedOnEitherSide() {
				continue
			}
			if g.base == nil {
				open = append(open, member{g, at})
			}
			if t.entry.Conflict != "" {
				due.addMarksOf(member{g, at})
			}
		}
	}
	successors := map[string][]member{}
	catalog := sync.OnceValue(m.resultCatalog)
	for _, r := range open {
		for _, name := range added.replacedBy(r.token().entry, catalog()) {
			successors[name] = append(successors[name], r)
		}
	}
	m.passOnMarks(successors, due)
	for name, rivals := range successors {
		lacks := func(s int) bool {
			return slices.ContainsFunc(rivals, func(r member) bool { return r.group.sides[s] == nil })
		}
		if lacks(0) && lacks(1) {
			mark := markOf(wording.Hash(name))
			due[mark] = append(due[mark], rivals...)
		}
	}
	marked := map[member]bool{}
	for _, mark := range slices.Sorted(maps.Keys(due)) {
		m.mark(due.connected(mark, marked), mark)
	}
}

func (due rivalries) addMarksOf(r member) {
	for _, t := range r.group.sides {
		if t != nil && t.entry.Conflict != "" {
			due[t.entry.Conflict] = append(due[t.entry.Conflict], r)
		}
	}
}

// connected returns the decisions that are due a mark, their rivals under other
// marks, and so on: one edit has to settle them all. It skips those in found, and adds to it.
func (due rivalries) connected(mark string, found map[member]bool) (rivals []member) {
	for _, r := range due[mark] {
		if found[r] {
			continue
		}
		rivals, found[r] = append(rivals, r), true
		for other, members := range due {
			if slices.Contains(members, r) {
				rivals = append(rivals, due.connected(other, found)...)
			}
		}
	}
	return rivals
}

func replacesDecision(e *entry.Entry) bool { return e.Kind == entry.Decision && len(e.Supersedes) > 0 }

// maxSteps bounds how far a chain of new decisions is followed.
const maxSteps = 64

// replacedBy returns the names of the decisions that e replaces, directly or
// through other new ones.
func (added newDecisions) replacedBy(e *entry.Entry, catalog *match.Catalog) []string {
	var names []string
	for chain := []*entry.Entry{e}; len(chain) > 0 && len(names) < maxSteps; chain = chain[1:] {
		for _, cite := range chain[0].Supersedes {
			if name := catalog.Key(cite); name != "" && !slices.Contains(names, name) {
				names, chain = append(names, name), append(chain, added[name]...)
			}
		}
	}
	return names
}

// passOnMarks makes a decision's successor due its conflict mark, if the side that
// replaced it has left a rival open, as it does when it never saw that rival.
func (m *merger) passOnMarks(successors map[string][]member, due rivalries) {
	for _, g := range m.groups {
		for s, replaced := range g.sides {
			if replaced == nil || len(due[replaced.entry.Conflict]) == 0 {
				continue
			}
			for _, r := range successors[wording.Words(replaced.entry.Cite())] {
				if r.group.sides[s] == nil {
					due[replaced.entry.Conflict] = append(due[replaced.entry.Conflict], r)
				}
			}
		}
	}
}

func (g *group) isClosedOnEitherSide() bool {
	return slices.ContainsFunc(g.sides[:], func(t *token) bool { return t != nil && t.entry.Closed })
}

// resultCatalog returns the catalog of the decisions that the merge keeps.
func (m *merger) resultCatalog() *match.Catalog {
	var decisions []*entry.Entry
	for _, g := range m.groups {
		for _, t := range g.result {
			if t != nil && t.entry.Kind == entry.Decision {
				decisions = append(decisions, t.entry)
			}
		}
	}
	return match.NewCatalog(decisions)
}
