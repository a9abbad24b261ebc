package branches

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/sessionlog"
)

const (
	// A merged handoff is watched for a revert for mergedDays, and one on a live
	// branch for liveDays.
	mergedDays, liveDays = 30, 365
)

// NoteDeleted records which branches the remote has deleted, since fetching
// prunes none. With ask set it asks the remote about those that hold copies.
func NoteDeleted(ctx context.Context, ws *workspace.Workspace, r publish.Result, ask bool) {
	copies := local.LoadCopies(ws.Shared).Blocks
	if len(copies) == 0 || r.Reason != publish.BranchDeleted && !r.Pushed {
		return
	}
	remote, err := ws.Repo.PushRemote(ctx, r.Branch)
	if err != nil || remote == nil {
		return
	}
	gone := map[string]string{r.Branch: "", remote.Name + "/" + r.Branch: ""}
	tracked, _ := ws.Repo.TrackedTips(ctx, remote) // without them, no branch counts as deleted
	if r.Reason == publish.BranchDeleted {
		gone[r.Branch], _ = ws.Repo.Ref(ctx, "refs/heads/"+r.Branch)
		gone[remote.Name+"/"+r.Branch] = tracked[r.Branch]
	}
	maps.DeleteFunc(tracked, func(name, _ string) bool {
		return name == r.Branch || !slices.ContainsFunc(copies, func(c local.Copy) bool { return c.Branch == name })
	})
	if ask && len(tracked) > 0 {
		live, err := ws.Repo.LiveTips(ctx, remote, 10*time.Second)
		for name, tip := range tracked {
			if err == nil && live[name] == "" {
				gone[remote.Name+"/"+name] = tip
			}
		}
	}
	_ = local.ModifyCopies(ctx, ws.Shared, func(c *local.Copies) {
		maps.Copy(c.Gone, gone)
		maps.DeleteFunc(c.Gone, func(_, tip string) bool { return tip == "" })
	})
}

// ProposeStranded proposes to carry over each handoff from this machine that no
// branch will bring to the default one, and withdraws those that have arrived
// after all. It returns a line about each. Where git cannot tell, it changes nothing.
func ProposeStranded(ctx context.Context, ws *workspace.Workspace) (notices []string) {
	copies := local.LoadCopies(ws.Shared)
	if len(copies.Blocks) == 0 {
		return nil
	}
	tracker := newBranchTracker(Of(ctx, ws), copies.Gone)
	if tracker == nil {
		return nil
	}
	var proposals []local.Proposal
	drop := map[string]bool{}
	for _, group := range unsettled(copies.Blocks, ws.Proposals().Settled(), drop) {
		waiting := slices.DeleteFunc(slices.Clone(group), tracker.arrived)
		why, days := "", mergedDays
		if len(waiting) > 0 {
			why, days = tracker.stranded(waiting[len(waiting)-1]), liveDays
		}
		if why != "" {
			proposals = append(proposals, carryProposal(ws.Options(), waiting, why))
			continue
		}
		for _, c := range group {
			drop[strandedID(c)] = c.At.AddDate(0, 0, days).Before(ws.Now)
		}
	}
	if tracker.failed != nil || ctx.Err() != nil {
		return nil
	}
	if slices.ContainsFunc(copies.Blocks, func(c local.Copy) bool { return drop[strandedID(c)] }) {
		_ = local.ModifyCopies(ctx, ws.Shared, func(all *local.Copies) {
			all.Blocks = slices.DeleteFunc(all.Blocks, func(c local.Copy) bool { return drop[strandedID(c)] })
		})
	}
	if len(proposals) > 0 || slices.ContainsFunc(ws.Proposals().Waiting(), func(p local.Proposal) bool { return p.Source == local.FromStranded }) {
		proposals, _ = ws.Proposals().Replace(ctx, local.FromStranded, proposals...) // they are found again next time
	}
	for _, p := range proposals[:min(len(proposals), 3)] {
		notices = append(notices, fmt.Sprintf("a handoff is stranded, as %s: daybook accept %.6s carries it over", p.Reason, p.ID))
	}
	return notices
}

func strandedID(c local.Copy) string {
	return local.ProposalID("stranded " + c.ID + " " + c.File + " " + c.Branch)
}

// unsettled groups the copies by file, session and branch. A group's proposal has the
// id of its last block. Once that is settled, the group so far is marked in drop.
func unsettled(copies []local.Copy, settled, drop map[string]bool) [][]local.Copy {
	var groups [][]local.Copy
	index := map[[3]string]int{}
	for _, c := range copies {
		key := [3]string{c.File, c.Session, c.Branch}
		if _, ok := index[key]; !ok {
			index[key], groups = len(groups), append(groups, nil)
		}
		group := &groups[index[key]]
		*group = append(*group, c)
		if settled[strandedID(c)] {
			for _, done := range *group {
				drop[strandedID(done)] = true
			}
			*group = nil
		}
	}
	return groups
}

func carryProposal(opts entry.Options, copies []local.Copy, why string) local.Proposal {
	last := copies[len(copies)-1]
	p := local.Proposal{ID: strandedID(last), Source: local.FromStranded, Reason: redact.Line(why)}
	for _, c := range copies {
		p.Blocks += c.Text
	}
	summary := ""
	for _, b := range sessionlog.Read([]byte(p.Blocks), opts) {
		if summary == "" || b.Kind() != sessionlog.ChangeBlock {
			summary = b.Summary()
		}
	}
	p.Text = redact.Line(fmt.Sprintf("carry over the handoff from %s, %s: %s", cmp.Or(last.Branch, "a detached HEAD"), last.At.Format(time.DateOnly), page.Cut(summary, 120)))
	return p
}
