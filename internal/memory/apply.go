package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/sessionlog"
)

// Outcome says what an operation did to an entry.
type Outcome string

// The outcomes. They appear in JSON.
const (
	Added      Outcome = "added"
	Updated    Outcome = "updated"
	Closed     Outcome = "closed"
	Superseded Outcome = "superseded"
	Reopened   Outcome = "reopened"
	Forgotten  Outcome = "forgotten"
	Unchanged  Outcome = "unchanged"
)

// Effect is what happened to one entry.
type Effect struct {
	Outcome Outcome
	row     *row
	// renewal is set if an entry was listed again, and nothing but its date changed.
	renewal bool
}

// Entry returns the entry as it is now. After Changes it has its line.
func (e Effect) Entry() Entry { return e.row.Entry }

// Before returns the entry as it was before the operations, or nil if they added it.
func (e Effect) Before() *entry.Entry { return cmp.Or(e.row.table.replayed[e.row], e.row.was.entry()) }

// NeedsFold reports whether the change must wait in a handoff file, because it builds
// on one. An end that merely lists such an entry again can go to the state files.
func (e Effect) NeedsFold(kind sessionlog.BlockKind) bool {
	return e.row.unfolded && (kind != sessionlog.EndBlock || !e.renewal)
}

// citeStatus points an entry that op has closed or reopened to op's line, since its
// state file says the opposite.
func (e Effect) citeStatus(op Op) {
	if e.Outcome == Closed || e.Outcome == Reopened {
		e.row.File, e.row.Line = op.file, op.Entry.Line
	}
}

// Cite points each entry that was changed to its line in the block that changes it.
func (r Report) Cite(b Block) {
	lines := map[string]int{}
	for _, op := range slices.Backward(Ops(&b.Block)) {
		lines[wording.Words(op.Entry.Text)], lines[op.Entry.ID] = op.Entry.Line, op.Entry.Line
	}
	for _, e := range r.Effects {
		if e.Outcome == Unchanged || e.Outcome == Superseded {
			continue
		}
		e.row.File, e.row.Line = b.File, cmp.Or(lines[wording.Words(e.row.Text)], lines[e.row.ID], b.Line)
		for _, id := range e.row.Was {
			e.row.Line = cmp.Or(lines[id], e.row.Line)
		}
	}
}

// Report is what a list of operations did.
type Report struct {
	Effects  []Effect
	Warnings []string
	// quiet spares the work of finding warnings that nobody will read.
	quiet bool
}

// maxWarnings keeps the search for near matches linear.
const maxWarnings = 20

func (r *Report) wantsWarnings() bool { return !r.quiet && len(r.Warnings) < maxWarnings }

func (r *Report) note(o Outcome, row *row) {
	row.touched = true
	if o != Unchanged {
		row.changed()
	}
	r.Effects = append(r.Effects, Effect{Outcome: o, row: row})
}

// MissingError means that an operation names an entry that is not there.
type MissingError struct{ Entry entry.Entry }

func (e *MissingError) Error() string {
	return fmt.Sprintf("there is no %s %q", e.Entry.Kind, page.Cut(e.Entry.Text, 60))
}

// Apply is the one routine by which memory changes. It works in memory:
// Changes gives the files that result.
func (m *Memory) Apply(ops ...Op) (Report, error) {
	var report Report
	if i := slices.IndexFunc(ops, Op.IsLate); i >= 0 && m.past == nil {
		m.loadHistory(ops[i].day())
		defer func() { m.past = nil }()
	}
	for _, op := range ops {
		report.quiet = op.late
		if err := m.apply(op, &report); err != nil {
			return report, err
		}
		m.past.note(op)
	}
	return report, nil
}

func (m *Memory) apply(op Op, report *Report) error {
	opts := op.options(m.Opts)
	switch op.Verb {
	case Add, Edit, Close, Forget, complete:
		if !op.changesEntry() {
			return fmt.Errorf("%q is not a kind of entry that can be changed", op.Entry.Kind)
		}
		if err := m.Failure(op.Entry.Kind); err != nil {
			return err
		}
		return m.changeEntry(op, report)
	case reorder:
		m.raise(op.ranks)
		for _, later := range m.past.ranksAfter(op) {
			m.raise(later.ranks)
		}
	case stamp:
		op.overtaken = m.past.after(op, op.fileEvent())
		m.stamps = append(m.stamps, op)
	case leave:
		if m.past.replaced(op.block.ID) {
			return nil
		}
		return m.leave(*op.block)
	case withdraw:
		return m.withdraw(op)
	case logBlock:
		return m.rewrite(m.Layout.Log(op.day()), func(src []byte) ([]byte, error) { return sessionlog.Append(src, opts, *op.block) })
	case Record:
		if m.past.after(op, op.fileEvent()) {
			return nil
		}
		counts := strings.Split(strings.TrimSpace(op.Entry.Detail), "\n")
		return m.rewrite(m.Layout.Path(store.Heartbeat), func(src []byte) ([]byte, error) { return sessionlog.Beat(src, opts, counts) })
	case Write:
		if m.past.after(op, op.fileEvent()) {
			return nil
		}
		return m.rewrite(m.Layout.Path(store.Identity), func([]byte) ([]byte, error) { return []byte(op.Entry.Detail), nil })
	default:
		return fmt.Errorf("%q is not a change that this daybook knows", op.Verb)
	}
	return nil
}

