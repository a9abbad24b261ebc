package curate

import (
	"context"
	"errors"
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
	// Apply carries out this run's proposals that are not doubtful, and no others.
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
	// Doubtful is set if --apply leaves it alone, because only a reader can tell.
	Doubtful bool `json:"doubtful"`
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
	proposals = slices.DeleteFunc(proposals, func(p local.Proposal) bool {
		return slices.ContainsFunc(r.Proposals, func(shown Proposed) bool { return shown.ID == p.ID && shown.Doubtful })
	})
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
		proposals, r.Proposals = append(proposals, f.Proposal), append(r.Proposals, Proposed{f.ID, f.Action, f.Text, f.Reason, f.Score, f.doubtful})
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
	if len(r.Proposals) == 0 {
		p.Linef("read %s and %s: nothing to tidy", page.Count(r.Notes, "note"), page.Count(r.Sessions, "session"))
	}
	heading, apply := "PROPOSED", "daybook dream --apply"
	if r.Applied {
		heading = "DONE"
	}
	if r.personal {
		apply = "daybook dream --personal --apply"
	}
	certain := r.printProposals(p, heading, "", false)
	doubtful := r.printProposals(p, "TO JUDGE", "  --apply leaves these alone", true)
	p.Diff(r.Diff)
	if r.Applied {
		p.Linef("changed %s", page.Some(r.Files, 6))
	}
	switch {
	case r.DryRun:
	case certain > 0 && !r.Applied:
		p.Linef("daybook accept ID or dismiss ID settles one; %s takes all that are proposed", apply)
	case doubtful > 0:
		p.Linef("daybook accept ID or dismiss ID settles one")
	}
	p.Warn(r.Warnings...)
}

// printProposals prints those that are doubtful, or the others, and counts them.
func (r Dreamt) printProposals(p *page.Page, heading, beside string, doubtful bool) int {
	proposals := slices.DeleteFunc(slices.Clone(r.Proposals), func(proposed Proposed) bool { return proposed.Doubtful != doubtful })
	if len(proposals) > 0 {
		p.Heading(heading, beside)
	}
	for _, proposed := range proposals {
		p.Put(page.Dim, "  "+proposed.ID[:6]+"  ").Put(page.Plain, proposed.Text).End()
		p.Put(page.Dim, "          "+proposed.Reason).End()
	}
	return len(proposals)
}
