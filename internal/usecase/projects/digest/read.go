package digest

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/usecase/projects"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/branches"
	"github.com/daybook/daybook/internal/workspace/catalog"
	"github.com/daybook/daybook/sessionlog"
)

// Project is one project's part of a digest. Its lists start with the newest,
// apart from the blockers, which start with the oldest.
type Project struct {
	projects.Status
	Dormant bool `json:"dormant"`
	// Done holds the work that was closed, and the sessions' summaries.
	Done     []Item `json:"done"`
	Decided  []Item `json:"decided"`
	Blockers []Item `json:"blockers"`

	sessions, commits []time.Time
	// shared is set if any item is someone else's.
	shared bool
}

// Item is an entry, or a session's summary.
type Item struct {
	Kind entry.Kind `json:"kind"`
	Text string     `json:"text"`
	Why  string     `json:"why,omitempty"`
	Date string     `json:"date"`
	// Branch is set if only that branch has it.
	Branch string `json:"branch,omitempty"`
	// Author is the name of whoever did or decided it, if that is known.
	Author string `json:"author,omitempty"`

	// signature is the author as "Name <email>".
	signature string
}

// scope is what a digest covers: what happened after from, or at it if inclusive is set,
// and the activity since the day first.
type scope struct {
	from      time.Time
	inclusive bool
	first     string
	author    string
}

// read gathers a project's part. An entry has only a day, so all of the period's first
// day counts for it.
func read(ctx context.Context, known catalog.Project, wanted scope) Project {
	s, r := known.Workspace, projects.Read(ctx, known)
	p := Project{Status: r.Status, Done: []Item{}, Decided: []Item{}, Blockers: []Item{}}
	blocks := r.Elsewhere
	for _, b := range r.Memory.Handoffs(wanted.first) {
		blocks = append(blocks, branches.Unmerged{Block: b})
	}
	who := newAuthors(ctx, s, wanted.author)
	p.readEntries(s, r.Memory, dates.Day(wanted.from, s.Now), func(entries []memory.Entry) map[string]string { return who.of(entries, blocks) })
	p.readSessions(slices.DeleteFunc(blocks, func(b branches.Unmerged) bool { return !who.wanted(b.Author) }), wanted, s.Now)
	if err := p.readCommits(ctx, s, wanted.first, who); err != nil {
		p.Warnings = append(p.Warnings, p.Name+": commits were not counted: "+err.Error())
	}
	for _, list := range []*[]Item{&p.Done, &p.Decided} {
		*list = slices.DeleteFunc(*list, func(item Item) bool { return !who.wanted(item.signature) })
		for i, item := range *list {
			if item.signature != "" {
				(*list)[i].Author = workspace.NameOf(item.signature)
				p.shared = p.shared || !workspace.SameAuthor(item.signature, who.me)
			}
		}
	}
	for _, at := range slices.Concat(p.sessions, p.commits) {
		if at.After(p.Active) && !at.After(s.Now) {
			p.Active = at
		}
	}
	p.Dormant = !p.Active.IsZero() && dates.Between(dates.Day(p.Active, s.Now), s.Today()) > dormantDays
	p.Done, p.Decided = newestOnce(p.Done), newestOnce(p.Decided)
	slices.SortStableFunc(p.Blockers, func(a, b Item) int { return strings.Compare(a.Date, b.Date) })
	return p
}

// readEntries gathers the blockers, and what was decided or closed from a day on.
func (p *Project) readEntries(ws *workspace.Workspace, m *memory.Memory, since string, authorsOf func([]memory.Entry) map[string]string) {
	for _, e := range m.OpenEntries(entry.Blocker) {
		p.Blockers = append(p.Blockers, Item{Kind: e.Kind, Text: e.Text, Date: e.Date})
	}
	recent := func(day string) bool { return since <= day && day <= ws.Today() }
	entries := m.Select(func(e *memory.Entry) bool {
		return !e.Superseded && (e.Kind == entry.Decision && recent(e.Date) || e.Kind.Work() && e.Closed && recent(e.ClosedOn))
	}, entry.Priority, entry.Thread, entry.Weekly, entry.Task, entry.Blocker, entry.Decision)
	authors := authorsOf(entries)
	for _, e := range entries {
		if e.Kind == entry.Decision {
			p.Decided = append(p.Decided, Item{Kind: e.Kind, Text: e.Text, Why: e.Why, Date: e.Date, signature: authors[e.ID]})
		} else {
			p.Done = append(p.Done, Item{Kind: e.Kind, Text: e.Text, Date: e.ClosedOn, signature: authors[e.ID]})
		}
	}
	slices.Reverse(p.Decided)
}

// readSessions counts each handoff. Checkpoints count only where their session
// saved nothing later that day.
func (p *Project) readSessions(blocks []branches.Unmerged, wanted scope, now time.Time) {
	slices.SortStableFunc(blocks, func(a, b branches.Unmerged) int { return a.At.Compare(b.At) })
	summed := map[string]bool{}
	for _, b := range slices.Backward(blocks) {
		day, begun := dates.Day(b.At, now), b.At.After(wanted.from) || wanted.inclusive && b.At.Equal(wanted.from)
		within := begun && !b.At.After(now)
		for _, e := range b.Section(sessionlog.Decisions).Entries {
			if within && b.Ref != "" {
				p.Decided = append(p.Decided, Item{Kind: entry.Decision, Text: e.Text, Why: e.Why, Date: day, Branch: b.Ref, signature: b.Author})
			}
		}
		overtaken := b.Kind() == sessionlog.UpdateBlock && summed[b.Session+day]
		if b.Kind() == sessionlog.ChangeBlock || b.Summary() == "" || overtaken {
			continue
		}
		p.sessions, summed[b.Session+day] = append(p.sessions, b.At), true
		if within {
			p.Done = append(p.Done, Item{Kind: entry.Session, Text: b.Summary(), Date: day, Branch: b.Ref, signature: b.Author})
		}
	}
}

// readCommits reads every branch. A commit that was rebased counts once, when it was written.
func (p *Project) readCommits(ctx context.Context, ws *workspace.Workspace, first string, who authors) error {
	h := ws.CodeHistory(ctx)
	if h == nil {
		return nil
	}
	since, _ := time.ParseInLocation(time.DateOnly, first, ws.Now.Location())
	commits, err := h.Git.Commits(ctx, git.Query{AllRefs: true, Since: since})
	seen := map[string]bool{}
	for _, c := range commits {
		key := c.AuthorTime.UTC().String() + c.Author.Email + c.Subject
		if len(c.Parents) < 2 && !c.ByDaybook() && who.wanted(c.Author.String()) && !seen[key] {
			p.commits, seen[key] = append(p.commits, c.AuthorTime), true
		}
	}
	return err
}

// newestOnce sorts items by day and drops repeats, such as a thread and the
// weekly goal that was ticked with it.
func newestOnce(items []Item) []Item {
	slices.SortStableFunc(items, func(a, b Item) int { return strings.Compare(b.Date, a.Date) })
	seen := map[string]bool{}
	return slices.DeleteFunc(items, func(item Item) bool {
		words := wording.Words(item.Text)
		repeat := seen[words]
		seen[words] = true
		return repeat
	})
}
