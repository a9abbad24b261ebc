package brief

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/branches"
	"github.com/daybook/daybook/internal/workspace/history"
	"github.com/daybook/daybook/internal/workspace/related"
	"github.com/daybook/daybook/internal/workspace/report"
	"github.com/daybook/daybook/sessionlog"
)

// news is the part of a briefing that comes from git.
type news struct {
	Freshness []drift.Age
	Commits   int
	Changed   []string
	Elsewhere []Item
	Recent    Recent
	// These hold, by entry id, what has happened to code that it names, the commit that
	// seems to have finished it, and who set it if it is someone else's priority.
	Moved, Finished, Authors map[string]string
	Notices                  []string

	// fromGitAlone is set where memory has nothing to tell of the work.
	fromGitAlone bool
	// isPartial is set if git failed or was too slow.
	isPartial bool
}

// readAhead reads what the news will need of git whatever the files say, so that it is at hand
// once they are parsed. The news reports what fails.
func (g *gatherer) readAhead() {
	if g.history == nil {
		return
	}
	var config fault.Group
	config.Go(func() { _, _ = g.ws.Repo.Config(g.ctx) })
	_, _ = history.Freshness(g.ws.Store, g.history, "", false)
	g.latestFrom(g.history.Head.Commit)
	config.Wait()
}

func (g *gatherer) news(c content, cheap bool) news {
	n := news{Changed: []string{}, Elsewhere: []Item{}, Moved: map[string]string{}, Finished: map[string]string{}}
	stamp := ""
	if c.Briefing.LastUpdated != nil {
		stamp = *c.Briefing.LastUpdated
	}
	var err error
	n.Freshness, err = history.Freshness(g.ws.Store, g.history, stamp, len(c.Briefing.Blockers) > 0)
	if err != nil && g.ctx.Err() == nil {
		n.Notices = append(n.Notices, "git's history could not be read, so ages go by modification time: "+err.Error())
	}
	if g.code == nil {
		return n
	}
	if c.Briefing.Upstream != "" {
		g.history.Freshen(n.Freshness, g.upstream.Commit)
	}
	n.Commits, n.Changed = g.sinceThen(c)
	n.Elsewhere = g.elsewhere()
	n.fromGitAlone = c.Empty || c.Last.At.IsZero() && len(c.Briefing.Focus) == 0 && len(c.Briefing.Sources) > 0
	if n.fromGitAlone {
		n.Recent = g.recent()
	}
	work := g.listedWork(c)
	finishes, finishErr := related.Finishes(g.ctx, g.ws, g.stored(), work)
	for _, f := range finishes {
		n.Finished[f.Entry.ID] = fmt.Sprintf("may be finished by commit %.7s \"%s\"", f.Commit, page.Cut(f.Subject, 72))
	}
	n.Authors = g.othersPriorities(c, work)
	h := g.code
	if cheap {
		ctx, cancel := context.WithTimeout(g.ctx, history.HookTime)
		defer cancel()
		h = g.ws.CodeHistory(ctx)
	}
	outdated, err := h.Outdated(c.Mentions, cheap)
	n.isPartial = finishErr != nil || err != nil // today and drift report why
	for _, o := range outdated {
		if o.Notable() {
			n.Moved[o.ID] = strings.TrimPrefix(n.Moved[o.ID]+"; "+report.DescribeFate(o), "; ")
		}
	}
	return n
}

func (n news) addTo(b *Briefing) {
	b.Freshness, b.Commits, b.Changed, b.Elsewhere = n.Freshness, n.Commits, n.Changed, n.Elsewhere
	b.Recent, b.Notices = n.Recent, append(b.Notices, n.Notices...)
	set := func(values map[string]string, field func(*Item) *string) {
		for id, value := range values {
			if item := b.find(id); item != nil {
				*field(item) = value
			}
		}
	}
	set(n.Moved, func(e *Item) *string { return &e.Moved })
	set(n.Finished, func(e *Item) *string { return &e.Overtaken })
	set(n.Authors, func(e *Item) *string { return &e.Author })
}

// listedWork returns the entries of c.Work, in its order.
func (g *gatherer) listedWork(c content) []memory.Entry {
	place := func(e memory.Entry) int { return slices.Index(c.Work, e.ID) }
	work := g.stored().Select(func(e *memory.Entry) bool { return !e.Closed && slices.Contains(c.Work, e.ID) },
		entry.Priority, entry.Weekly, entry.Thread, entry.Blocker)
	slices.SortStableFunc(work, func(a, b memory.Entry) int { return place(a) - place(b) })
	return work
}

