package curate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/embed"
	"github.com/daybook/daybook/internal/meaning"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/internal/workspace/report"
)

// DreamRequest says what dream tends, and how far it goes.
type DreamRequest struct {
	// Personal tends the personal store. The proposals still wait in the project.
	Personal bool
	// Apply carries out this run's proposals, and no others.
	Apply, DryRun bool
	// Progress, if not nil, counts the notes that have to be embedded.
	Progress embed.Progress
}

// Proposed is one thing that dream would do.
type Proposed struct {
	ID     string `json:"id"`
	Action Action `json:"action"`
	Text   string `json:"text"`
	Reason string `json:"reason"`
	Score  *Score `json:"score,omitempty"`
}

// Dreamt is what dream read, proposed and, if asked, did.
type Dreamt struct {
	Notes     int        `json:"notes"`
	Sessions  int        `json:"sessions"`
	Proposals []Proposed `json:"proposals"`
	Applied   bool       `json:"applied"`
	report.Written

	personal bool
}

// Dream proposes how to tidy lasting memory, in place of its earlier proposals.
// A dry run keeps no proposal, and gives the diff that applying them would make.
func Dream(ctx context.Context, ws *workspace.Workspace, req DreamRequest) (r Dreamt, err error) {
	r = Dreamt{Proposals: []Proposed{}, Written: report.NothingWritten(req.DryRun), personal: req.Personal}
	tended := ws
	if req.Personal {
		tended, err = ws.PersonalStore()
		if err != nil {
			return r, err
		}
	}
	if err := tended.Finish(ctx); err != nil || !tended.Exists() {
		return r, err
	}
	proposals, err := r.find(ctx, ws, tended, req.Progress)
	if err != nil {
		return r, err
	}
	if !req.DryRun {
		if _, err := ws.Proposals().Replace(ctx, dreamSource(tended), proposals...); err != nil {
			return r, err
		}
	}
	if len(proposals) > 0 && (req.Apply || req.DryRun) {
		if err := r.apply(ctx, ws, proposals); err != nil {
			return r, err
		}
	}
	if !req.DryRun {
		_ = Tidier{tended}.noteRun() // then the briefing mentions dream once more
	}
	return r, nil
}

func (r *Dreamt) find(ctx context.Context, ws, tended *workspace.Workspace, progress embed.Progress) ([]local.Proposal, error) {
	view := tended.Memory()
	if err := view.Failure(entry.Writable()...); err != nil {
		return nil, err
	}
	d := newDreamer(tended, view, view.Logs(), ws.Proposals().Settled())
	pairs, err := meaning.Overlaps(ctx, tended.Store, d.notes, progress)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("not all have vectors yet, and the next run goes on making them")
	}
	if err != nil {
		r.Warnings = append(r.Warnings, "notes were compared by their words alone: "+err.Error())
	}
	alike := make([][2]int, len(pairs))
	for i, pair := range pairs {
		alike[i] = [2]int{pair.A, pair.B}
	}
	r.Notes, r.Sessions = len(d.notes), d.sessions
	var proposals []local.Proposal
	for _, f := range d.find(alike) {
		proposals, r.Proposals = append(proposals, f.Proposal), append(r.Proposals, Proposed{f.ID, f.Action, f.Text, f.Reason, f.Score})
	}
	return proposals, ctx.Err()
}

// apply carries the proposals out as one, so that each file is written once.
func (r *Dreamt) apply(ctx context.Context, ws *workspace.Workspace, proposals []local.Proposal) error {
	all, ids := proposals[0], []string{proposals[0].ID}
	all.Ops = slices.Clone(all.Ops)
	for _, p := range proposals[1:] {
		all.Ops, all.Handoff, ids = append(all.Ops, p.Ops...), all.Handoff+p.Handoff, append(ids, p.ID)
	}
	settled, err := carryOut(ctx, ws, all, r.DryRun)
	if err != nil {
		return err
	}
	settled.Warnings = append(r.Warnings, settled.Warnings...)
	r.Written, r.Applied = settled.Written, !r.DryRun
	if r.DryRun {
		return nil
	}
	return ws.Proposals().Settle(ctx, ids...)
}

// Print implements page.Result.
func (r Dreamt) Print(p *page.Page) {
	read := fmt.Sprintf("read %s and %s", page.Count(r.Notes, "note"), page.Count(r.Sessions, "session"))
	switch {
	case len(r.Proposals) == 0:
		p.Linef("%s: nothing to tidy", read)
	case r.Applied:
		p.Heading("DONE", "")
	default:
		p.Heading("PROPOSED", "")
	}
	for _, proposed := range r.Proposals {
		p.Put(page.Dim, "  "+proposed.ID[:6]+"  ").Put(page.Plain, proposed.Text).End()
		p.Put(page.Dim, "          "+proposed.Reason).End()
	}
	p.Diff(r.Diff)
	switch {
	case r.Applied:
		p.Linef("changed %s", page.Some(r.Files, 6))
	case len(r.Proposals) > 0 && !r.DryRun && r.personal:
		p.Linef("daybook accept ID or dismiss ID settles one; daybook dream --personal --apply takes them all")
	case len(r.Proposals) > 0 && !r.DryRun:
		p.Linef("daybook accept ID or dismiss ID settles one; daybook dream --apply takes them all")
	}
	p.Warn(r.Warnings...)
}
