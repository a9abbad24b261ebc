package digest

import (
	"cmp"
	"context"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/branches"
	"github.com/daybook/daybook/sessionlog"
)

// authors says who did what in one project, and whose work a digest is asked for.
type authors struct {
	ctx    context.Context
	ws     *workspace.Workspace
	me     string
	filter string
}

func newAuthors(ctx context.Context, ws *workspace.Workspace, filter string) authors {
	me, _ := ws.Author(ctx) // then "me" is whatever has no author
	return authors{ctx, ws, me, strings.ToLower(wording.Compose(strings.TrimSpace(filter)))}
}

// wanted reports whether the filter starts a word of an author's name or email, so that
// "ann" finds Ann and Anna, and not Joanna. What nobody has signed is the user's own.
func (a authors) wanted(author string) bool {
	author = cmp.Or(author, a.me)
	switch a.filter {
	case "":
		return true
	case "me":
		return workspace.SameAuthor(author, a.me)
	}
	words := " " + strings.ReplaceAll(strings.ToLower(wording.Compose(author)), "<", " ")
	return strings.Contains(words, " "+a.filter)
}

// of returns, by id, who made each decision or closed each piece of work: the author of
// the handoff that says so, or else of the commit that last changed its line.
func (a authors) of(entries []memory.Entry, blocks []branches.Unmerged) map[string]string {
	const mostBlamed = 500
	signed := map[string]string{}
	for _, b := range blocks {
		for _, name := range []string{sessionlog.Decisions, sessionlog.Completed, sessionlog.Unblocked} {
			for _, e := range b.Section(name).Entries {
				key := store.Day(b.File) + wording.Words(e.Text)
				signed[key] = cmp.Or(signed[key], b.Author)
			}
		}
	}
	found := map[string]string{}
	var unsigned []memory.Entry
	for _, e := range entries {
		day := e.ClosedOn
		if e.Kind == entry.Decision {
			day = e.Date
		}
		found[e.ID] = signed[day+wording.Words(e.Text)]
		if found[e.ID] == "" && len(unsigned) < mostBlamed {
			unsigned = append(unsigned, e)
		}
	}
	h := a.ws.History(a.ctx)
	if h == nil {
		return found
	}
	writers, err := h.Writers(unsigned)
	for _, e := range unsigned {
		if c, committed := writers[e.ID]; committed {
			found[e.ID] = c.Author.String()
		} else if err == nil {
			found[e.ID] = a.me
		}
	}
	return found
}
