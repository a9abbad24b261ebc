package curate

import (
	"maps"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/report"
	"github.com/daybook/daybook/sessionlog"
)

// Material is what memory offers to whoever writes an identity page.
type Material struct {
	Current string `json:"current"`
	// Entries holds the latest of each kind that says how the work is done.
	Entries []report.Entry `json:"entries"`
	// Sessions holds the latest summaries, newest first.
	Sessions     []string `json:"sessions"`
	Instructions string   `json:"instructions"`
}

// perList is how much of each list the material has.
const perList = 10

// IdentityDraft gathers the material for a page. That for the user's own page
// has nothing of the project in it.
func IdentityDraft(ws *workspace.Workspace) (Material, error) {
	current, err := Identity(ws)
	r := Material{Current: current.Text, Entries: []report.Entry{}, Sessions: []string{}}
	r.Instructions = "Write a page of at most 200 words in the first person: what I work on, how I work, and what I have learned. " +
		"Say only what this material supports, and leave out passing state. Save it with: daybook identity --set"
	view := ws.Memory()
	if ws.Personal {
		r.Instructions += " --personal"
		r.add(view.Entries(entry.Note), report.PersonalOrigin, ws.Today())
		return r, err
	}
	for _, kind := range []entry.Kind{entry.Priority, entry.Decision, entry.Note, entry.Skip} {
		r.add(view.Entries(kind), "", ws.Today())
	}
	if personal, err := ws.PersonalStore(); err == nil {
		r.add(personal.Memory().Entries(entry.Note), report.PersonalOrigin, ws.Today())
	}
	logs, withdrawn := view.Logs(), memory.Withdrawals{}
	for i := len(logs) - 1; i >= 0 && len(r.Sessions) < perList; i-- {
		blocks := view.Blocks(logs[i])
		maps.Copy(withdrawn, memory.WithdrawalsIn(blocks))
		for _, b := range slices.Backward(withdrawn.Standing(blocks)) {
			if b.Summary() != "" && b.Kind() != sessionlog.ChangeBlock && len(r.Sessions) < perList {
				r.Sessions = append(r.Sessions, store.Day(b.File)+": "+page.Cut(b.Summary(), 200))
			}
		}
	}
	return r, err
}

// add takes the open entries that are pinned, and then the newest.
func (r *Material) add(entries []memory.Entry, origin, today string) {
	entries = slices.DeleteFunc(entries, func(e memory.Entry) bool { return !e.Open(today) })
	slices.SortStableFunc(entries, pinnedThenNewest)
	for _, e := range entries[:min(len(entries), perList)] {
		e.Origin = origin
		r.Entries = append(r.Entries, report.EntryOf(e, today))
	}
}

func pinnedThenNewest(a, b memory.Entry) int {
	switch {
	case a.Pinned && !b.Pinned:
		return -1
	case b.Pinned && !a.Pinned:
		return 1
	}
	return strings.Compare(b.Touched(), a.Touched())
}

// Print implements page.Result.
func (r Material) Print(p *page.Page) {
	if r.Current != "" {
		p.Heading("THE PAGE NOW", "")
		p.Block("  ", r.Current)
	}
	heading := ""
	for _, e := range r.Entries {
		if name := strings.ToUpper(strings.TrimSpace(e.Origin + " " + e.Kind.Plural())); name != heading {
			heading = name
			p.Heading(heading, "")
		}
		p.Linef("  %s%s", page.Cut(e.Text, 200), after("; why: ", page.Cut(e.Why, 200)))
	}
	if len(r.Sessions) > 0 {
		p.Heading("SESSIONS", "")
		p.Block("  ", strings.Join(r.Sessions, "\n"))
	}
	p.Linef("%s", r.Instructions)
}
