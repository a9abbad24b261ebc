package session

import (
	"context"
	"fmt"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/branches"
	"github.com/daybook/daybook/internal/workspace/report"
	"github.com/daybook/daybook/sessionlog"
)

// CloseRequest closes an entry.
type CloseRequest struct {
	workspace.Target
	// Why is the reason for withdrawing a decision.
	Why string
	// By, unless it is "", is a REF for the entry that replaces this one.
	By string
	// Forget deletes the entry instead.
	Forget, DryRun bool
}

// Close finishes or retires an entry, and keeps it unless it is to be forgotten.
func Close(ctx context.Context, ws *workspace.Workspace, req CloseRequest) (report.Written, error) {
	if req.By != "" && (req.Forget || req.Why != "") {
		return report.Written{}, fault.Misuse("the entry that replaces it gives the reason, and names it", "--by goes with neither --why nor --forget")
	}
	ws = ws.Holder(req.Target)
	why, warnings := redact.Markdown(req.Why)
	if other, ok := branches.Find(ctx, ws, req.Target); ok {
		return closeFromElsewhere(ctx, ws, req, other, why)
	}
	w, err := ws.Record(ctx, req.DryRun, func(m *memory.Memory, b *sessionlog.Block) ([]memory.Op, error) {
		if req.By != "" {
			old, err := req.Find(m)
			if err != nil {
				return nil, err
			}
			ops, err := linking(m, old, req.By)
			return workspace.AsChange(b, ops), err
		}
		e, err := req.Find(m)
		switch {
		case err != nil:
			return nil, err
		case e.Source != "" && req.Forget:
			return nil, onlyRead(e)
		case e.Source != "" && e.Kind != entry.Decision && !e.Closed:
			warnings = append(warnings, "daybook only reads "+e.File+", so it is closed in daybook's own files")
			return workspace.AsChange(b, append([]memory.Op{copyOf(e)}, memory.Closing(e.Entry, why, ws.Today())...)), nil
		case req.Forget:
			warnings = append(warnings, "session logs and git history still hold its words")
			return workspace.AsRetraction(b, []memory.Op{{Verb: memory.Forget, Entry: e.Entry}}), nil
		}
		return workspace.AsChange(b, memory.Closing(e.Entry, why, ws.Today())), nil
	})
	if err == nil && req.Forget && !req.DryRun {
		ws.DropCaches()
	}
	w.Warnings = append(w.Warnings, warnings...)
	return w, err
}

// closeFromElsewhere records here, as closed, an entry that only another branch has. It
// is then no longer shown here, and is closed there too once the two are merged.
func closeFromElsewhere(ctx context.Context, ws *workspace.Workspace, req CloseRequest, e memory.Entry, why string) (report.Written, error) {
	if req.Forget {
		return report.Written{}, fault.New("delete it there, or close it here without --forget", "%q is on %s, and not on this branch", page.Cut(e.Text, 60), e.Origin)
	}
	w, err := ws.Change(ctx, req.DryRun, func(m *memory.Memory) (closing []memory.Op, err error) {
		closing = memory.Closing(e.Entry, why, ws.Today())
		if req.By != "" {
			closing, err = linking(m, e, req.By)
		}
		return append([]memory.Op{copyOf(e)}, closing...), err
	})
	w.Entries = withoutCopy(w.Entries, e)
	w.Warnings = append(w.Warnings, "it came from "+e.Origin+", where it stays open until the two branches are merged")
	return w, err
}

// copyOf returns the operation that adds to this memory an entry from outside it.
func copyOf(e memory.Entry) memory.Op {
	e.ID, e.Line = "", 0
	return memory.Op{Verb: memory.Add, Entry: e.Entry}
}

// withoutCopy leaves the copying out of what is reported.
func withoutCopy(changed []report.Changed, e memory.Entry) []report.Changed {
	return slices.DeleteFunc(changed, func(c report.Changed) bool { return c.Outcome == memory.Added && c.Text == e.Text })
}

func onlyRead(e memory.Entry) error {
	return fault.New("edit that file yourself: daybook only reads it", "%q is at %s:%d", page.Cut(e.Text, 60), e.File, e.Line)
}

// linking returns the operation by which the entry that a REF names replaces old.
func linking(m *memory.Memory, old memory.Entry, ref string) ([]memory.Op, error) {
	by, err := workspace.Target{Ref: ref}.Find(m)
	name := page.Cut(by.Text, 60)
	switch {
	case err != nil:
		return nil, err
	case by.ID == old.ID || by.Kind == old.Kind && by.Cite() == old.Cite():
		return nil, fault.New("give the id of the newer entry; daybook edit ID settles two versions of one", "%q cannot replace itself", name)
	case by.Source != "":
		return nil, onlyRead(by)
	case old.Source != "" && old.Kind != entry.Decision:
		return nil, onlyRead(old)
	case by.Closed:
		return nil, fault.New("name the entry that stands now; daybook why shows it", "%q is closed itself", name)
	case by.Kind == entry.Decision && old.Kind == entry.Decision && by.Date != "" && by.Date < old.Date:
		return nil, fault.New("swap the two, or close the later one with --why", "%q was decided before the decision that it would replace", name)
	}
	return []memory.Op{memory.Linking(old.Entry, by.Entry)}, nil
}

// Reopen opens a closed or expired entry again.
func Reopen(ctx context.Context, ws *workspace.Workspace, target workspace.Target, dryRun bool) (report.Written, error) {
	ws = ws.Holder(target)
	var warnings []string
	w, err := ws.Record(ctx, dryRun, func(m *memory.Memory, b *sessionlog.Block) ([]memory.Op, error) {
		e, err := target.FindClosed(m)
		if err != nil {
			return nil, err
		}
		if e.Open(ws.Today()) {
			warnings = append(warnings, fmt.Sprintf("%q is open already", page.Cut(e.Text, 60)))
			return nil, nil
		}
		if e.Source != "" {
			return nil, onlyRead(e)
		}
		ops, rivals := m.Reopening(e.Entry)
		for _, rival := range rivals {
			warnings = append(warnings, fmt.Sprintf("%q, which replaced it, is still open; if it no longer holds: daybook close %.6s", page.Cut(rival.Text, 60), rival.ID))
		}
		return workspace.AsRetraction(b, ops), nil
	})
	w.Warnings = append(w.Warnings, warnings...)
	return w, err
}
