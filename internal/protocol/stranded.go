package protocol

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/sessionlog"
)

const (
	strandedSource = "stranded"
	// A merged handoff is watched for a revert for mergedDays, and one on a live
	// branch for liveDays.
	mergedDays, liveDays = 30, 365
)

// keepCopy keeps a block that was just saved, if it was saved on a side branch.
// Failing to costs only the offer to carry it over, so it is not reported.
func keepCopy(ctx context.Context, s *store.Store, at position, b sessionlog.Block, files []string) {
	i := slices.IndexFunc(files, func(file string) bool { return s.Role(file) == store.Handoff || s.Role(file) == store.Sessions })
	if i < 0 || s.Repo == nil || s.Personal || isHeartbeat(memory.Ops(&b)) {
		return
	}
	if side, _ := onSideBranch(ctx, s, at.head); !side {
		return
	}
	if text, err := sessionlog.Append([]byte("\n"), s.Options(), b); err == nil {
		_ = local.ModifyCopies(ctx, s, func(c *local.Copies) {
			c.Blocks = append(c.Blocks, local.Copy{ID: b.ID, File: files[i], Session: b.Session, Branch: at.head.Branch, Base: at.head.Commit, At: b.At, Text: string(text)})
		})
	}
}

// noteDeleted records which branches the remote has deleted, since fetching
// prunes none. With ask set it asks the remote about those that hold copies.
func noteDeleted(ctx context.Context, s *store.Store, r publish.Result, ask bool) {
	copies := local.LoadCopies(s).Blocks
	if len(copies) == 0 || r.Reason != publish.BranchDeleted && !r.Pushed {
		return
	}
	remote, err := s.Repo.PushRemote(ctx, r.Branch)
	if err != nil || remote == nil {
		return
	}
	gone := map[string]string{r.Branch: "", remote.Name + "/" + r.Branch: ""}
	tracked, _ := s.Repo.TrackedTips(ctx, remote) // without them, no branch counts as deleted
	if r.Reason == publish.BranchDeleted {
		gone[r.Branch], _ = s.Repo.Ref(ctx, "refs/heads/"+r.Branch)
		gone[remote.Name+"/"+r.Branch] = tracked[r.Branch]
	}
	maps.DeleteFunc(tracked, func(name, _ string) bool {
		return name == r.Branch || !slices.ContainsFunc(copies, func(c local.Copy) bool { return c.Branch == name })
	})
	if ask && len(tracked) > 0 {
		live, err := s.Repo.LiveTips(ctx, remote, 10*time.Second)
		for name, tip := range tracked {
			if err == nil && live[name] == "" {
				gone[remote.Name+"/"+name] = tip
			}
		}
	}
	_ = local.ModifyCopies(ctx, s, func(c *local.Copies) {
		maps.Copy(c.Gone, gone)
		maps.DeleteFunc(c.Gone, func(_, tip string) bool { return tip == "" })
	})
}

// proposeStranded proposes to carry over each handoff from this machine that no
// branch will bring to the default one, and withdraws those that have arrived
// after all. It returns a line about each. Where git cannot tell, it changes nothing.
func proposeStranded(ctx context.Context, s *store.Store) (notices []string) {
	copies := local.LoadCopies(s)
	if len(copies.Blocks) == 0 {
		return nil
	}
	h := OpenHistory(ctx, s)
	defer h.Close()
	v := openVoyage(h, copies.Gone)
	if v == nil {
		return nil
	}
	var proposals []local.Proposal
	drop := map[string]bool{}
	for _, group := range unsettled(copies.Blocks, local.Settled(s), drop) {
		waiting := slices.DeleteFunc(slices.Clone(group), v.arrived)
		why, days := "", mergedDays
		if len(waiting) > 0 {
			why, days = v.stranded(waiting[len(waiting)-1]), liveDays
		}
		if why != "" {
			proposals = append(proposals, carrying(s, waiting, why))
			continue
		}
		for _, c := range group {
			drop[strandedID(c)] = c.At.AddDate(0, 0, days).Before(s.Now)
		}
	}
	if v.failed != nil || ctx.Err() != nil {
		return nil
	}
	if slices.ContainsFunc(copies.Blocks, func(c local.Copy) bool { return drop[strandedID(c)] }) {
		_ = local.ModifyCopies(ctx, s, func(all *local.Copies) {
			all.Blocks = slices.DeleteFunc(all.Blocks, func(c local.Copy) bool { return drop[strandedID(c)] })
		})
	}
	if len(proposals) > 0 || slices.ContainsFunc(local.Proposals(s), func(p local.Proposal) bool { return p.Source == strandedSource }) {
		proposals, _ = local.Propose(ctx, s, strandedSource, proposals...) // they are found again next time
	}
	for _, p := range proposals[:min(len(proposals), 3)] {
		notices = append(notices, fmt.Sprintf("a handoff is stranded, as %s: daybook accept %.6s carries it over", p.Reason, p.ID))
	}
	return notices
}

