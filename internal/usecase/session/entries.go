package session

import (
	"context"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/handoff"
	"github.com/daybook/daybook/internal/workspace/related"
	"github.com/daybook/daybook/internal/workspace/report"
)

// AddRequest is a new entry.
type AddRequest struct {
	Kind entry.Kind
	Fields
	// Supersedes holds a REF for each entry that this one replaces.
	Supersedes []string
	// ADR writes a decision as the next record of the project's ADR folder.
	ADR, DryRun bool
}

// Add adds an entry. One that is there already is renewed, or reopened.
func Add(ctx context.Context, ws *workspace.Workspace, req AddRequest) (report.Written, error) {
	set, warnings, err := req.settings(ws.Options(), nil)
	if err != nil {
		return report.Written{}, err
	}
	e := memory.With(entry.Entry{Kind: req.Kind}, set...)
	if e.Text == "" {
		return report.Written{}, fault.Misuse("give the entry some words", "the text is empty")
	}
	if req.ADR {
		w, err := addRecord(ctx, ws, e, req)
		w.Warnings = append(w.Warnings, warnings...)
		return w, err
	}
	var search *related.Search
	w, err := ws.Change(ctx, req.DryRun, func(m *memory.Memory) ([]memory.Op, error) {
		for _, ref := range req.Supersedes {
			others := slices.DeleteFunc(m.Entries(e.Kind), func(other memory.Entry) bool { return isItself(e, other.Entry, ws.Today()) })
			old, err := m.FindReplaced(others, ref)
			if err != nil {
				return nil, err
			}
			e.Supersedes = append(e.Supersedes, old.Cite())
		}
		began := ws.Today()
		if e.Kind == entry.Decision {
			began = handoff.FirstDay(ws, m)
		}
		ops := []memory.Op{m.Adding(e, began)}
		search = related.Among(m, ops)
		return ops, nil
	})
	w.Related = search.Find(w.Entries)
	w.Warnings = append(w.Warnings, warnings...)
	return w, err
}

// isItself reports whether have is the entry being added, as an earlier run of the
// same command stored it. An entry cannot supersede itself.
func isItself(adding, have entry.Entry, today string) bool {
	if have.Key() == adding.Key() {
		return true
	}
	decidedToday := have.Kind == entry.Decision && have.Date == today
	return decidedToday && have.Text == adding.Text && len(have.Supersedes) > 0
}

// EditRequest changes some fields of an entry.
type EditRequest struct {
	workspace.Target
	Fields
	DryRun bool
}

// Edit changes an entry. A decision is never rewritten: it is superseded by one
// with the changes. Its Files and When only file it, so they change in place.
func Edit(ctx context.Context, ws *workspace.Workspace, req EditRequest) (report.Written, error) {
	var warnings []string
	ws = ws.Holder(req.Target)
	w, err := ws.Change(ctx, req.DryRun, func(m *memory.Memory) ([]memory.Op, error) {
		old, err := req.Find(m)
		if err != nil {
			return nil, err
		}
		if old.Source != "" {
			return nil, onlyRead(old)
		}
		var set []memory.Setting
		set, warnings, err = req.settings(ws.Options(), old.Tags)
		if err != nil {
			return nil, err
		}
		if len(set) == 0 && old.Conflict == "" {
			return nil, fault.Misuse("give the new text, or a flag such as --next or --due", "nothing to change")
		}
		onlyTies := !slices.ContainsFunc(set, func(s memory.Setting) bool { return !s.IsTie() })
		if old.Kind == entry.Decision && (!onlyTies || old.Closed || old.Conflict != "") {
			return revise(m, old, set)
		}
		return []memory.Op{{Verb: memory.Edit, Entry: old.Entry, Set: set}}, nil
	})
	w.Warnings = append(w.Warnings, warnings...)
	return w, err
}

// revise supersedes a decision, and any rival version of it, by one with the changes.
func revise(m *memory.Memory, old memory.Entry, set []memory.Setting) ([]memory.Op, error) {
	if old.Closed {
		return nil, fault.New("edit the decision that replaced it, or add a new one", "%q is superseded already", page.Cut(old.Text, 60))
	}
	was := entry.Entry{Kind: old.Kind, Text: old.Text, Why: old.Why, Rejected: old.Rejected, Next: old.Next, Tags: old.Tags, Pinned: old.Pinned, Due: old.Due, Expires: old.Expires}
	was = memory.With(was, memory.TiesOf(old.Entry)...)
	now := memory.With(was, set...)
	for _, e := range m.Entries(entry.Decision) {
		rival := old.Conflict != "" && e.Conflict == old.Conflict && !e.Closed
		if e.ID == old.ID || rival {
			now.Supersedes = append(now.Supersedes, e.Cite())
		}
	}
	if len(now.Supersedes) == 1 && memory.SameFields(was, now) {
		return nil, nil
	}
	return []memory.Op{{Verb: memory.Add, Entry: now}}, nil
}
