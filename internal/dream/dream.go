// Package dream works out how lasting memory could be tidied: what to promote
// from the logs, merge, retire and trim. It only proposes, and changes no memory.
package dream

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/store"
)

// Action is what a proposal does.
type Action string

// The actions. They appear in JSON.
const (
	Promote Action = "promote"
	Merge   Action = "merge"
	Retire  Action = "retire"
	Trim    Action = "trim"
)

const source = "dream"

// SourceFor returns the Source of the proposals that tend a store.
func SourceFor(s *store.Store) string {
	if s.Personal {
		return "personal " + source
	}
	return source
}

// maxEach is the most proposals of one action that a run makes.
const maxEach = 60

// Finding is a proposal, and the score of what it is about.
type Finding struct {
	local.Proposal
	Action Action
	Score  *Score
}

// Dreamer holds what has been gathered from one store.
type Dreamer struct {
	store   *store.Store
	view    *memory.Memory
	entries []memory.Entry
	// Notes holds the open notes, which are the ones that can be merged.
	Notes []memory.Entry
	lines []line
	// Sessions counts the blocks of the logs that were read.
	Sessions int

	used    map[string]string
	settled map[string]bool
	// from is the day that ages count back from: that of the last session, so
	// that time away retires nothing.
	from string
	// most bounds the findings of each action, and taken marks the entries that one concerns.
	most  int
	taken map[string]bool
	// These are made when first needed: every entry's text, as written and in
	// lower case, and the recent lines that have each stem.
	texts, lowered []string
	recent         map[string][]int
}

// Gather reads all of a store's entries and logs. settled names the proposals
// that must not be made again.
func Gather(s *store.Store, view *memory.Memory, settled map[string]bool) *Dreamer {
	return gather(s, view, view.Logs(), settled)
}

func gather(s *store.Store, view *memory.Memory, logs []string, settled map[string]bool) *Dreamer {
	entries := view.Entries(entry.Note, entry.Skip, entry.Assumption, entry.Thread, entry.Priority)
	d := &Dreamer{store: s, view: view, entries: entries, used: local.Used(s), settled: settled, from: s.Today(), most: maxEach, taken: map[string]bool{}}
	if all := view.Logs(); len(all) > 0 {
		d.from = min(d.from, store.Day(all[len(all)-1]))
	}
	for _, e := range entries {
		if e.Kind == entry.Note && !e.Closed && !e.Expired(s.Today()) {
			d.Notes = append(d.Notes, e)
		}
	}
	d.readLogs(logs)
	return d
}

// Find returns what could be done. alike names pairs of Notes, by index, that
// mean the same in different words. No two findings concern the same entry.
func (d *Dreamer) Find(alike [][2]int) []Finding {
	found := slices.Concat(d.promotions(), d.merges(alike), d.retirements(), d.trimming())
	for i := range found {
		found[i].Source, found[i].Personal = SourceFor(d.store), d.store.Personal
	}
	return found
}

// Current returns a proposal's operations without those that dream meant for an
// entry which has since been renewed, reopened, closed or deleted.
func Current(m *memory.Memory, p local.Proposal) []memory.Op {
	if !strings.HasSuffix(p.Source, source) {
		return p.Ops
	}
	now := map[string]entry.Entry{}
	for _, e := range m.Entries(entry.Writable()...) {
		now[e.ID] = e.Entry
	}
	return slices.DeleteFunc(slices.Clone(p.Ops), func(op memory.Op) bool {
		was := op.Entry
		e, there := now[was.ID]
		changed := e.Closed != was.Closed || e.Touched() != was.Touched() || op.Verb != memory.Add && (!memory.SameFields(e, was) || e.Detail != was.Detail)
		return was.ID != "" && (!there || changed)
	})
}

func quoted(text string) string { return "\"" + page.Cut(text, 100) + "\"" }
