// Package curate tends lasting memory: it proposes changes, and settles
// proposals as a person decides.
package curate

import (
	"context"
	"errors"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dream"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/protocol"
	"github.com/daybook/daybook/internal/store"
)

// Settled is what became of a proposal, or of an assumption that was confirmed.
type Settled struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	// Outcome is "accepted", "confirmed" or "dismissed".
	Outcome string `json:"outcome"`
	protocol.Written
}

// Print implements page.Result.
func (r Settled) Print(p *page.Page) {
	if !r.DryRun && (len(r.Entries) == 0 || r.Outcome == "confirmed") {
		p.Linef("%s: %s", r.Outcome, page.Cut(r.Text, 100))
		r.Entries = nil
	}
	r.Written.Print(p)
}

// Accept carries out the proposal that ref names, or confirms the assumption.
func Accept(ctx context.Context, s *store.Store, ref string, dryRun bool) (Settled, error) {
	candidates := protocol.Proposals(s)
	if len(memory.Matches(candidates, ref)) == 0 {
		candidates = append(candidates, protocol.View(s).Entries(entry.Assumption)...)
	}
	e, err := memory.Find(candidates, ref)
	if err != nil {
		return Settled{}, err
	}
	if e.Kind == entry.Assumption {
		w, err := protocol.Change(ctx, s, dryRun, func(*memory.Memory) ([]memory.Op, error) {
			return []memory.Op{{Verb: memory.Edit, Entry: e.Entry, Set: []memory.Setting{{Name: "confirmed", Value: s.Today()}}}}, nil
		})
		return Settled{e.ID, e.Text, "confirmed", w}, err
	}
	waiting := local.Proposals(s)
	i := slices.IndexFunc(waiting, func(p local.Proposal) bool { return p.ID == e.ID })
	if i < 0 {
		return Settled{}, errors.New("the proposal was settled meanwhile")
	}
	return Carry(ctx, s, waiting[i], dryRun)
}

// Carry carries out one proposal and settles it.
func Carry(ctx context.Context, s *store.Store, p local.Proposal, dryRun bool) (r Settled, err error) {
	r = Settled{ID: p.ID, Text: p.Text, Outcome: "accepted"}
	target := s
	if p.Personal {
		if target, err = store.OpenPersonal(s.Env); err != nil {
			return r, err
		}
	}
	if p.Blocks != "" {
		if r.Written, err = protocol.CarryOver(ctx, target, p.Blocks, dryRun); err != nil {
			return r, err
		}
	}
	if p.Handoff != "" {
		saved, err := protocol.Update(ctx, target, []byte(p.Handoff), dryRun)
		if r.Written = saved.Written; err != nil {
			return r, err
		}
	}
	if len(p.Ops) > 0 {
		outdated := 0
		w, err := protocol.Change(ctx, target, dryRun, func(m *memory.Memory) ([]memory.Op, error) {
			ops := dream.Current(m, p)
			outdated = len(p.Ops) - len(ops)
			return ops, nil
		})
		if outdated > 0 {
			w.Warnings = append(w.Warnings, "left alone what has changed since it was proposed: "+page.Count(outdated, "change"))
		}
		if missing, ok := errors.AsType[*memory.MissingError](err); ok {
			w.Warnings, err = append(w.Warnings, "nothing was changed: "+missing.Error()+" any more"), nil
		}
		w.Entries, w.Files, w.Diff = append(w.Entries, r.Entries...), append(w.Files, r.Files...), r.Diff+w.Diff
		if r.Written = w; err != nil {
			return r, err
		}
	}
	if dryRun {
		return r, nil
	}
	return r, local.Settle(ctx, s, p.ID)
}

// Dismiss drops the proposal that ref names, for good.
func Dismiss(ctx context.Context, s *store.Store, ref string, dryRun bool) (Settled, error) {
	e, err := memory.Find(protocol.Proposals(s), ref)
	if err == nil && !dryRun {
		err = local.Settle(ctx, s, e.ID)
	}
	return Settled{e.ID, e.Text, "dismissed", protocol.Written{Entries: []protocol.Changed{}, Files: []string{}, Warnings: []string{}, DryRun: dryRun}}, err
}