// tip returns the commit whose memory the briefing has.
func (g *gatherer) tip(c content) string {
	if c.Briefing.Upstream != "" {
		return g.upstream.Commit
	}
	return g.history.Head.Commit
}

// othersPriorities returns who set each priority that is not the user's own, by id.
func (g *gatherer) othersPriorities(c content, work []memory.Entry) map[string]string {
	priorities := slices.DeleteFunc(slices.Clone(work), func(e memory.Entry) bool { return e.Kind != entry.Priority })
	me, _ := g.ws.Author(g.ctx)
	if len(priorities) == 0 || me == "" || g.history == nil {
		return nil
	}
	// Asking about each priority costs a process, which someone who works alone is spared.
	if !slices.ContainsFunc(g.latestFrom(g.tip(c)), func(commit git.Commit) bool { return !workspace.SameAuthor(commit.Author.String(), me) }) {
		return nil
	}
	names := map[string]string{}
	for id, author := range g.ws.AuthorsOf(g.ctx, g.stored(), priorities, g.tip(c)) {
		if !workspace.SameAuthor(author, me) {
			names[id] = workspace.NameOf(author)
		}
	}
	return names
}

// latestFrom returns the last few commits up to a tip, or none if git fails.
func (g *gatherer) latestFrom(tip string) []git.Commit {
	const most = 50
	if len(g.latest) == 0 || g.latest[0].ID != tip {
		g.latest, _ = g.history.Git.Commits(g.ctx, git.Query{From: tip, Limit: most})
	}
	return g.latest
}

// missing returns the paths that entries name and that do not exist.
func (g *gatherer) missing(entries []memory.Entry) []string {
	var gone []string
	for _, e := range entries {
		gone = append(gone, slices.DeleteFunc(history.PathsOf(g.ws.Code(), e.Entry), g.ws.Code().Has)...)
	}
	return gone
}

// sinceThen counts the commits since the last session, apart from its own, and
// names the memory files that they changed.
func (g *gatherer) sinceThen(c content) (commits int, changed []string) {
	changed = []string{}
	if c.Last.At.IsZero() || g.history == nil {
		return 0, changed
	}
	from := g.tip(c)
	recent, _ := g.history.After(from, c.Last.Session, c.Last.At, history.MaxCommits) // then none are reported
	commits = len(recent)
	if g.ws.Outside() {
		work, _ := g.code.After(g.code.Head.Commit, c.Last.Session, c.Last.At, history.MaxCommits)
		commits = len(work)
	}
	if len(recent) == 0 {
		return commits, changed
	}
	var files []string
	for _, role := range []store.Role{store.Current, store.Decisions, store.Weekly, store.Blockers, store.Notes, store.Skips, store.Assumptions, store.Identity} {
		files = append(files, g.ws.Path(role))
	}
	edits, _ := g.history.Git.DiffIn(g.ctx, recent[len(recent)-1].Parent(), from, files)
	for _, e := range edits {
		changed = append(changed, e.Path)
	}
	return commits, changed
}

// elsewhere returns what matters of other branches and worktrees, newest first: their
// decisions, blockers and dead ends, and each branch's latest summary.
func (g *gatherer) elsewhere() []Item {
	const most = 15
	items := []Item{}
	add := func(id string, kind entry.Kind, text, day, origin string) {
		items = append(items, Item{ID: id, Kind: kind, Text: page.Cut(text, 300), Date: day, Origin: origin, Landed: g.others.IsDefault(origin)})
	}
	hasSummary := map[string]bool{} // by branch
	for _, e := range slices.Backward(branches.Entries(g.ctx, g.ws)) {
		fromUpstream := g.stored().Has(e.Kind, e.ID)
		if e.Kind != entry.Note && !fromUpstream && len(items) < most {
			add(e.ID[:6], e.Kind, e.Text, e.Date, e.Origin)
		}
	}
	for _, b := range slices.Backward(g.others.Unmerged(g.stored())) {
		isListed := slices.ContainsFunc(items, func(e Item) bool { return e.Text == b.Summary() })
		if !hasSummary[b.Ref] && !isListed && b.Summary() != "" && b.Kind() != sessionlog.ChangeBlock {
			add("", entry.Session, b.Summary(), dates.Day(b.At, g.ws.Now), b.Ref)
			hasSummary[b.Ref] = true
		}
	}
	slices.SortStableFunc(items, func(a, b Item) int { return strings.Compare(b.Date, a.Date) })
	return items[:min(len(items), most)]
}
