package memory

import (
	"slices"
	"sync"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/match"
)

// sourced returns copies of the other tools' entries of a kind. daybook changes none of them
// in its file: one of its own with the same id stands in its place, and one of its own
// decisions can supersede it.
func (m *Memory) sourced(kind entry.Kind) []*Entry {
	if m.Sourced == nil {
		return nil
	}
	var entries []Entry
	for _, e := range m.Sourced() {
		shadowed := func(t *table) bool { return t.byID[e.ID] != nil && !t.byID[e.ID].gone }
		if e.Kind == kind && !slices.ContainsFunc(m.tablesOf(kind), shadowed) {
			entries = append(entries, e)
		}
	}
	if len(entries) > 0 && kind == entry.Decision {
		m.closeReplaced(entries)
	}
	pointers := make([]*Entry, len(entries))
	for i := range entries {
		pointers[i] = &entries[i]
	}
	return pointers
}

func (m *Memory) closeReplaced(decisions []Entry) {
	catalog := sync.OnceValue(func() *match.Catalog { return catalogOf(decisions) })
	for _, r := range m.view(store.Decisions).rows {
		if r.gone || len(r.Supersedes) == 0 {
			continue
		}
		for _, old := range catalog().Replaced(&r.Entry.Entry) {
			if !old.Closed {
				old.Closed, old.Superseded, old.ClosedOn = true, true, r.Date
			}
		}
	}
}
