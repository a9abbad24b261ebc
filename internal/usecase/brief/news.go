package brief

import (
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace/branches"
	"github.com/daybook/daybook/internal/workspace/history"
	"github.com/daybook/daybook/internal/workspace/report"
)

// news is the part of a briefing that comes from git.
type news struct {
	Freshness []drift.Age
	Commits   int
	Changed   []string
	Elsewhere []Item
	// Moved says, by entry id, what has happened to a path that it names.
	Moved   map[string]string
	Notices []string
}

func (g *gatherer) news(c content, cheap bool) news {
	n := news{Changed: []string{}, Elsewhere: []Item{}, Moved: map[string]string{}}
	stamp := ""
	if c.Briefing.LastUpdated != nil {
		stamp = *c.Briefing.LastUpdated
	}
	var err error
	n.Freshness, err = history.Freshness(g.ws.Store, g.history, stamp, len(c.Briefing.Blockers) > 0)
	if err != nil && g.ctx.Err() == nil {
		n.Notices = append(n.Notices, "git's history could not be read, so ages go by modification time: "+err.Error())
	}
	if g.history == nil {
		return n
	}
	if c.Briefing.Upstream != "" {
		g.history.Freshen(n.Freshness, g.upstream.Commit)
	}
	n.Commits, n.Changed = g.sinceThen(c)
	n.Elsewhere = elsewhere(g.others.Unmerged(g.stored()), g.ws.Now)
	outdated, _ := g.history.Outdated(c.Mentions, cheap) // drift reports why not
	for _, o := range outdated {
		if o.Notable() {
			n.Moved[o.ID] = strings.TrimPrefix(n.Moved[o.ID]+"; "+report.DescribeFate(o), "; ")
		}
	}
	return n
}

func (n news) addTo(b *Briefing) {
	b.Freshness, b.Commits, b.Changed, b.Elsewhere = n.Freshness, n.Commits, n.Changed, n.Elsewhere
	b.Notices = append(b.Notices, n.Notices...)
	for id, moved := range n.Moved {
		for _, list := range [][]Item{b.Pinned, b.Priorities, b.Threads, b.Blockers, b.Decisions, b.Weekly, b.Notes, b.Skips, b.Assumptions} {
			if i := slices.IndexFunc(list, func(e Item) bool { return e.ID != "" && strings.HasPrefix(id, e.ID) }); i >= 0 {
				list[i].Moved = moved
			}
		}
	}
}

// missing returns the paths that entries name and that do not exist.
func (g *gatherer) missing(entries []memory.Entry) []string {
	var gone []string
	for _, e := range entries {
		gone = append(gone, slices.DeleteFunc(drift.Paths(e.Entry), g.ws.Has)...)
	}
	return gone
}

// sinceThen counts the commits since the last session, apart from its own, and
// names the memory files that they changed.
func (g *gatherer) sinceThen(c content) (commits int, changed []string) {
	changed = []string{}
	if c.Last.At.IsZero() {
		return 0, changed
	}
	from := g.history.Head.Commit
	if c.Briefing.Upstream != "" {
		from = g.upstream.Commit
	}
	recent, _ := g.history.Git.Commits(g.ctx, git.Query{From: from, Since: c.Last.At, Limit: history.MaxCommits}) // then none are reported
	if own := slices.IndexFunc(recent, func(commit git.Commit) bool { return c.Last.Session != "" && commit.Session() == c.Last.Session }); own >= 0 {
		recent = recent[:own]
	} else {
		recent = slices.DeleteFunc(recent, func(commit git.Commit) bool { return !commit.Time.After(c.Last.At) })
	}
	if len(recent) == 0 {
		return 0, changed
	}
	var files []string
	for _, role := range []store.Role{store.Current, store.Decisions, store.Weekly, store.Blockers, store.Notes, store.Skips, store.Assumptions, store.Identity} {
		files = append(files, g.ws.Path(role))
	}
	edits, _ := g.history.Git.DiffIn(g.ctx, recent[len(recent)-1].Parent(), from, files)
	for _, e := range edits {
		changed = append(changed, e.Path)
	}
	return len(recent), changed
}

// elsewhere returns what matters of other branches' handoffs, newest first:
// their decisions, blockers and dead ends, and each branch's latest summary.
func elsewhere(blocks []branches.Unmerged, now time.Time) []Item {
	const most = 15
	items := []Item{}
	hasSummary := map[string]bool{} // by branch
	var superseded []string
	for _, b := range slices.Backward(blocks) {
		day := dates.Day(b.At, now)
		add := func(kind entry.Kind, text string) {
			items = append(items, Item{Kind: kind, Text: page.Cut(text, 300), Date: day, Origin: b.Ref})
		}
		summaryIsListed := false
		for _, op := range memory.Ops(&b.Block.Block) {
			e := op.Entry
			e.Date = day
			if op.Verb == memory.Add && concernsOtherBranches(e.Kind) && !slices.Contains(superseded, e.Cite()) {
				add(e.Kind, e.Text)
				summaryIsListed = summaryIsListed || e.Text == b.Summary()
			}
			superseded = append(superseded, e.Supersedes...)
		}
		if !hasSummary[b.Ref] && !summaryIsListed && b.Summary() != "" {
			add(entry.Session, b.Summary())
			hasSummary[b.Ref] = true
		}
	}
	return items[:min(len(items), most)]
}

func concernsOtherBranches(kind entry.Kind) bool {
	return kind == entry.Decision || kind == entry.Blocker || kind == entry.Skip
}
