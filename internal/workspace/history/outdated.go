package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
)

// maxMentions bounds how many entries are compared with the code. The newest count.
const maxMentions = 300

// NamesCode reports whether an entry names anything that Outdated could find changed.
func NamesCode(e entry.Entry) bool { return len(drift.Paths(e))+len(drift.Symbols(e)) > 0 }

// PathsOf returns the paths that an entry names, from the top of the checkout. In a
// package's memory, one whose first folder is not at the top starts at the package.
func PathsOf(code *store.Store, e entry.Entry) []string {
	paths := drift.Paths(e)
	for i, p := range paths {
		first, _, _ := strings.Cut(p, "/")
		if code.Package != "" && (code.Has(code.Package+"/"+first) || !code.Has(first)) {
			paths[i] = code.Package + "/" + p
		}
	}
	return paths
}

// Outdated returns the entries that name a path which has changed since they were
// written, or a function or type that is gone. With goneOnly set it asks history only about paths that no
// longer exist, which is much cheaper. It is safe to call on nil.
func (h *History) Outdated(entries []memory.Entry, goneOnly bool) ([]drift.Outdated, error) {
	if h == nil {
		return []drift.Outdated{}, nil
	}
	paths, known := map[string][]string{}, store.Load[symbolCache](h.store.Cache(), symbolsFile).Files
	entries = slices.DeleteFunc(slices.Clone(entries), func(e memory.Entry) bool {
		paths[e.ID] = slices.DeleteFunc(PathsOf(h.store, e.Entry), func(p string) bool { return h.store.Owns(p) || goneOnly && h.store.Has(p) })
		namesLostCode := slices.ContainsFunc(drift.Symbols(e.Entry), func(name string) bool { return !h.fileHas(known[name], name) })
		return len(paths[e.ID]) == 0 && !namesLostCode || e.Origin != ""
	})
	slices.SortStableFunc(entries, func(a, b memory.Entry) int { return strings.Compare(b.Touched(), a.Touched()) })
	entries = entries[:min(len(entries), maxMentions)]
	writers, err := h.memory.Writers(entries)
	if err != nil {
		return []drift.Outdated{}, err
	}
	var mentions []drift.Mention
	for _, e := range entries {
		m := drift.Mention{Entry: e.Entry, Paths: paths[e.ID]}
		writer, committed := writers[e.ID]
		day, dateErr := time.ParseInLocation(time.DateOnly, e.Touched(), h.store.Now.Location())
		switch dayAfter := day.AddDate(0, 0, 1); {
		case committed && !writer.Boundary && (dateErr != nil || writer.AuthorTime.Before(dayAfter)):
			m.Written = drift.Commit{ID: h.codeAt(writer), Time: writer.Time}
		case dateErr == nil: // it is older than its line, or not committed
			m.Written.Time = dayAfter
		default:
			continue
		}
		mentions = append(mentions, m)
	}
	moved, err := drift.Code(h, slices.DeleteFunc(slices.Clone(mentions), func(m drift.Mention) bool { return len(m.Paths) == 0 }))
	removed, symbolErr := h.removedSymbols(mentions)
	return append(append([]drift.Outdated{}, moved...), removed...), cmp.Or(err, symbolErr)
}

// HookTime is how long a hook gives git to say what has become of the code.
const HookTime = 300 * time.Millisecond
