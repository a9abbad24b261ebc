package gitsync

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/deliver"
	"github.com/daybook/daybook/internal/workspace/report"
)

// Resolved is what resolve did.
type Resolved struct {
	report.Written
	Resolved []string `json:"resolved"`
	// Conflicts lists the memory files whose prose still needs a person, and
	// Others the unmerged files that are not daybook's.
	Conflicts []string `json:"conflicts"`
	Others    []string `json:"others"`
	Next      string   `json:"next,omitempty"`
}

// Resolve merges by entry the memory files at which a merge, rebase or
// cherry-pick has stopped, and stages those that come out clean. It also settles
// conflict markers that were committed. It never continues the operation.
func Resolve(ctx context.Context, ws *workspace.Workspace, dryRun bool) (r Resolved, err error) {
	if ws.Repo == nil {
		return r, fault.New("run it inside the repository", "there is no git repository here")
	}
	r.Resolved, r.Conflicts, r.Others = []string{}, []string{}, []string{}
	var stage []string
	r.Written, err = ws.Transact(ctx, dryRun, func() ([]store.Change, error) {
		versions, unmerged, err := r.gather(ctx, ws)
		if err != nil {
			return nil, err
		}
		changes, err := r.mergeAll(ws, versions)
		stage = slices.DeleteFunc(slices.Clone(r.Resolved), func(file string) bool { return !unmerged[file] })
		for _, c := range changes {
			if len(stage) > 0 && !slices.Contains(r.Resolved, c.Path) && !slices.Contains(r.Conflicts, c.Path) {
				stage = append(stage, c.Path) // the stamp log
			}
			if !dryRun && c.Old != nil { // in case someone had begun to settle it by hand
				_ = ws.Local.Sub("before-resolve").Write(strings.ReplaceAll(c.Path, "/", "_"), c.Old)
			}
		}
		return changes, err
	})
	if err == nil && !dryRun && len(stage) > 0 {
		err = ws.Repo.Add(ctx, stage...)
	}
	op, _ := ws.Repo.Operation(ctx) // then there is no advice
	canContinue := op != git.NoOperation && op != git.Bisect && len(r.Conflicts)+len(r.Others) == 0
	if canContinue && !dryRun {
		r.Next = "git " + string(op) + " --continue"
	}
	return r, err
}

func (r *Resolved) mergeAll(ws *workspace.Workspace, versions map[string]sides) ([]store.Change, error) {
	merged := map[string][]byte{}
	for _, file := range slices.Sorted(maps.Keys(versions)) {
		result, err := versions[file].merge(ws, file)
		if err != nil || result.Conflict {
			r.Conflicts = append(r.Conflicts, file)
		} else {
			r.Resolved = append(r.Resolved, file)
		}
		if err == nil && result.Text != nil {
			merged[file] = result.Text
		}
	}
	if slices.Contains(r.Resolved, ws.Path(store.Current)) {
		rolled, _ := deliver.RollStamps(ws.StoredIn(memory.Overlay{Under: ws.Files(), Over: merged})) // or else it stays parked
		for _, c := range rolled {
			merged[c.Path] = c.New
		}
	}
	var changes []store.Change
	for _, file := range slices.Sorted(maps.Keys(merged)) {
		old, err := ws.Files().Read(file)
		if err != nil {
			return nil, err
		}
		text := store.WithEndingsOf(old, merged[file]) // git converts endings on checkout
		changes = append(changes, store.Change{Path: file, Old: old, New: text})
	}
	return changes, nil
}

// Print implements page.Result.
func (r Resolved) Print(p *page.Page) {
	p.Diff(r.Diff)
	var steps report.Checklist
	status := report.Done
	if r.DryRun {
		status = report.Planned
	}
	for _, file := range r.Resolved {
		steps = append(steps, report.Step{Step: file, Status: status, Detail: "resolved"})
	}
	for _, file := range r.Conflicts {
		steps = append(steps, report.Step{Step: file, Status: report.Failed, Detail: "not everything in it can be merged: edit between the markers, then git add it"})
	}
	for _, file := range r.Others {
		steps = append(steps, report.Step{Step: file, Status: report.Skipped, Detail: "not a memory file"})
	}
	if len(steps) == 0 {
		p.Linef("nothing to resolve")
	}
	steps.Print(p)
	report.PrintAdvice(p, "next", r.Next)
}

// NeedsPerson implements page.Failing.
func (r Resolved) NeedsPerson() bool { return len(r.Conflicts) > 0 }
