package history

import (
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
)

// maxMentions bounds how many entries are compared with the code. The newest count.
const maxMentions = 300

// Outdated returns the entries that name a path which has changed since they
// were written. With goneOnly set it asks history only about paths that no
// longer exist, which is much cheaper. It is safe to call on nil.
func (h *History) Outdated(entries []memory.Entry, goneOnly bool) ([]drift.Outdated, error) {
	if h == nil {
		return []drift.Outdated{}, nil
	}
	paths := map[string][]string{}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e memory.Entry) bool {
		paths[e.ID] = slices.DeleteFunc(drift.Paths(e.Entry), func(p string) bool { return h.store.Owns(p) || goneOnly && h.store.Has(p) })
		return len(paths[e.ID]) == 0 || e.Origin != ""
	})
	slices.SortStableFunc(entries, func(a, b memory.Entry) int { return strings.Compare(b.Touched(), a.Touched()) })
	entries = entries[:min(len(entries), maxMentions)]
	writers, err := h.Writers(entries)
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
			m.Written = drift.Commit{ID: writer.ID, Time: writer.Time}
		case dateErr == nil: // it is older than its line, or not committed
			m.Written.Time = dayAfter
		default:
			continue
		}
		mentions = append(mentions, m)
	}
	found, err := drift.Code(h, mentions)
	return append([]drift.Outdated{}, found...), err
}

// Writers returns the commit that wrote each entry's first line, by id. An entry
// that is not committed is left out.
func (h *History) Writers(entries []memory.Entry) (map[string]git.Commit, error) {
	lines := map[string][]int{}
	for _, e := range entries {
		if e.Origin == "" && e.Line > 0 {
			lines[e.File] = append(lines[e.File], e.Line)
		}
	}
	writers := map[string]git.Commit{}
	for file, wanted := range lines {
		content, err := h.store.Read(file)
		if err != nil {
			return nil, err
		}
		blame, err := h.Git.Blame(h.ctx, file, content, wanted)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if c, ok := blame[e.Line]; ok && e.File == file && e.Origin == "" {
				writers[e.ID] = c
			}
		}
	}
	return writers, nil
}
