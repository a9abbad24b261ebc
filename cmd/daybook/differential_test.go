package main

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/workspace/report"
)

// itemHistory is who changed one item of the simulation, and what each had seen.
//
// The two workflows must show the item alike, field for field, unless its history
// leaves the direct workflow itself more than one outcome: see dependsOnGit. That is
// decided from the history alone, and never from what daybook has made of it.
type itemHistory struct {
	name    string
	changes []*itemChange
}

type changeKind int

const (
	nothing changeKind = iota
	listing
	textEdit
	nextEdit
	closing
	reopening
	// undoneClosing is recorded as a closing and a reopening.
	undoneClosing
)

type itemChange struct {
	kind changeKind
	saw  knowledge
	// mergedTwice is set if its branch was squashed and then went on. git does not
	// know that the change has landed, and will bring it in again.
	mergedTwice bool
}

// knowledge is a set of changes.
type knowledge map[*itemChange]bool

// record adds a change to the history, and to what its branch knows.
func (h *itemHistory) record(kind changeKind, known knowledge) {
	c := &itemChange{kind: kind, saw: maps.Clone(known)}
	h.changes, known[c] = append(h.changes, c), true
}

// dependsOnGit reports whether the item's entries can differ with the way in which
// the same changes are brought together. A merge takes a branch as one change, and
// a rebase as several, and three-way merges do not commute in these cases:
//
//   - Two edits clash, and there is a further race. Which version the third change
//     goes to, or whether it comes before the versions part, depends on the order.
//   - A reopening races with a close or another reopening. They are ordered by day,
//     and a file keeps only one day of closing.
//   - A change is merged twice, and is not the last. The second time it can clash with
//     its own successor. Handoff files do not have this fault.
func (h *itemHistory) dependsOnGit() bool {
	races, clash := 0, false
	for i, earlier := range h.changes {
		for _, later := range h.changes[i+1:] {
			if earlier.mergedTwice {
				return true
			}
			if later.saw[earlier] {
				continue
			}
			reopens := earlier.kind == reopening || later.kind == reopening
			if reopens && changesStatus(earlier) && changesStatus(later) {
				return true
			}
			races++
			sameField := earlier.kind == later.kind && (later.kind == textEdit || later.kind == nextEdit)
			clash = clash || sameField
		}
	}
	return clash && races > 1
}

func changesStatus(c *itemChange) bool { return c.kind == closing || c.kind == reopening }

// compare checks that the item is the same in both workflows.
func (h *itemHistory) compare(t *testing.T, direct, pulled []report.Entry) {
	t.Helper()
	if a, b := h.describe(direct), h.describe(pulled); a != b && !h.dependsOnGit() {
		t.Errorf("FAULT: the direct workflow has\n%s\nand the pull-request workflow has\n%s", a, b)
	}
}

// describe returns the item's entries, without what follows from their order in a file.
func (h *itemHistory) describe(entries []report.Entry) string {
	var lines []string
	for _, e := range entries {
		if !says(e, h.name) {
			continue
		}
		e.ID, e.File, e.Line = "", "", 0
		e.Next = sortedParts(e.Next)
		slices.Sort(e.Supersedes)
		if e.Kind == entry.Decision && e.Superseded { // it is closed on the day of the successor that is first in the file
			e.ClosedOn = ""
		}
		line, _ := json.Marshal(e)
		lines = append(lines, string(line))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// logCoverage says how much of a run was compared to its end, for go test -v.
func logCoverage(t *testing.T, histories []*itemHistory) {
	t.Helper()
	compared := slices.DeleteFunc(slices.Clone(histories), (*itemHistory).dependsOnGit)
	t.Logf("compared %d of %d items to the end", len(compared), len(histories))
}
