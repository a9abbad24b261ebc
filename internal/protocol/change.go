package protocol

import (
	"context"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/store"
)

// AddRequest is a new entry.
type AddRequest struct {
	Kind entry.Kind
	Fields
	// Supersedes holds a REF for each entry that this one replaces.
	Supersedes []string
	DryRun     bool
}

// Add adds an entry. One that is there already is renewed, or reopened.
func Add(ctx context.Context, s *store.Store, req AddRequest) (Written, error) {
	set, warnings, err := req.settings(s, nil)
	if err != nil {
		return Written{}, err
	}
	e := memory.With(entry.Entry{Kind: req.Kind}, set...)
	if e.Text == "" {
		return Written{}, fault.Misuse("give the entry some words", "the text is empty")
	}
	w, err := Change(ctx, s, req.DryRun, func(m *memory.Memory) ([]memory.Op, error) {
		for _, ref := range req.Supersedes {
			old, err := memory.Find(slices.DeleteFunc(m.Entries(e.Kind), func(other memory.Entry) bool {
				return other.Key() == e.Key() || other.Kind == entry.Decision && other.Date == s.Today() && other.Text == e.Text && len(other.Supersedes) > 0
			}), ref)
			if err != nil {
				return nil, err
			}
			e.Supersedes = append(e.Supersedes, old.Cite())
		}
		began := s.Today()
		if e.Kind == entry.Decision {
			began = firstDay(s, ownBlocks(s, m))
		}
		return []memory.Op{m.Adding(e, began)}, nil
	})
	w.Warnings = append(w.Warnings, warnings...)
	return w, err
}

// Target names an entry to change.
type Target struct {
	Ref string
	// Kind narrows the search, unless it is "".
	Kind entry.Kind
}

func (t Target) kinds() []entry.Kind {
	if t.Kind != "" {
		return []entry.Kind{t.Kind}
	}
	return entry.Writable()
}

// Find returns the entry that the target names.
func (t Target) Find(m *memory.Memory) (memory.Entry, error) {
	e, err := memory.Find(m.Entries(t.kinds()...), t.Ref)
	if err == nil {
		return e, nil
	}
	if failure := m.Failure(t.kinds()...); failure != nil {
		return e, failure
	}
	if tasks := memory.Matches(m.Entries(entry.Task), t.Ref); len(tasks) == 1 && len(memory.Matches(m.Entries(t.kinds()...), t.Ref)) == 0 {
		return e, fault.New("edit that file yourself: daybook only reads it", "%q is a task, at %s:%d", page.Cut(tasks[0].Text, 60), tasks[0].File, tasks[0].Line)
	}
	return e, err
}

// Holder returns the personal store if the target is there and not in the project.
func (t Target) Holder(s *store.Store) *store.Store {
	personal, err := store.OpenPersonal(s.Env)
	if err != nil || s.Personal || !personal.Exists() ||
		len(memory.Matches(View(personal).Entries(t.kinds()...), t.Ref)) == 0 || len(memory.Matches(View(s).Entries(t.kinds()...), t.Ref)) > 0 {
		return s
	}
	return personal
}

// EditRequest changes some fields of an entry.
type EditRequest struct {
	Target
	Fields
	DryRun bool
}

// Edit changes an entry. A decision is never rewritten: it is superseded by one
// with the changes.
func Edit(ctx context.Context, s *store.Store, req EditRequest) (Written, error) {
	var warnings []string
	s = req.Holder(s)
	w, err := Change(ctx, s, req.DryRun, func(m *memory.Memory) ([]memory.Op, error) {
		old, err := req.Find(m)
		if err != nil {
			return nil, err
		}
		var set []memory.Setting
		if set, warnings, err = req.settings(s, old.Tags); err != nil {
			return nil, err
		}
		if len(set) == 0 && old.Conflict == "" {
			return nil, fault.Misuse("give the new text, or a flag such as --next or --due", "nothing to change")
		}
		if old.Kind == entry.Decision {
			return revise(m, old, set)
		}
		return []memory.Op{{Verb: memory.Edit, Entry: old.Entry, Set: set}}, nil
	})
	w.Warnings = append(w.Warnings, warnings...)
	return w, err
}

func revise(m *memory.Memory, old memory.Entry, set []memory.Setting) ([]memory.Op, error) {
	if old.Closed {
		return nil, fault.New("edit the decision that replaced it, or add a new one", "%q is superseded already", page.Cut(old.Text, 60))
	}
	was := entry.Entry{Kind: old.Kind, Text: old.Text, Why: old.Why, Rejected: old.Rejected, Next: old.Next, Tags: old.Tags, Pinned: old.Pinned, Due: old.Due, Expires: old.Expires}
	now := memory.With(was, set...)
	for _, e := range m.Entries(entry.Decision) {
		if e.ID == old.ID || old.Conflict != "" && e.Conflict == old.Conflict && !e.Closed {
			now.Supersedes = append(now.Supersedes, e.Cite())
		}
	}
	if len(now.Supersedes) == 1 && memory.SameFields(was, now) {
		return nil, nil
	}
	return []memory.Op{{Verb: memory.Add, Entry: now}}, nil
}

// CloseRequest closes an entry.
type CloseRequest struct {
	Target
	// Why is the reason for withdrawing a decision.
	Why string
	// Forget deletes the entry instead.
	Forget, DryRun bool
}

// Close finishes or retires an entry, and keeps it unless it is to be forgotten.
func Close(ctx context.Context, s *store.Store, req CloseRequest) (Written, error) {
	s = req.Holder(s)
	why, warnings := Redact(req.Why)
	w, err := Change(ctx, s, req.DryRun, func(m *memory.Memory) ([]memory.Op, error) {
		e, err := req.Find(m)
		switch {
		case err != nil:
			return nil, err
		case req.Forget:
			warnings = append(warnings, "session logs and git history still hold its words")
			return []memory.Op{{Verb: memory.Forget, Entry: e.Entry}}, nil
		}
		return memory.Closing(e.Entry, why, s.Today()), nil
	})
	if err == nil && req.Forget && !req.DryRun {
		s.DropCaches()
	}
	w.Warnings = append(w.Warnings, warnings...)
	return w, err
}
