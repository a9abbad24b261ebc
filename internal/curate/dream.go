package curate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dream"
	"github.com/daybook/daybook/internal/embed"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/protocol"
	"github.com/daybook/daybook/internal/recall"
	"github.com/daybook/daybook/internal/store"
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
	ID     string       `json:"id"`
	Action dream.Action `json:"action"`
	Text   string       `json:"text"`
	Reason string       `json:"reason"`
	Score  *dream.Score `json:"score,omitempty"`
}

// Dreamt is what dream read, proposed and, if asked, did.
type Dreamt struct {
	Notes     int        `json:"notes"`
	Sessions  int        `json:"sessions"`
	Proposals []Proposed `json:"proposals"`
	Applied   bool       `json:"applied"`
	protocol.Written

	personal bool
}

// Dream proposes how to tidy lasting memory, in place of its earlier proposals.
// A dry run keeps no proposal, and gives the diff that applying them would make.
func Dream(ctx context.Context, s *store.Store, req DreamRequest) (r Dreamt, err error) {
	r = Dreamt{Proposals: []Proposed{}, Written: protocol.Written{Entries: []protocol.Changed{}, Files: []string{}, Warnings: []string{}, DryRun: req.DryRun}}
	tended := s
	if r.personal = req.Personal; req.Personal {
		if tended, err = store.OpenPersonal(s.Env); err != nil {
			return r, err
		}
	}
	if err := protocol.Finish(ctx, tended); err != nil || !tended.Exists() {
		return r, err
	}
	proposals, err := r.find(ctx, s, tended, req.Progress)
	if err != nil {
		return r, err
	}
	if !req.DryRun {
		if _, err := local.Propose(ctx, s, dream.SourceFor(tended), proposals...); err != nil {
			return r, err
		}
	}
	if len(proposals) > 0 && (req.Apply || req.DryRun) {
		if err := r.apply(ctx, s, proposals); err != nil {
			return r, err
		}
	}
	if !req.DryRun {
		_ = dream.Record(tended, protocol.View(tended)) // then the briefing mentions dream once more
	}
	return r, nil
}

func (r *Dreamt) find(ctx context.Context, s, tended *store.Store, progress embed.Progress) ([]local.Proposal, error) {
	view := protocol.View(tended)
	if err := view.Failure(entry.Writable()...); err != nil {
		return nil, err
	}
	d := dream.Gather(tended, view, local.Settled(s))
	pairs, err := recall.Overlaps(ctx, tended, d.Notes, progress)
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
	r.Notes, r.Sessions = len(d.Notes), d.Sessions
	var proposals []local.Proposal
	for _, f := range d.Find(alike) {
		proposals, r.Proposals = append(proposals, f.Proposal), append(r.Proposals, Proposed{f.ID, f.Action, f.Text, f.Reason, f.Score})
	}
	return proposals, ctx.Err()
}

// apply carries the proposals out as one, so that each file is written once.
func (r *Dreamt) apply(ctx context.Context, s *store.Store, proposals []local.Proposal) error {
	all, ids := proposals[0], []string{proposals[0].ID}
	all.Ops = slices.Clone(all.Ops)
	for _, p := range proposals[1:] {
		all.Ops, all.Handoff, ids = append(all.Ops, p.Ops...), all.Handoff+p.Handoff, append(ids, p.ID)
	}
	settled, err := Carry(ctx, s, all, r.DryRun)
	if err != nil {
		return err
	}
	settled.Warnings = append(r.Warnings, settled.Warnings...)
	if r.Written, r.Applied = settled.Written, !r.DryRun; r.DryRun {
		return nil
	}
	return local.Settle(ctx, s, ids...)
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
	switch p.Diff(r.Diff); {
	case r.Applied:
		p.Linef("changed %s", page.Some(r.Files, 6))
	case len(r.Proposals) > 0 && !r.DryRun && r.personal:
		p.Linef("daybook accept ID or dismiss ID settles one; daybook dream --personal --apply takes them all")
	case len(r.Proposals) > 0 && !r.DryRun:
		p.Linef("daybook accept ID or dismiss ID settles one; daybook dream --apply takes them all")
	}
	p.Warn(r.Warnings...)
}
