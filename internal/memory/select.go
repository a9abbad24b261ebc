package memory

import (
	"slices"

	"github.com/daybook/daybook/entry"
)

// Entries returns the entries of the kinds, open and closed, kind by kind and
// in file order.
func (m *Memory) Entries(kinds ...entry.Kind) []Entry { return copies(m.AllRefs(kinds...)) }

// OpenEntries returns the entries of the kinds that are neither closed nor expired.
func (m *Memory) OpenEntries(kinds ...entry.Kind) []Entry { return copies(m.OpenRefs(kinds...)) }

// Select is Entries for those that keep allows. It must not change them.
func (m *Memory) Select(keep func(*Entry) bool, kinds ...entry.Kind) []Entry {
	return copies(m.Refs(keep, kinds...))
}

// AllRefs is Entries as Refs gives them.
func (m *Memory) AllRefs(kinds ...entry.Kind) []*Entry {
	return m.Refs(func(*Entry) bool { return true }, kinds...)
}

// OpenRefs is OpenEntries as Refs gives them.
func (m *Memory) OpenRefs(kinds ...entry.Kind) []*Entry {
	today := m.Opts.Today()
	return m.Refs(func(e *Entry) bool { return !e.Closed && !e.Expired(today) }, kinds...)
}

// Refs is Select without the copies, for a caller that may get very many. It must not
// change them, and later operations can.
func (m *Memory) Refs(keep func(*Entry) bool, kinds ...entry.Kind) []*Entry {
	m.Preload(kinds...)
	var found []*Entry
	for _, kind := range kinds {
		start := len(found)
		for _, role := range rolesOf(kind) {
			for _, r := range m.view(role).ordered() {
				if r.Kind == kind && !r.gone && keep(&r.Entry) {
					found = append(found, &r.Entry)
				}
			}
		}
		sourced := slices.DeleteFunc(m.sourced(kind), func(e *Entry) bool { return !keep(e) })
		if kind == entry.Decision { // they are older than daybook's own, as a rule
			found = slices.Insert(found, start, sourced...)
		} else {
			found = append(found, sourced...)
		}
	}
	return found
}

// Bare returns the entries without where they are. It points into them.
func Bare(refs []*Entry) []*entry.Entry {
	bare := make([]*entry.Entry, len(refs))
	for i, e := range refs {
		bare[i] = &e.Entry
	}
	return bare
}

func refsTo(entries []Entry) []*Entry {
	refs := make([]*Entry, len(entries))
	for i := range entries {
		refs[i] = &entries[i]
	}
	return refs
}

func copies(refs []*Entry) []Entry {
	entries := make([]Entry, len(refs))
	for i, e := range refs {
		entries[i] = *e
	}
	return entries
}
