package related

import (
	"fmt"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
)

// Reversal is an open decision or dead end that a later decision goes back on, although
// neither says so.
type Reversal struct {
	Old, New memory.Entry
	match.Reversal
}

// Only the latest maxDecisions are looked at, and each with its closest few.
const (
	maxDecisions = 1000
	closest      = 8
)

// Reversals returns what a memory's decisions go back on, latest first. Each old entry
// comes once, with the latest decision that reverses it.
func Reversals(m *memory.Memory) []Reversal {
	skips, decisions := m.OpenEntries(entry.Skip), m.OpenEntries(entry.Decision)
	open := slices.Concat(skips[max(0, len(skips)-maxDecisions):], decisions[max(0, len(decisions)-maxDecisions):])
	return ReversalsAmong(open, maxDecisions, func(*entry.Entry) bool { return true })
}

// Unsettled is Reversals without those that someone has dismissed.
func Unsettled(ws *workspace.Workspace, m *memory.Memory) []Reversal {
	settled := ws.Proposals().Settled()
	return slices.DeleteFunc(Reversals(m), func(r Reversal) bool { return settled[r.ID()] })
}

// ReversalsAmong is Reversals for those of some open entries that matter. The decisions
// among them come oldest first, and only the latest few can reverse another.
func ReversalsAmong(open []memory.Entry, most int, matters func(*entry.Entry) bool) []Reversal {
	var among []*entry.Entry
	var places []*memory.Entry
	decisions := 0
	for i := range slices.Backward(open) {
		e := &open[i]
		if e.Kind == entry.Decision {
			decisions++
		}
		isRecent := e.Kind == entry.Decision && decisions <= most
		if isRecent || (e.Kind == entry.Decision || e.Kind == entry.Skip) && matters(&e.Entry) {
			among, places = append(among, &e.Entry), append(places, e)
		}
	}
	if !slices.ContainsFunc(among, match.TakesSides) {
		return nil
	}
	ranker := match.NewRanker(among)
	var found []Reversal
	for at, e := range among {
		if !matters(e) {
			continue
		}
		later := match.Best(slices.DeleteFunc(ranker.Scores(match.OfEntry(e)), func(r match.Ranked) bool {
			return !follows(among[r.Index], e, r.Index < at)
		}), closest)
		slices.SortFunc(later, func(a, b match.Ranked) int { return a.Index - b.Index })
		for _, r := range later {
			if how, ok := match.Reverses(among[r.Index], e); ok {
				found = append(found, Reversal{*places[at], *places[r.Index], how})
				break
			}
		}
	}
	return found
}

// follows reports whether by is a decision that was made after an entry, and is not just
// another version of it. laterInLog orders two decisions of one day.
func follows(by, old *entry.Entry, laterInLog bool) bool {
	if by.Kind != entry.Decision || by.Conflict != "" && by.Conflict == old.Conflict {
		return false
	}
	return by.Date > old.Touched() || by.Date == old.Touched() && (laterInLog || old.Kind != entry.Decision)
}

// ID returns the id of the proposal to link the two.
func (r Reversal) ID() string { return local.ProposalID("link " + r.Old.ID + " " + r.New.ID) }

// Proposal proposes to record that the new decision replaces the old entry.
func (r Reversal) Proposal() local.Proposal {
	return local.Proposal{
		ID: r.ID(), Source: local.FromReversal, Ops: []memory.Op{memory.Linking(r.Old.Entry, r.New.Entry)},
		Text:   fmt.Sprintf("replace the %s \"%s\" by \"%s\"", r.Old.Kind, page.Cut(r.Old.Text, 100), page.Cut(r.New.Text, 100)),
		Reason: "the later one " + r.Because,
	}
}
