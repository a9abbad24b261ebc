package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/workspace/report"
)

// oracle knows what the simulation did, and nothing of how daybook merges. Every
// word that the simulation writes is unique, so it can tell what became of each.
type oracle struct {
	items                []*item
	summaries, decisions []string
}

// item is one entry through all of its edits. Each of its wordings starts with name.
type item struct {
	name, kind, first string
	texts, nexts      revisions
	// turns lists when it was closed and reopened, in true time.
	turns []turn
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
		r[old] = r[old] || anySays(seen, old)
	}
	r[word] = false
}

func says(e report.Entry, word string) bool { return strings.Contains(e.Text+" "+e.Next, word) }

func (o *oracle) newItem(name, kind string) {
	it := &item{name: name, kind: kind, first: name + " original", texts: revisions{"original": false}, nexts: revisions{}}
	o.items = append(o.items, it)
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

func (o *oracle) judge(t *testing.T, workflow string, entries []report.Entry) {
	t.Helper()
	counted := 0
	for _, text := range o.decisions {
		n := len(slices.DeleteFunc(slices.Clone(entries), func(e report.Entry) bool { return e.Text != text }))
		counted += n
		if n != 1 {
			t.Errorf("FAULT, %s: %s is there %d times", workflow, text, n)
		}
	}
	for _, it := range o.items {
		open, closed := it.among(entries)
		counted += len(open) + len(closed)
		for _, fault := range slices.Concat(it.statusFaults(open, closed), it.wordFaults(open, closed)) {
			t.Errorf("FAULT, %s: %s %s", workflow, it.name, fault)
		}
	}
	if counted != len(entries) {
		t.Errorf("FAULT, %s: %d entries come from nowhere", workflow, len(entries)-counted)
	}
}

func (it *item) statusFaults(open, closed []report.Entry) (faults []string) {
	switch wantClosed, known := it.status(); {
	case len(open)+len(closed) == 0:
		faults = append(faults, "is missing")
	case known && wantClosed && len(open) > 0:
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
	if len(open) > 1 && slices.ContainsFunc(open, func(e report.Entry) bool { return e.Conflict == "" || e.Conflict != open[0].Conflict }) {
		faults = append(faults, "has versions that are not marked")
	}
	return faults
}

// wordFaults checks that each edit which nobody replaced is there.
func (it *item) wordFaults(open, closed []report.Entry) (faults []string) {
	for _, word := range it.standingWords() {
		if !anySays(slices.Concat(open, closed), word) {
			faults = append(faults, "has lost "+word)
		}
	}
	return faults
}

// standingWords returns the words of the edits that nobody has replaced.
func (it *item) standingWords() (words []string) {
	for _, field := range []revisions{it.texts, it.nexts} {
		for word, replaced := range field {
			if !replaced {
				words = append(words, word)
			}
		}
	}
	slices.Sort(words)
	return words
}

func anySays(entries []report.Entry, word string) bool {
	return slices.ContainsFunc(entries, func(e report.Entry) bool { return says(e, word) })
}
