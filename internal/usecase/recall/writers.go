package recall

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace/report"
)

// blameTime is how long git gets to say who wrote a warning.
const blameTime = 150 * time.Millisecond

const writersFile = "writers.json"

// Writers returns who recorded each dead end, by id. It asks git only once for each.
func (x *Searcher) Writers(ctx context.Context, ends []DeadEnd) map[string]string {
	known := store.Load[map[string]string](x.home.Cache(), writersFile)
	unknown := slices.DeleteFunc(slices.Clone(ends), func(d DeadEnd) bool { return known[d.ID] != "" })
	if len(unknown) == 0 {
		return known
	}
	found := x.blame(ctx, unknown)
	if found == nil {
		return known
	}
	maps.Copy(found, known)
	_ = store.Save(x.home.Cache(), writersFile, found) // then git is asked again
	return found
}

// blame is Writers as far as git can say in time. What is personal or not
// committed yet is the user's own.
func (x *Searcher) blame(ctx context.Context, ends []DeadEnd) map[string]string {
	ctx, cancel := context.WithTimeout(ctx, blameTime)
	defer cancel()
	var entries []memory.Entry
	for _, d := range ends {
		entries = append(entries, memory.Entry{Entry: entry.Entry{ID: d.ID, Line: d.Line}, File: d.File, Origin: d.Origin})
	}
	names := map[string]string{}
	if h := x.home.History(ctx); h != nil {
		commits, err := h.Writers(entries)
		if err != nil {
			return nil
		}
		for id, commit := range commits {
			names[id] = page.Cut(commit.Author.Name, 60)
		}
	}
	for _, d := range ends {
		if names[d.ID] == "" && (d.Origin == "" || d.Origin == report.PersonalOrigin) {
			me, _ := x.home.Author(ctx)
			name, _, _ := strings.Cut(me, " <")
			names[d.ID] = cmp.Or(name, "the user")
		}
	}
	return names
}
