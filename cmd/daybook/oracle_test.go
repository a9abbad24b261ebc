package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/report"
)

// oracle knows what the simulation did, and nothing of how daybook merges. Every
// word that the simulation writes is unique, so it can tell what became of each.
type oracle struct {
	pullRequests         bool
	items                []*item
	summaries, decisions []string
}

// item is one entry through all of its edits. Each of its wordings starts with name.
type item struct {
	name, kind, first string
	texts, nexts      revisions
	// turns lists when it was closed and reopened, in true time.
	turns []turn
	// addedAgain is set if a clone added it without having seen it.
	addedAgain bool
}

type turn struct {
	closed bool
	at     time.Time
}

// revisions holds each word that a field was set to, and whether someone who saw
// it has set another.
type revisions map[string]bool

func (r revisions) replace(word string, seen []report.Entry) {
	for old := range r {
		r[old] = r[old] || slices.ContainsFunc(seen, func(e report.Entry) bool { return says(e, old) })
	}
	r[word] = false
}

func says(e report.Entry, word string) bool { return strings.Contains(e.Text+" "+e.Next, word) }

func (o *oracle) newItem(name, kind string) *item {
	it := &item{name: name, kind: kind, first: name + " original", texts: revisions{"original": false}, nexts: revisions{}}
	o.items = append(o.items, it)
	return it
}

func (it *item) record(closed bool, at time.Time) { it.turns = append(it.turns, turn{closed, at}) }

func (it *item) among(entries []report.Entry) (open, closed []report.Entry) {
	for _, e := range entries {
		if says(e, it.name) && e.Status == "open" {
			open = append(open, e)
		} else if says(e, it.name) {
			closed = append(closed, e)
		}
	}
	return open, closed
}

// status says whether the item must be closed. That is not known where a close and
// a reopening may not have seen each other, and are too near for the clocks to order.
func (it *item) status() (closed, known bool) {
	const clocksDifferBy = 54 * time.Hour // zones, skew, and dates that have no time
	if len(it.turns) == 0 {
		return false, true
	}
	last := it.turns[len(it.turns)-1]
	if len(it.turns) == 2 && !last.closed { // whoever reopened it saw the only close
		return false, true
	}
	return last.closed, !slices.ContainsFunc(it.turns, func(t turn) bool { return t.closed != last.closed && last.at.Sub(t.at) < clocksDifferBy })
}

func (o *oracle) judge(t *testing.T, entries []report.Entry) {
	t.Helper()
	counted := 0
	for _, text := range o.decisions {
		n := len(slices.DeleteFunc(slices.Clone(entries), func(e report.Entry) bool { return e.Text != text }))
		if counted += n; n != 1 {
			t.Errorf("FAULT: %s is there %d times", text, n)
		}
	}
	for _, it := range o.items {
		open, closed := it.among(entries)
		counted += len(open) + len(closed)
		for _, fault := range slices.Concat(o.statusFaults(it, open, closed), o.wordFaults(it, open, closed)) {
			t.Errorf("FAULT: %s %s", it.name, fault)
		}
	}
	if counted != len(entries) {
		t.Errorf("FAULT: %d entries come from nowhere", len(entries)-counted)
	}
}

func (o *oracle) statusFaults(it *item, open, closed []report.Entry) (faults []string) {
	// In the pull-request workflow, adding an entry after it was closed reopens it,
	// and a close that meets two versions at the fold drops only the one that it names.
	versions := slices.ContainsFunc(closed, func(e report.Entry) bool { return e.Date != nil })
	switch wantClosed, known := it.status(); {
	case len(open)+len(closed) == 0:
		faults = append(faults, "is missing")
	case known && wantClosed && len(open) > 0 && (!o.pullRequests || !it.addedAgain && !versions):
		faults = append(faults, "was closed and has come back")
	case known && !wantClosed && len(open) == 0:
		faults = append(faults, "should be open")
	}
	all := slices.Concat(open, closed)
	for i, e := range all {
		if slices.ContainsFunc(all[:i], func(other report.Entry) bool { return other.Text == e.Text && other.Next == e.Next }) {
			faults = append(faults, "is doubled")
		}
	}
	// Only a merge marks versions. A fold reopens each that someone asked for, as it is.
	reopened := slices.ContainsFunc(it.turns, func(t turn) bool { return !t.closed })
	if len(open) > 1 && (!o.pullRequests || !reopened) && slices.ContainsFunc(open, func(e report.Entry) bool { return e.Conflict == "" || e.Conflict != open[0].Conflict }) {
		faults = append(faults, "has versions that are not marked")
	}
	return faults
}

// wordFaults checks that each edit which nobody replaced is there. In the
// pull-request workflow the later of two edits wins, so one of them is enough.
func (o *oracle) wordFaults(it *item, open, closed []report.Entry) (faults []string) {
	for _, field := range []revisions{it.texts, it.nexts} {
		var lost []string
		standing := 0
		for word, replaced := range field {
			if replaced {
				continue
			}
			if standing++; !slices.ContainsFunc(slices.Concat(open, closed), func(e report.Entry) bool { return says(e, word) }) {
				lost = append(lost, word)
			}
		}
		if len(lost) > 0 && (!o.pullRequests || len(lost) == standing) {
			faults = append(faults, "has lost "+strings.Join(lost, " and "))
		}
	}
	return faults
}
