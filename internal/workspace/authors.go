package workspace

import (
	"cmp"
	"context"
	"maps"

	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/wording"
)

const authorsFile = "authors.json"

// AuthorsOf returns who wrote each of some entries of one kind, by id, as "Name <email>": whoever last listed it
// in a recent handoff, or else whoever first committed its words, up to the commit tip.
// An entry that is in neither is the user's own, and is left out.
func (ws *Workspace) AuthorsOf(ctx context.Context, m *memory.Memory, entries []memory.Entry, tip string) map[string]string {
	const logDays, mostSearches = 30, 20
	authors := map[string]string{}
	if len(entries) == 0 {
		return authors
	}
	byWords := map[string]string{}
	for _, b := range m.BlocksSince(dates.Add(ws.Today(), -logDays)) {
		for _, op := range memory.Ops(&b.Block) {
			if op.Verb == memory.Add && op.Entry.Kind == entries[0].Kind && b.Author != "" {
				byWords[wording.Words(op.Entry.Text)] = b.Author
			}
		}
	}
	known, searches := map[string]string{}, 0
	maps.Copy(known, store.Load[map[string]string](ws.Cache(), authorsFile))
	for _, e := range entries {
		author := cmp.Or(byWords[wording.Words(e.Text)], known[e.ID])
		if author == "" && searches < mostSearches {
			searches++
			if c, _ := ws.Git().FirstAdded(ctx, tip, e.Text, e.File); c != nil && !c.Boundary { // then nobody is named
				author = c.Author.String()
				known[e.ID] = author
			}
		}
		if author != "" {
			authors[e.ID] = author
		}
	}
	if searches > 0 && ws.Exists() {
		_ = store.Save(ws.Cache(), authorsFile, known) // then git is asked again
	}
	return authors
}
