package protocol

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/brief"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/dream"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/store"
)

// How long a note stays in the briefing, in days before the last session.
const (
	ProjectNoteDays  = 30
	PersonalNoteDays = 90
)

// maxItems is more of one list than a briefing can show.
const maxItems = 80

type gatherer struct {
	ctx      context.Context
	s        *store.Store
	h        *History
	personal *store.Store

	upstream ahead
	newer    bool
	// unreadUpstream names the upstream's newer files that the briefing lacks.
	unreadUpstream []string
	memory         *memory.Memory
}

// view returns the memory to brief from, which is the upstream's if that is newer.
func (g *gatherer) view() *memory.Memory {
	if g.memory == nil {
		var files memory.Files = g.s
		if g.h != nil {
			merged, unread := g.h.withUpstream(g.upstream)
			g.unreadUpstream = unread
			if merged != nil {
				files, g.newer = merged, true
			}
		}
		g.memory = memory.View(g.s.Layout, files, g.s.Options())
	}
	return g.memory
}

// content is the part of a briefing that comes from the memory files alone.
type content struct {
	Briefing brief.Briefing
	Beyond   int
	// Last is the session that "since then" counts from.
	Last struct {
		At      time.Time
		Session string
	}
	// Mentions are the listed entries that name a path.
	Mentions []memory.Entry
	// Untended is some of what dream would propose.
	Untended []string

	short map[string]string
}

func (g *gatherer) content() content {
	m := g.view()
	var c content
	b := &c.Briefing
	open := m.OpenEntries(append(entry.Writable(), entry.Task)...)
	if g.personal != nil {
		for _, e := range View(g.personal).OpenEntries(entry.Note, entry.Skip) {
			e.Origin = PersonalOrigin
			open = append(open, e)
		}
	}
	c.short = memory.ShortIDs(open) // an open entry hides a closed one with the same prefix
	c.Untended = dream.Glance(g.s, m)
	b.LastUpdated, b.Identity = Nullable(m.Stamp().Date), g.identity()
	g.sessions(&c)
	g.lists(&c, open)
	b.Unread = []brief.Unread{}
	for _, u := range m.Unread(append(entry.Writable(), entry.Task)...) {
		if len(b.Unread) < maxItems {
			b.Unread = append(b.Unread, brief.Unread(u))
		}
	}
	if g.newer {
		b.Upstream = g.upstream.name
	}
	if len(g.unreadUpstream) > 0 {
		b.Notices = append(b.Notices, g.upstream.name+" has newer memory that could not be read ("+page.Some(g.unreadUpstream, 3)+"): daybook sync brings it here")
	} else if g.newer {
		b.Notices = append(b.Notices, g.upstream.name+" has newer memory, which this briefing includes: daybook sync brings it here")
	}
	if !slices.ContainsFunc(open, func(e memory.Entry) bool { return e.Kind != entry.Task }) && len(b.Stopped)+len(b.Unread) == 0 && g.s.Exists() {
		b.Notices = append(b.Notices, "the memory is empty")
	}
	b.Checklist = g.checklist()
	return c
}

func (g *gatherer) identity() string {
	text, _ := g.view().Text(g.s.Path(store.Identity))
	if len(text) == 0 && g.personal != nil {
		text, _ = View(g.personal).Text(g.personal.Path(store.Identity))
	}
	body := strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(string(text), "\ufeff"), "\r", ""))
	if title, rest, _ := strings.Cut(body, "\n"); strings.HasPrefix(title, "# ") {
		body = strings.TrimSpace(rest)
	}
	return page.Cut(body, 12000)
}

// lists sorts the open entries into the briefing's lists.
func (g *gatherer) lists(c *content, open []memory.Entry) {
	b, marks := &c.Briefing, map[string]int{}
	for i := range open {
		marks[open[i].Conflict]++
	}
	of := map[entry.Kind][]*memory.Entry{}
	var conflicts, pinned []*memory.Entry
	for i := range open {
		switch e := &open[i]; {
		case e.Kind == entry.Task:
			if e.Due != "" && e.Due < g.s.Today() {
				of[e.Kind] = append(of[e.Kind], e)
			}
		case e.Conflict != "" && marks[e.Conflict] > 1:
			conflicts = append(conflicts, e)
		case e.Pinned && !e.Kind.Work():
			pinned = append(pinned, e)
		case e.Kind != entry.Assumption || e.Confirmed == "":
			of[e.Kind] = append(of[e.Kind], e)
		default: // a confirmed assumption is a fact
			of[entry.Note] = append(of[entry.Note], e)
		}
	}
	b.Conflicts, b.Pinned, b.Overdue = c.items(conflicts), c.items(pinned), c.items(of[entry.Task])
	b.Priorities, b.Weekly = c.items(of[entry.Priority]), c.items(of[entry.Weekly])
	b.Threads, b.Blockers = c.items(g.pressing(of[entry.Thread])), c.items(g.pressing(of[entry.Blocker]))
	b.Decisions = c.items(latest(of[entry.Decision], 5, func(e *memory.Entry) string { return e.Date }))
	b.Assumptions = c.items(latest(of[entry.Assumption], 3, (*memory.Entry).Touched))
	b.Skips = c.items(latest(of[entry.Skip], 5, (*memory.Entry).Touched))
	b.Notes = c.items(g.tiers(of[entry.Note], c.Last.At))
}

