package memory

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/merge"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/ties"
	"github.com/daybook/daybook/internal/text/wording"
)

func outcome(before, after entry.Entry) Outcome {
	if reflect.DeepEqual(before, after) {
		return Unchanged
	}
	return Updated
}

// withLines returns detail with those lines of more that it lacks.
func withLines(detail, more string) string {
	if more == "" {
		return detail
	}
	split := func(s string) []string { return strings.FieldsFunc(s, func(r rune) bool { return r == '\n' }) }
	return strings.Join(union(split(detail), split(more)), "\n")
}

// With returns e with the settings made.
func With(e entry.Entry, settings ...Setting) entry.Entry {
	for _, s := range settings {
		switch s.Name {
		case "text":
			e.Text = s.Value
		case "why":
			e.Why = s.Value
		case "rejected":
			e.Rejected = s.Value
		case "next":
			e.Next = s.Value
		case "paths":
			e.Detail = ties.Set(e, ties.FilesLabel, s.Value)
		case "when":
			e.Detail = ties.Set(e, ties.WhenLabel, s.Value)
		case "due":
			e.Due = s.Value
		case "expires":
			e.Expires = s.Value
		case "confirmed":
			e.Confirmed = s.Value
		case "pinned":
			e.Pinned = s.Value == "yes"
		case link:
			e.Supersedes = union(e.Supersedes, []string{s.Value})
		case unlink:
			e.Supersedes = slices.DeleteFunc(slices.Clone(e.Supersedes), func(citation string) bool { return wording.SameText(citation, s.Value) })
		case "tags":
			if tags := strings.Fields(s.Value); !slices.Equal(tags, e.Tags) {
				e.Tags = tags
			}
		}
	}
	return e
}

// TiesOf returns the settings that give an entry the Files and When of e. They go before any
// others: a daybook that does not know them would read them as more of the setting above.
func TiesOf(e entry.Entry) []Setting {
	return []Setting{{"paths", ties.Value(e, ties.FilesLabel)}, {"when", ties.When(e)}}
}

// IsTie reports whether a setting is one of those two.
func (s Setting) IsTie() bool { return s.Name == "paths" || s.Name == "when" }

// maxLineage bounds the earlier ids that an entry carries: its first, and its latest.
const maxLineage = 4

func (m *Memory) edit(op Op, r *row, report *Report) {
	before := r.Entry.Entry
	now := With(before, slices.DeleteFunc(slices.Clone(op.Set), func(s Setting) bool { return m.past.editedAfter(op, r, s.Name) })...)
	// If a later wording stands, keep the id that this edit would have produced:
	// later changes on its branch refer to the entry by it.
	id, meant := wording.Hash(now.Key()), wording.Hash(With(before, op.Set...).Key())
	if now.Key() != before.Key() || meant != id && !slices.Contains(now.Was, meant) {
		now.Was = slices.DeleteFunc(append(before.Lineage(), meant), func(was string) bool { return was == id })
		if extra := len(now.Was) - maxLineage; extra > 0 {
			now.Was = slices.Delete(now.Was, 1, 1+extra)
		}
	}
	r.Entry.Entry = now
	// Editing one of two versions settles the matter in its favour.
	for _, twin := range m.settle(r) {
		m.close(op, twin, true, report)
	}
	result := outcome(before, r.Entry.Entry)
	if result == Updated && merge.RecordsUpdates(r.Kind) && op.day() > r.Touched() {
		r.Updated = op.day()
	}
	if result == Updated && op.file != "" {
		r.File, r.Line = op.file, op.Entry.Line
	}
	report.note(result, r)
	m.relink(op, r, report)
}

// settle takes the conflict mark off a row and its twins, and returns the twins.
func (m *Memory) settle(r *row) []*row {
	mark := r.Conflict
	if mark == "" || r.Kind == entry.Decision {
		return nil
	}
	var twins []*row
	for _, other := range r.table.rows {
		if other.Conflict != mark {
			continue
		}
		other.Conflict, other.touched, r.table.dirty = "", true, true
		if other != r {
			twins = append(twins, other)
		}
	}
	return twins
}

func (m *Memory) close(op Op, r *row, superseded bool, report *Report) {
	closedAgainLater := op.late && r.Closed && r.ClosedOn > op.day()
	if closedAgainLater && !m.past.restated(op, r) {
		r.ClosedOn = op.day()
		report.note(Updated, r)
		return
	}
	if r.Closed || r.Kind != entry.Decision && m.past.restated(op, r) {
		report.note(Unchanged, r)
		return
	}
	m.settle(r)
	r.Closed, r.Superseded, r.ClosedOn = true, superseded, op.day()
	if superseded {
		report.note(Superseded, r)
	} else {
		report.note(Closed, r)
	}
}

// closedBy returns the kinds that a line of Completed or Unblocked can mean.
func closedBy(kind entry.Kind) []entry.Kind {
	if kind == entry.Blocker {
		return []entry.Kind{entry.Blocker}
	}
	return []entry.Kind{entry.Thread, entry.Priority, entry.Weekly}
}

func (m *Memory) complete(op Op, report *Report) {
	e := op.Entry
	listed, known := false, false
	for _, kind := range closedBy(e.Kind) {
		if r := m.finished(kind, e.Text); r != nil {
			m.close(op, r, false, report)
			listed, known = listed || kind != entry.Weekly, true
		}
	}
	if listed {
		return
	}
	if !known && report.wantsWarnings() {
		report.Warnings = append(report.Warnings, m.noMatch(e))
	}
	e.ID, e.Closed, e.ClosedOn = "", true, op.day()
	e.Exact = m.withID(e.Kind, wording.Hash(e.Key())) != nil
	t := m.table(RoleOf(e.Kind))
	r := t.add(Entry{Entry: e, File: t.path})
	if op.file != "" {
		r.File = op.file
	}
	report.note(Closed, r)
}

func (m *Memory) noMatch(e entry.Entry) string {
	warning := fmt.Sprintf("%q matches nothing open, and was added as finished", page.Cut(e.Text, 60))
	open := slices.DeleteFunc(m.Entries(closedBy(e.Kind)...), func(e Entry) bool { return e.Closed })
	for _, near := range Near(open, e.Text) {
		warning += fmt.Sprintf("; if it is %q: daybook close %s", page.Cut(near.Text, 60), near.ID[:6])
	}
	return warning
}

// SameFields reports whether two entries agree in all that a Setting can change.
func SameFields(a, b entry.Entry) bool {
	texts := func(e entry.Entry) [9]string {
		return [...]string{e.Text, e.Why, e.Rejected, e.Next, e.Due, e.Expires, e.Confirmed, ties.Value(e, ties.FilesLabel), ties.When(e)}
	}
	return texts(a) == texts(b) && a.Pinned == b.Pinned && slices.Equal(a.Tags, b.Tags)
}
