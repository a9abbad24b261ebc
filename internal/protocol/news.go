package protocol

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/brief"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/store"
)

// news is the part of a briefing that comes from git.
type news struct {
	Freshness []drift.Age
	Commits   int
	Changed   []string
	Elsewhere []brief.Item
	// Moved says, by entry id, what has happened to a path that it names.
	Moved   map[string]string
	Notices []string
}

func (g *gatherer) news(c content, cheap bool) news {
	n := news{Changed: []string{}, Elsewhere: []brief.Item{}, Moved: map[string]string{}}
	stamp := ""
	if c.Briefing.LastUpdated != nil {
		stamp = *c.Briefing.LastUpdated
	}
	var err error
	if n.Freshness, err = freshness(g.s, g.h, stamp, len(c.Briefing.Blockers) > 0); err != nil && g.ctx.Err() == nil {
		n.Notices = append(n.Notices, "git's history could not be read, so ages go by modification time: "+err.Error())
	}
	if g.h == nil {
		return n
	}
	if c.Briefing.Upstream != "" {
		g.freshenFromUpstream(n.Freshness)
	}
	n.Commits, n.Changed = g.sinceThen(c)
	n.Elsewhere = elsewhere(g.h.Unmerged(g.lightView()), g.s.Now)
	outdated, _ := g.h.Outdated(c.Mentions, cheap) // drift reports why not
	for _, o := range outdated {
		if o.Notable() {
			n.Moved[o.ID] = strings.TrimPrefix(n.Moved[o.ID]+"; "+DescribeFate(o), "; ")
		}
	}
	return n
}

// lightView is the view for reading logs, which parses no state file.
func (g *gatherer) lightView() *memory.Memory {
	if g.memory != nil {
		return g.memory
	}
	if merged, _ := g.h.withUpstream(g.upstream); merged != nil {
		return memory.Open(g.s.Layout, merged, g.s.Options())
	}
	return memory.Open(g.s.Layout, g.s, g.s.Options())
}

func (n news) addTo(b *brief.Briefing) {
	b.Freshness, b.Commits, b.Changed, b.Elsewhere = n.Freshness, n.Commits, n.Changed, n.Elsewhere
	b.Notices = append(b.Notices, n.Notices...)
	for id, moved := range n.Moved {
		for _, list := range [][]brief.Item{b.Pinned, b.Priorities, b.Threads, b.Blockers, b.Decisions, b.Weekly, b.Notes, b.Skips, b.Assumptions} {
			if i := slices.IndexFunc(list, func(e brief.Item) bool { return e.ID != "" && strings.HasPrefix(id, e.ID) }); i >= 0 {
				list[i].Moved = moved
			}
		}
	}
}

// missing returns the paths that entries name and that do not exist.
func missing(s *store.Store, entries []memory.Entry) []string {
	var gone []string
	for _, e := range entries {
		gone = append(gone, slices.DeleteFunc(drift.Paths(e.Entry), s.Has)...)
	}
	return gone
}

// freshness returns the ages of the files that should be kept current. If history
// fails it returns them by modification time, and the error.
func freshness(s *store.Store, h *History, stamp string, blocked bool) ([]drift.Age, error) {
	limits := s.Settings.Stale
	if !blocked {
		limits.Blockers = -1
	}
	var files []drift.File
	for _, f := range []drift.File{
		{Path: s.Path(store.Current), Limit: limits.Current, Stamp: stamp},
		{Path: s.Path(store.Weekly), Limit: limits.Weekly, Stamp: stamp},
		{Path: s.Path(store.Blockers), Limit: limits.Blockers, Stamp: stamp},
	} {
		abs, err := s.Locate(f.Path)
		if info, statErr := os.Stat(abs); err == nil && statErr == nil {
			f.Modified = info.ModTime()
			files = append(files, f)
		}
	}
	var ages []drift.Age
	var err error
	if h != nil {
		ages, err = drift.Freshness(h, s.Now, files)
	}
	if h == nil || err != nil {
		ages, _ = drift.Freshness(nil, s.Now, files)
	}
	// A handoff that is not folded yet has set the stamp, and could not touch the file.
	if s.Settings.Workflow == store.PullRequest && stamp != "" && len(ages) > 0 && ages[0].File == s.Path(store.Current) {
		ages[0].Days = min(ages[0].Days, max(0, dates.Between(stamp, s.Today())))
		ages[0].Stale = ages[0].Days > limits.Current
	}
	return ages, err
}

// freshenFromUpstream lowers the age of each file that the upstream has changed since.
func (g *gatherer) freshenFromUpstream(ages []drift.Age) {
	limits := map[string]int{g.s.Path(store.Current): g.s.Settings.Stale.Current, g.s.Path(store.Weekly): g.s.Settings.Stale.Weekly, g.s.Path(store.Blockers): g.s.Settings.Stale.Blockers}
	for i, age := range ages {
		last, _ := g.h.Git.LastChanges(g.ctx, g.upstream.commit, []string{age.File}, "")
		if c, ok := last[age.File]; ok && !c.Boundary {
			ages[i].Days = min(age.Days, max(0, dates.Between(dates.Day(c.Time, g.s.Now), g.s.Today())))
			ages[i].Stale = age.Stale && ages[i].Days > limits[age.File]
		}
	}
}

// sinceThen counts the commits since the last session, apart from its own, and
// names the memory files that they changed.
func (g *gatherer) sinceThen(c content) (commits int, changed []string) {
	changed = []string{}
	if c.Last.At.IsZero() {
		return 0, changed
	}
	from := g.h.Head.Commit
	if c.Briefing.Upstream != "" {
		from = g.upstream.commit
	}
	recent, _ := g.h.Git.Commits(g.ctx, git.Query{From: from, Since: c.Last.At, Limit: maxCommits}) // then none are reported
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
		files = append(files, g.s.Path(role))
	}
	edits, _ := g.h.Git.DiffIn(g.ctx, recent[len(recent)-1].Parent(), from, files)
	for _, e := range edits {
		changed = append(changed, e.Path)
	}
	return len(recent), changed
}

// elsewhere returns what matters of other branches' handoffs, newest first:
// their decisions, blockers and dead ends, and each branch's latest summary.
func elsewhere(blocks []Unmerged, now time.Time) []brief.Item {
	items := []brief.Item{}
	summed := map[string]bool{}
	var superseded []string
	for _, b := range slices.Backward(blocks) {
		item := brief.Item{Date: dates.Day(b.At, now), Origin: b.Ref}
		said := false
		for _, op := range memory.Ops(&b.Block.Block) {
			op.Entry.Date = item.Date
			replaced := slices.Contains(superseded, op.Entry.Cite())
			if superseded = append(superseded, op.Entry.Supersedes...); op.Verb == memory.Add && !replaced && slices.Contains([]entry.Kind{entry.Decision, entry.Blocker, entry.Skip}, op.Entry.Kind) {
				item.Kind, item.Text = string(op.Entry.Kind), page.Cut(op.Entry.Text, 300)
				items, said = append(items, item), said || op.Entry.Text == b.Summary()
			}
		}
		if !summed[b.Ref] && !said && b.Summary() != "" {
			item.Kind, item.Text, summed[b.Ref] = string(entry.Session), page.Cut(b.Summary(), 300), true
			items = append(items, item)
		}
	}
	return items[:min(len(items), 15)]
}
