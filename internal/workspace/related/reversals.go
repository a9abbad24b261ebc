package related

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/skim"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
)

// Reversal is an open decision or dead end that a later decision goes back on, although
// neither says so.
type Reversal struct {
	Old, New memory.Entry
	match.Reversal
}

// maxDecisions is how many of the latest decisions and dead ends are looked at.
const maxDecisions = 1000

// Reversals returns what a memory's decisions go back on, latest first. Each old entry
// comes once, with the latest decision that reverses it.
func Reversals(m *memory.Memory) []Reversal {
	skips, decisions := m.OpenRefs(entry.Skip), m.OpenRefs(entry.Decision)
	open := slices.Concat(skips[max(0, len(skips)-maxDecisions):], decisions[max(0, len(decisions)-maxDecisions):])
	return ReversalsAmong(open, maxDecisions, func(*entry.Entry) bool { return true })
}

// Unsettled is Reversals for a workspace's memory, without those that someone has dismissed.
func Unsettled(ws *workspace.Workspace) []Reversal {
	const cacheFile = "reversals.json"
	type cached struct {
		Key   string
		Found []Reversal
	}
	m := ws.Skimmed(skim.Wanted{Last: maxDecisions})
	key := ws.Today() + ws.SourcesVersion()
	for _, file := range append(m.Pending(), ws.Path(store.Decisions), ws.Path(store.Skips)) {
		text, _ := m.Text(file) // whatever lists its entries reports that
		key = wording.Hash(key) + strconv.FormatUint(skim.Checksum(text), 36)
	}
	kept := store.Load[cached](ws.SourcedCache(), cacheFile)
	if kept.Key != key {
		kept = cached{key, Reversals(m)}
		if ws.Exists() {
			_ = store.Save(ws.SourcedCache(), cacheFile, kept) // then they are looked for again
		}
	}
	settled := ws.Proposals().Settled()
	return slices.DeleteFunc(kept.Found, func(r Reversal) bool { return settled[r.ID()] })
}

// ReversalsAmong is Reversals for those of some open entries that matter. The decisions
// among them come oldest first, and only the latest few can reverse another.
func ReversalsAmong(open []*memory.Entry, most int, matters func(*entry.Entry) bool) []Reversal {
	var among []*entry.Entry
	var places []*memory.Entry
	decisions, since := 0, "9999"
	isAsked := func(e *memory.Entry) bool {
		return (e.Kind == entry.Decision || e.Kind == entry.Skip) && matters(&e.Entry)
	}
	for _, e := range open {
		if isAsked(e) {
			since = min(since, e.Touched())
		}
	}
	for _, e := range slices.Backward(open) {
		if e.Kind == entry.Decision {
			decisions++
		}
		isRecent := e.Kind == entry.Decision && decisions <= most && e.Date >= since
		if isRecent || isAsked(e) {
			among, places = append(among, &e.Entry), append(places, e)
		}
	}
	var found []Reversal
	for _, pair := range match.Opposed(among) {
		for _, way := range [][2]int{pair, {pair[1], pair[0]}} {
			old, by := places[way[0]], places[way[1]]
			if !matters(&old.Entry) || !follows(&by.Entry, &old.Entry, way[1] < way[0]) {
				continue
			}
			if how, ok := match.Reverses(&by.Entry, &old.Entry); ok {
				found = append(found, Reversal{*old, *by, how})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Reversal) int {
		return cmp.Or(strings.Compare(b.Old.Date, a.Old.Date), strings.Compare(a.Old.ID, b.Old.ID), strings.Compare(b.New.Date, a.New.Date))
	})
	return slices.CompactFunc(found, func(a, b Reversal) bool { return a.Old.ID == b.Old.ID })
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
func (r Reversal) ID() string { return LinkID(r.Old.ID, r.New.ID) }

// LinkID returns the id of the proposal that one entry replaces another.
func LinkID(old, by string) string { return local.ProposalID("link " + old + " " + by) }

// Proposal proposes to record that the new decision replaces the old entry.
func (r Reversal) Proposal() local.Proposal {
	return local.Proposal{
		ID: r.ID(), Source: local.FromReversal, Ops: []memory.Op{memory.Linking(r.Old.Entry, r.New.Entry)},
		Text:   fmt.Sprintf("replace the %s \"%s\" by \"%s\"", r.Old.Kind, page.Cut(r.Old.Text, 100), page.Cut(r.New.Text, 100)),
		Reason: "the later one " + r.Because,
	}
}