// latest returns the n newest entries, newest first. Of equals, the later in
// the file is the newer.
func latest(entries []*memory.Entry, n int, day func(*memory.Entry) string) []*memory.Entry {
	order := make([]int, len(entries))
	days := make([]string, len(entries))
	for i, e := range entries {
		order[i], days[i] = len(entries)-1-i, day(e)
	}
	slices.SortStableFunc(order, func(i, j int) int { return strings.Compare(days[j], days[i]) })
	picked := make([]*memory.Entry, min(n, len(order)))
	for i := range picked {
		picked[i] = entries[order[i]]
	}
	return picked
}

// pressing keeps a short list in the file's order. A long one, of which only the
// top will be shown, starts with what is pinned or due, and then the newest.
func (g *gatherer) pressing(entries []*memory.Entry) []*memory.Entry {
	if len(entries) <= 10 {
		return entries
	}
	soon := dates.Add(g.s.Today(), 7)
	return latest(entries, len(entries), func(e *memory.Entry) string {
		if e.Pinned || e.Due != "" && e.Due <= soon {
			return "9" + e.Touched()
		}
		return e.Touched()
	})
}

// tiers returns the notes that are still in the briefing: personal ones first,
// and of each the most recently reinforced or used. Days count back from the
// last session, so time away empties nothing.
func (g *gatherer) tiers(notes []*memory.Entry, lastSession time.Time) []*memory.Entry {
	from, used := g.s.Today(), local.Used(g.s)
	if !lastSession.IsZero() {
		from = min(from, dates.Day(lastSession, g.s.Now))
	}
	alive := func(e *memory.Entry) string { return max(e.Touched(), used[e.ID]) }
	project, personal := dates.Add(from, -ProjectNoteDays), dates.Add(from, -PersonalNoteDays)
	notes = slices.DeleteFunc(notes, func(e *memory.Entry) bool {
		return e.Touched() != "" && (alive(e) < personal || alive(e) < project && e.Origin == "")
	})
	return latest(notes, len(notes), func(e *memory.Entry) string { return e.Origin + alive(e) })
}

func (c *content) items(entries []*memory.Entry) []brief.Item {
	c.Beyond += max(0, len(entries)-maxItems)
	items := []brief.Item{}
	for _, e := range entries[:min(len(entries), maxItems)] {
		item := brief.Item{ID: c.short[e.ID], Kind: string(e.Kind), Text: page.Cut(e.Text, 1000), Date: e.Date, Due: e.Due, Origin: e.Origin}
		item.Tags = OuterTags(e.Text, e.Tags)
		if e.Kind == entry.Task { // no command takes a task's id
			item.ID = ""
		}
		switch {
		case e.Next != "":
			item.More = "Next: " + e.Next
		case e.Why != "" && e.Kind != entry.Assumption:
			item.More = "Why: " + e.Why
		}
		if item.More = page.Cut(item.More, 200); e.Kind == entry.Note {
			item.Date = e.Touched()
		}
		if items = append(items, item); e.Origin == "" && e.Kind != entry.Task && len(drift.Paths(e.Entry)) > 0 && len(c.Mentions) < maxItems {
			c.Mentions = append(c.Mentions, *e)
		}
	}
	return items
}

func (g *gatherer) checklist() []brief.Read {
	var list []brief.Read
	for _, source := range []struct {
		name string
		role store.Role
	}{{"notes", store.NextSession}, {"state", store.Current}, {"decisions", store.Decisions}, {"weekly", store.Weekly}, {"blockers", store.Blockers}, {"tasks", store.Tasks}} {
		read := brief.Read{Step: source.name, Status: "done"}
		if text, err := g.view().Text(g.s.Path(source.role)); err != nil {
			read.Status = "failed"
		} else if text == nil {
			read.Status = "missing"
		}
		list = append(list, read)
	}
	for _, there := range []struct {
		name string
		is   bool
	}{{"logs", len(g.view().Logs()) > 0}, {"git", g.s.Repo != nil}} {
		list = append(list, brief.Read{Step: there.name, Status: map[bool]string{true: "done", false: "missing"}[there.is]})
	}
	return list
}