func (m *Memory) changeEntry(op Op, report *Report) error {
	if m.past.forgot(op) {
		return nil
	}
	switch op.Verb {
	case Add:
		m.add(op, report)
		return nil
	case complete:
		m.complete(op, report)
		return nil
	}
	r := m.target(op.Entry, true)
	switch {
	case r == nil:
		return &MissingError{op.Entry}
	case op.Verb == Edit:
		m.edit(op, r, report)
	case op.Verb == Close:
		m.close(op, r, false, report)
	case !m.past.restated(op, r):
		r.gone, r.table.dirty = true, true
		delete(r.table.byID, r.ID)
		report.Effects = append(report.Effects, Effect{Outcome: Forgotten, row: r})
		m.release(r, r.Supersedes, report)
	}
	return nil
}

// target finds the entry with e's id or identity. With renamed set, it also
// follows edits of the text.
func (m *Memory) target(e entry.Entry, renamed bool) *row {
	if !m.holdsAny(e.Kind) {
		return nil
	}
	ids := []string{e.ID, idOf(e)}
	byID, byKey := m.withID(e.Kind, ids[0]), m.withID(e.Kind, ids[1])
	if r := cmp.Or(byID, byKey); r != nil && !differInSigns(r.Text, e.Text) {
		return r
	}
	if r := cmp.Or(m.withSigns(e, byKey), byID); r != nil {
		return r
	}
	if !renamed {
		return nil
	}
	for _, t := range m.tablesOf(e.Kind) {
		for _, r := range t.rows {
			if !r.gone && (slices.Contains(r.Was, ids[0]) || slices.Contains(r.Was, ids[1])) {
				return r
			}
		}
	}
	return nil
}

// holdsAny reports whether the files for a kind have entries, which saves a search in those that do not.
func (m *Memory) holdsAny(kind entry.Kind) bool {
	return slices.ContainsFunc(m.tablesOf(kind), func(t *table) bool { return len(t.rows) > 0 })
}

// raise moves priorities to the top, in the order given.
func (m *Memory) raise(ranks []entry.Entry) {
	t := m.table(store.Current)
	var top []*row
	seen := map[*row]bool{}
	for _, e := range ranks {
		if r := m.target(e, m.past != nil); r != nil && !r.Closed && !seen[r] {
			top, seen[r] = append(top, r), true
		}
	}
	t.raised = slices.Concat(top, slices.DeleteFunc(t.raised, func(r *row) bool { return seen[r] }))
	t.dirty = t.dirty || len(top) > 0
}

func (m *Memory) withID(kind entry.Kind, id string) *row {
	for _, t := range m.tablesOf(kind) {
		if r := t.byID[id]; r != nil && r.Kind == kind {
			return r
		}
	}
	return nil
}

func differInSigns(a, b string) bool {
	return a != b && wording.Words(a) == wording.Words(b) && !wording.SameText(a, b)
}

// withSigns finds the entry with e's words and signs, such as "x != 1", when the id
// of those words may belong to other, such as "x = 1". other may be nil.
func (m *Memory) withSigns(e entry.Entry, other *row) *row {
	e.Exact = true
	if r := m.withID(e.Kind, wording.Hash(e.Key())); r != nil || other == nil {
		return r
	}
	for _, r := range other.table.rows { // a merge or a person has put it there without its mark
		if !r.gone && r.Key() == other.Key() && wording.SameText(r.Text, e.Text) {
			return r
		}
	}
	return nil
}

// finished finds the entry that a line of Completed or Unblocked names. Whoever
// types it again may leave out a sign, or add one.
func (m *Memory) finished(kind entry.Kind, text string) *row {
	e := entry.Entry{Kind: kind, Text: text}
	if r := m.target(e, true); r != nil || !m.holdsAny(kind) {
		return r
	}
	r := m.withID(kind, wording.Hash(e.Key()))
	if r != nil && (wording.HasSigns(r.Text, text) || wording.HasSigns(text, r.Text)) {
		return r
	}
	return nil
}
