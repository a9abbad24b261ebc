package brief

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/skim"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/branches"
	"github.com/daybook/daybook/internal/workspace/history"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/internal/workspace/report"
)

// maxItems is more of one list than a briefing can show.
const maxItems = 80

// gatherer collects the parts of one briefing.
type gatherer struct {
	ctx    context.Context
	ws     *workspace.Workspace
	tidier Tidier
	// history is the memory's, and code the code's. They and others are nil where there is no commit.
	history, code *history.History
	others        *branches.Others
	upstream      branches.Ahead
	// merged returns the checkout's files with the upstream's newer memory merged in,
	// or nil if it has none, and the upstream's files that could not be read.
	merged func() (memory.Files, []string)
	// stored returns the memory in those files, or else in the checkout's. Of the old
	// decisions and notes it has only those that a briefing may need.
	stored func() *memory.Memory
	// used returns the day on which each entry was last recalled.
	used func() map[string]string
	// latest is what latestFrom last returned.
	latest []git.Commit
}

func newGatherer(ctx context.Context, ws *workspace.Workspace, tidier Tidier) *gatherer {
	ws.ForgetFiles() // what is kept under a key must not have been read before that was made
	g := &gatherer{ctx: ctx, ws: ws, tidier: tidier, history: ws.History(ctx), code: ws.CodeHistory(ctx), others: branches.Of(ctx, ws)}
	if g.others != nil {
		g.upstream = g.others.Ahead()
	}
	g.used = sync.OnceValue(func() map[string]string { return local.Used(ws.Shared) })
	g.merged = sync.OnceValues(func() (memory.Files, []string) {
		if g.others == nil {
			return nil, nil
		}
		return g.others.WithUpstream(g.upstream)
	})
	g.stored = sync.OnceValue(func() *memory.Memory {
		files, _ := g.merged()
		if files == nil {
			files = ws.Visible()
		}
		used := g.used()
		return ws.SkimmedIn(files, skim.Wanted{
			First: tidier.Ends(), Last: max(tidier.Ends(), recentDecisions), Newest: maxItems, Until: dates.Add(ws.Today(), 1), // as far as zones differ
			Also: func(s skim.Stub) bool { return used[s.ID] != "" },
		})
	})
	return g
}

// content is the part of a briefing that comes from the memory files alone.
type content struct {
	Briefing Briefing
	Beyond   int
	// Last is the session that "since then" counts from.
	Last struct {
		At      time.Time
		Session string
	}
	// Mentions are the listed entries that name code, and Work the ids of those that a commit can finish.
	Mentions []memory.Entry
	Work     []string
	// Empty is set if memory has nothing to say.
	Empty bool
	// Untended is some of what dream would propose.
	Untended []string

	short          memory.ShortIDs
	hasBranchMarks bool
}

// content also returns the last day on which it holds.
func (g *gatherer) content() (content, string) {
	m := g.stored()
	kinds := append(entry.Writable(), entry.Task)
	open := m.OpenRefs(kinds...)
	if personal := g.ws.Companion(); personal != nil {
		for _, e := range personal.Memory().OpenEntries(entry.Note, entry.Skip) {
			e.Origin = report.PersonalOrigin
			open = append(open, &e)
		}
	}
	c := content{short: m.ShortIDs(open)} // an open entry hides a closed one with the same prefix
	b := &c.Briefing
	b.Identity = g.identity(m)
	if stamp := m.Stamp().Date; !dates.InFuture(stamp, g.ws.Today()) {
		b.LastUpdated = report.Nullable(stamp)
	}
	g.sessions(&c, m)
	g.lists(&c, m, open)
	g.markBranches(&c, m)
	b.Sources, b.Focus = g.ws.Found(), g.focus(c.Last.At)
	unread := append(slices.DeleteFunc(m.Unread(kinds...), g.ws.IsFreeText), g.ws.Sourced().Unread...)
	b.Unread = unread[:min(len(unread), maxItems)]
	g.noteUpstream(b)
	hasEntries := slices.ContainsFunc(open, func(e *memory.Entry) bool { return e.Kind != entry.Task })
	c.Empty = !hasEntries && len(b.Stopped)+len(b.Unread)+len(b.Focus) == 0
	if c.Empty && g.ws.Exists() {
		b.Notices = append(b.Notices, "the memory is empty")
	}
	b.Checklist = checklist(m, g.ws.Code().Repo != nil)
	return c, g.contentUntil(&c, m, open)
}

// noteUpstream says whether the briefing has the upstream's newer memory.
func (g *gatherer) noteUpstream(b *Briefing) {
	name := g.upstream.Name
	files, unread := g.merged()
	if files != nil {
		b.Upstream = name
	}
	if len(unread) > 0 {
		b.Notices = append(b.Notices, name+" has newer memory that could not be read ("+page.Some(unread, 3)+"): daybook sync brings it here")
	} else if files != nil {
		b.Notices = append(b.Notices, name+" has newer memory, which this briefing includes: daybook sync brings it here")
	}
}

func (g *gatherer) identity(m *memory.Memory) string {
	text, _ := m.Text(g.ws.Path(store.Identity)) // the checklist does not cover it, and doctor does
	if personal := g.ws.Companion(); len(text) == 0 && personal != nil {
		text, _ = personal.Memory().Text(personal.Path(store.Identity))
	}
	body := strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(string(text), "\ufeff"), "\r", ""))
	if title, rest, _ := strings.Cut(body, "\n"); strings.HasPrefix(title, "# ") {
		body = strings.TrimSpace(rest)
	}
	return page.Cut(body, 12000)
}

// checklist says which of the briefing's sources were there.
func checklist(m *memory.Memory, inGit bool) []Read {
	file := func(role store.Role) ReadStatus {
		text, err := m.Text(m.Layout.Path(role))
		if err != nil {
			return Failed
		}
		return found(text != nil)
	}
	return []Read{
		{"notes", file(store.NextSession)},
		{"state", file(store.Current)},
		{"decisions", file(store.Decisions)},
		{"weekly", file(store.Weekly)},
		{"blockers", file(store.Blockers)},
		{"tasks", file(store.Tasks)},
		{"logs", found(len(m.Logs()) > 0)},
		{"git", found(inGit)},
	}
}

func found(there bool) ReadStatus {
	if there {
		return Done
	}
	return Missing
}
