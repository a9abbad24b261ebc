package curate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/protocol"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/sessionlog"
)

// Material is what memory offers to whoever writes an identity page.
type Material struct {
	Current string `json:"current"`
	// Entries holds the latest of each kind that says how the work is done.
	Entries []protocol.Entry `json:"entries"`
	// Sessions holds the latest summaries, newest first.
	Sessions     []string `json:"sessions"`
	Instructions string   `json:"instructions"`
}

// perList is how much of each list the material has.
const perList = 10

// IdentityDraft gathers the material for a page. That for the user's own page
// has nothing of the project in it.
func IdentityDraft(s *store.Store) (Material, error) {
	current, err := Identity(s)
	r := Material{Current: current.Text, Entries: []protocol.Entry{}, Sessions: []string{}}
	r.Instructions = "Write a page of at most 200 words in the first person: what I work on, how I work, and what I have learned. " +
		"Say only what this material supports, and leave out passing state. Save it with: daybook identity --set"
	view := protocol.View(s)
	if s.Personal {
		r.Instructions += " --personal"
		r.add(view.Entries(entry.Note), protocol.PersonalOrigin, s.Today())
		return r, err
	}
	for _, kind := range []entry.Kind{entry.Priority, entry.Decision, entry.Note, entry.Skip} {
		r.add(view.Entries(kind), "", s.Today())
	}
	if personal, err := store.OpenPersonal(s.Env); err == nil {
		r.add(protocol.View(personal).Entries(entry.Note), protocol.PersonalOrigin, s.Today())
	}
	logs := view.Logs()
	for i := len(logs) - 1; i >= 0 && len(r.Sessions) < perList; i-- {
		for _, b := range slices.Backward(view.Blocks(logs[i])) {
			if b.Summary() != "" && b.Kind() != sessionlog.ChangeBlock && len(r.Sessions) < perList {
				r.Sessions = append(r.Sessions, store.Day(b.File)+": "+page.Cut(b.Summary(), 200))
			}
		}
	}
	return r, err
}

// add takes the open entries that are pinned, and then the newest.
func (r *Material) add(entries []memory.Entry, origin, today string) {
	entries = slices.DeleteFunc(entries, func(e memory.Entry) bool { return !protocol.Open(e.Entry, today) })
	rank := func(e memory.Entry) string { return strconv.FormatBool(e.Pinned) + e.Touched() }
	slices.SortStableFunc(entries, func(a, b memory.Entry) int { return strings.Compare(rank(b), rank(a)) })
	for _, e := range entries[:min(len(entries), perList)] {
		e.Origin = origin
		r.Entries = append(r.Entries, protocol.EntryOf(e, today))
	}
}

// Print implements page.Result.
func (r Material) Print(p *page.Page) {
	if r.Current != "" {
		p.Heading("THE PAGE NOW", "")
		p.Block("  ", r.Current)
	}
	heading := ""
	for _, e := range r.Entries {
		if name := strings.ToUpper(strings.Replace(strings.TrimSpace(e.Origin+" "+string(e.Kind)+"s"), "tys", "ties", 1)); name != heading {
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
