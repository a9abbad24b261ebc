package memory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/match"
)

// The settings that give an entry a Supersedes field, and take one away.
const (
	link   = "supersedes"
	unlink = "unlinks"
)

// Linking returns the operation by which one entry replaces another that is there already.
func Linking(old, by entry.Entry) Op {
	return Op{Verb: Edit, Entry: by, Set: []Setting{{link, old.Cite()}}}
}

// Unlinks reports whether the operation takes a Supersedes field away.
func (op Op) Unlinks() bool {
	return slices.ContainsFunc(op.Set, func(s Setting) bool { return s.Name == unlink })
}

// supersede closes the entries that one citation of by names.
func (m *Memory) supersede(op Op, replaced []*row, by *row, report *Report) {
	for _, old := range replaced {
		switch {
		case old == by:
		case old.Kind != entry.Decision:
			m.close(op, old, true, report)
			return // a second one with those words is another version, and stays
		case by.Kind == entry.Decision: // a log can hold one decision twice, and naming it supersedes both
			m.close(op, old, true, report)
			old.ClosedOn = by.Date
		default: // only a decision can close a decision in its file
			op.Verb, op.Entry = Add, withdrawal(old.Entry.Entry, fmt.Sprintf("replaced by the %s: %s", by.Kind, by.Text), op.day())
			m.add(op, report)
			return
		}
	}
}

// replacedBy returns the open entries that a citation replaces: those of its own kind,
// or else those of another that it names word for word. by, which may be nil, is the
// entry that has it.
func (m *Memory) replacedBy(kind entry.Kind, citation string, by *row) []*row {
	var open []*row
	for _, r := range m.rowsOf(kind) {
		if r == by && kind == entry.Decision { // only an earlier one can be meant
			break
		}
		if r != by && !r.Closed {
			open = append(open, r)
		}
	}
	if replaced := citedAmong(open, citation); len(replaced) > 0 {
		return replaced
	}
	return slices.DeleteFunc(m.cited(kind, citation), func(r *row) bool { return r.Closed || r.Kind == kind })
}

// cited returns the entries, open or closed, that a citation in an entry of a kind names.
func (m *Memory) cited(kind entry.Kind, citation string) []*row {
	if own := citedAmong(m.rowsOf(kind), citation); len(own) > 0 {
		return own
	}
	return slices.DeleteFunc(m.rowsOf(entry.Writable()...), func(r *row) bool { return r.Cite() != citation })
}

func citedAmong(rows []*row, citation string) []*row {
	entries := make([]*entry.Entry, len(rows))
	for i, r := range rows {
		entries[i] = &r.Entry.Entry
	}
	var found []*row
	for _, e := range match.NewCatalog(entries).Replaced(&entry.Entry{Supersedes: []string{citation}}) {
		found = append(found, rows[slices.Index(entries, e)])
	}
	return found
}

func (m *Memory) rowsOf(kinds ...entry.Kind) []*row {
	var rows []*row
	for _, kind := range kinds {
		for _, t := range m.tablesOf(kind) {
			for _, r := range t.rows {
				if r.Kind == kind && !r.gone {
					rows = append(rows, r)
				}
			}
		}
	}
	return rows
}

// successorsOf returns the decisions that replace one.
func (m *Memory) successorsOf(old *row) []*row {
	rows := m.rowsOf(entry.Decision)
	entries := make([]*entry.Entry, len(rows))
	for i, r := range rows {
		entries[i] = &r.Entry.Entry
	}
	catalog := match.NewCatalog(entries)
	return slices.DeleteFunc(rows, func(r *row) bool { return !slices.Contains(catalog.Replaced(&r.Entry.Entry), &old.Entry.Entry) })
}

// release opens the decisions that by has closed through citations which it no longer
// has, as reading their file would. One that another decision replaces stays closed.
func (m *Memory) release(by *row, citations []string, report *Report) {
	if by.Kind != entry.Decision {
		return
	}
	for _, citation := range citations {
		for _, old := range citedAmong(m.rowsOf(entry.Decision), citation) {
			if old.Superseded && old.ClosedOn == by.Date && len(m.successorsOf(old)) == 0 {
				old.Closed, old.Superseded, old.ClosedOn = false, false, ""
				report.note(Reopened, old)
			}
		}
	}
}

// relink carries out what an edit has done to an entry's Supersedes field.
func (m *Memory) relink(op Op, r *row, report *Report) {
	for _, s := range op.Set {
		switch s.Name {
		case link:
			m.supersede(op, m.replacedBy(r.Kind, s.Value, nil), r, report)
		case unlink:
			m.release(r, []string{s.Value}, report)
		}
	}
}

// Reopening returns the operations that open a closed or expired entry again, and the
// open decisions that no longer replace it.
func (m *Memory) Reopening(e entry.Entry) (ops []Op, rivals []Entry) {
	if e.Kind != entry.Decision {
		return []Op{{Verb: Add, Entry: entry.Entry{Kind: e.Kind, Text: e.Text, Reopened: m.Opts.Today()}}}, nil
	}
	if !e.Closed {
		return []Op{{Verb: Edit, Entry: e, Set: []Setting{{Name: "expires"}}}}, nil
	}
	old := m.withID(e.Kind, e.ID)
	for _, by := range m.successorsOf(old) {
		namesItAlone := func(citation string) bool { return slices.Equal(m.cited(e.Kind, citation), []*row{old}) }
		switch at := slices.IndexFunc(by.Supersedes, namesItAlone); {
		case at < 0 || by.Date != e.ClosedOn && len(ops) == 0:
			return decidedAgain(e), nil
		case strings.HasPrefix(by.Text, Withdrawn):
			ops = append(ops, Op{Verb: Forget, Entry: by.Entry.Entry})
		default:
			ops = append(ops, Op{Verb: Edit, Entry: by.Entry.Entry, Set: []Setting{{unlink, by.Supersedes[at]}}})
			if !by.Closed {
				rivals = append(rivals, by.Entry)
			}
		}
	}
	if len(ops) == 0 {
		return decidedAgain(e), nil
	}
	slices.Reverse(ops) // the one that closed it goes last, and so releases it
	return ops, rivals
}

// decidedAgain is how a decision is reopened when its own lines say that it is closed.
func decidedAgain(e entry.Entry) []Op {
	again := entry.Entry{Kind: e.Kind, Text: e.Text, Why: e.Why, Rejected: e.Rejected, Tags: e.Tags, Pinned: e.Pinned, Supersedes: []string{e.Cite()}}
	return []Op{{Verb: Add, Entry: again}}
}
