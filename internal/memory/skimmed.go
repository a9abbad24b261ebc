package memory

import (
	"iter"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/skim"
)

// Skipped yields the entries of a kind that Skim has left out.
func (m *Memory) Skipped(kind entry.Kind) iter.Seq[skim.Stub] {
	return m.view(RoleOf(kind)).skimmed.Skipped()
}

// Has reports whether there is an entry of a kind with an id, skipped or not.
func (m *Memory) Has(kind entry.Kind, id string) bool {
	for s := range m.Skipped(kind) {
		if s.ID == id {
			return true
		}
	}
	return len(m.Refs(func(e *Entry) bool { return e.ID == id }, kind)) > 0
}

// Whole returns the memory with nothing left out.
func (m *Memory) Whole() *Memory {
	if m.Skim == nil {
		return m
	}
	whole := Open(m.Layout, m.files, m.Opts)
	whole.Sourced = m.Sourced
	return whole
}

// ShortIDs is ShortIDsOf for some open entries, whose prefixes must also differ from those of the skipped ones.
func (m *Memory) ShortIDs(open []*Entry) ShortIDs {
	ids, near := ShortIDsOf(open), new(skim.Prefixes)
	for _, id := range ids {
		near.Add(id)
	}
	own := len(ids)
	for _, t := range m.tables {
		for s := range t.skimmed.Skipped() {
			if near.Has(s.ID) {
				ids = append(ids, s.ID)
			}
		}
	}
	if len(ids) > own {
		slices.Sort(ids)
	}
	return slices.Compact(ids)
}