func strandedID(c local.Copy) string {
	return local.ProposalID("stranded " + c.ID + " " + c.File + " " + c.Branch)
}

// unsettled groups the copies by session and file. A proposal goes by the last
// block of its group, so settling it drops that block and those before it.
func unsettled(copies []local.Copy, settled, drop map[string]bool) [][]local.Copy {
	var groups [][]local.Copy
	index := map[[3]string]int{}
	for _, c := range copies {
		key := [3]string{c.File, c.Session, c.Branch}
		if _, ok := index[key]; !ok {
			index[key], groups = len(groups), append(groups, nil)
		}
		group := &groups[index[key]]
		if *group = append(*group, c); settled[strandedID(c)] {
			for _, done := range *group {
				drop[strandedID(done)] = true
			}
			*group = nil
		}
	}
	return groups
}

func carrying(s *store.Store, copies []local.Copy, why string) local.Proposal {
	last := copies[len(copies)-1]
	p := local.Proposal{ID: strandedID(last), Source: strandedSource, Reason: secretless(why)}
	for _, c := range copies {
		p.Blocks += c.Text
	}
	summary := ""
	for _, b := range sessionlog.Read([]byte(p.Blocks), s.Options()) {
		if summary == "" || b.Kind() != sessionlog.ChangeBlock {
			summary = b.Summary()
		}
	}
	p.Text = secretless(fmt.Sprintf("carry over the handoff from %s, %s: %s", cmp.Or(last.Branch, "a detached HEAD"), last.At.Format(time.DateOnly), page.Cut(summary, 120)))
	return p
}

// CarryOver saves logged blocks on the branch that is checked out. They keep
// their ids and apply as of their own times, so they undo nothing later, and do
// nothing twice if their own branch is merged after all.
func CarryOver(ctx context.Context, s *store.Store, logged string, dryRun bool) (Written, error) {
	blocks := slices.DeleteFunc(sessionlog.Read([]byte(logged), s.Options()), func(b sessionlog.Block) bool { return b.ID == "" })
	var at position
	w, err := Store(ctx, s, dryRun, func() (_ []store.Change, err error) {
		if at, err = locate(ctx, s); err != nil || len(blocks) == 0 {
			return nil, err
		}
		m := memory.Open(s.Layout, s, s.Options())
		for _, have := range m.BlocksSince(blocks[0].At.Format(time.DateOnly)) {
			blocks = slices.DeleteFunc(blocks, func(b sessionlog.Block) bool { return b.ID == have.ID })
		}
		if len(blocks) == 0 {
			return nil, fault.New("switch to the default branch, or to a new one from it, and accept it there", "this branch has that handoff already")
		}
		if !at.aside {
			return m.Adopt(blocks)
		}
		file := handoffPath(s, blocks[0].At, local.ProposalID(at.head.Branch+blocks[0].ID))
		for i := range blocks {
			blocks[i].Branch = secretless(at.head.Branch)
			if err := m.AppendHandoff(file, blocks[i]); err != nil {
				return nil, err
			}
		}
		return m.Changes()
	})
	for i := 0; err == nil && !dryRun && i < len(blocks); i++ {
		keepCopy(ctx, s, at, blocks[i], w.Files)
	}
	return w, err
}
