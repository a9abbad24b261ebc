package protocol

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/sessionlog"
)

// EndRequest ends a session.
type EndRequest struct {
	Handoff []byte
	SyncRequest
}

// Ended is what end did, as read back from the disk and from git.
type Ended struct {
	Saved
	Published
	Overlaps []drift.Overlap `json:"overlaps"`
}

// End saves a handoff, commits the memory and pushes it. A dry run keeps the
// handoff as the session's draft.
func End(ctx context.Context, s *store.Store, req EndRequest) (r Ended, err error) {
	h, err := parseHandoff(s, req.Handoff)
	if err != nil {
		return r, err
	}
	var steps []Step
	if !req.DryRun {
		RestoreDriver(ctx, s)
		steps = foldFirst(ctx, s)
	}
	if r.Saved, err = save(ctx, s, h, sessionlog.EndBlock, req.DryRun); err != nil {
		// The handoff may be hard to come by again.
		_ = local.Touch(ctx, s, func(record *local.Session) { record.Draft = h.text })
		return r, err
	}
	if err := local.Touch(ctx, s, func(record *local.Session) {
		if record.Draft = h.text; !req.DryRun {
			record.Draft = ""
			record.MarkSaved(s.Now)
		}
	}); err != nil && req.DryRun {
		r.Warnings = append(r.Warnings, "the draft was not kept: "+err.Error())
	}
	r.Published = publishAll(ctx, s, req.SyncRequest, secretless(page.Safe(h.Summary())), false)
	if !req.DryRun {
		r.Checklist = slices.Concat(steps, r.savedSteps(s, h), r.Checklist)
		r.mentionWorkflow(ctx, s)
	}
	if r.Overlaps, err = overlaps(ctx, s, r.Others); err != nil {
		r.Warnings = append(r.Warnings, "could not look for overlaps: "+err.Error())
	}
	return r, nil
}

// savedSteps lists what was written. A step is done only if its file read back
// from the disk as it was written.
func (r Ended) savedSteps(s *store.Store, h handoff) []Step {
	if r.Repeat {
		return []Step{{"log", Done, "already saved in " + r.Log}}
	}
	var steps []Step
	add := func(name, file, detail string) {
		if !slices.Contains(r.Files, file) && s.Role(r.Log) == store.Handoff {
			file = r.Log
		}
		if slices.Contains(r.unverified, file) {
			steps = append(steps, Step{name, Failed, file + " was changed by something else while it was saved; check it"})
		} else {
			steps = append(steps, Step{name, Done, strings.TrimPrefix(detail+" in "+file, " in ")})
		}
	}
	add("log", r.Log, "")
	add("stamp", s.Path(store.Current), "set")
	for _, kind := range entry.Writable() {
		if tally := r.tally(kind); tally != "" {
			add(strings.Replace(plural(kind), "weeklys", "weekly", 1), s.Path(memory.RoleOf(kind)), tally)
		}
	}
	if memory.LeavesNotes(h.Handoff) {
		add("next session", s.Path(store.NextSession), "notes")
	}
	return steps
}

// tally returns "2 added, 1 closed" for the entries of a kind.
func (w Written) tally(kind entry.Kind) string {
	var parts []string
	for _, outcome := range []memory.Outcome{memory.Added, memory.Updated, memory.Reopened, memory.Closed, memory.Superseded, memory.Unchanged} {
		n := 0
		for _, e := range w.Entries {
			if e.Kind == kind && e.Outcome == outcome {
				n++
			}
		}
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", outcome))
		}
	}
	return strings.Join(parts, ", ")
}

// mentionWorkflow points to the pull-request workflow, once, where it would help.
func (r *Ended) mentionWorkflow(ctx context.Context, s *store.Store) {
	if s.Repo == nil || s.Personal || s.Settings.Workflow != store.Direct || !r.Committed || r.Remote == "" {
		return
	}
	head, err := s.Repo.Head(ctx)
	if err != nil {
		return
	}
	if side, _ := onSideBranch(ctx, s, head); (side || r.Reason == publish.Rejected) && local.Once(s, "workflow") {
		r.Hint = "if memory goes through pull requests, daybook init --workflow pull-request keeps them from conflicting"
	}
}

// Print implements page.Result.
func (r Ended) Print(p *page.Page) {
	if r.DryRun {
		r.Saved.Print(p)
		p.Linef("nothing was saved; the draft is kept")
	} else {
		p.Warn(r.Warnings...)
	}
	printOverlaps(p, r.Overlaps)
	r.Published.Print(p)
}

// NeedsPerson implements page.Failing.
func (r Ended) NeedsPerson() bool { return r.Published.NeedsPerson() }
