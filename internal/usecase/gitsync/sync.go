// Package gitsync keeps memory level with git: sync, by hand or when a session ends,
// and the merging of memory files for resolve and for git's merge driver.
package gitsync

import (
	"context"
	"strings"

	"github.com/daybook/daybook/internal/mergedriver"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/appendonly"
	"github.com/daybook/daybook/internal/workspace/branches"
	"github.com/daybook/daybook/internal/workspace/deliver"
	"github.com/daybook/daybook/internal/workspace/handoff"
	"github.com/daybook/daybook/internal/workspace/report"
)

// Request says how far memory is to travel, and what to do about vanished history.
type Request struct {
	deliver.Request
	// Restore puts back history that has vanished. AcceptLoss goes on without it.
	Restore, AcceptLoss bool
}

// Sync commits the memory files and gets them level with the remote.
func Sync(ctx context.Context, ws *workspace.Workspace, req Request) (report.Published, error) {
	if err := ws.Writable(); err != nil {
		return report.Published{}, err
	}
	if !req.DryRun {
		if err := ws.Finish(ctx); err != nil {
			return report.Published{}, err
		}
		mergedriver.Restore(ctx, ws.Repo)
	}
	settles := req.Restore || req.AcceptLoss
	var steps report.Checklist
	if settles && ws.Repo != nil {
		var err error
		steps, err = settleLosses(ctx, ws, req)
		if err != nil {
			return report.Published{}, err
		}
	}
	brought := handoff.BringAlong(ctx, ws, req.DryRun)
	// A dry run has settled nothing, and shows what would follow if it had.
	r := deliver.Run(ctx, ws, deliver.Job{Request: req.Request, Summary: "sync memory", FastForward: true, AllowLoss: settles && req.DryRun})
	brought.AddTo(&r)
	r.Checklist = append(steps, r.Checklist...)
	if !req.DryRun {
		r.Hint = strings.Join(branches.ProposeStranded(ctx, ws), "; ")
	}
	return r, nil
}

// settleLosses restores vanished history, or accepts that it is gone, as asked.
func settleLosses(ctx context.Context, ws *workspace.Workspace, req Request) ([]report.Step, error) {
	var losses []appendonly.Loss
	_, err := ws.Transact(ctx, req.DryRun, func() ([]store.Change, error) {
		changed, err := ws.Repo.StatusOf(ctx, ws.Owned()...)
		if err != nil {
			return nil, err
		}
		var files []string
		for _, f := range changed {
			files = append(files, f.Path)
		}
		guard, err := ws.Guard(ctx)
		if err != nil {
			return nil, err
		}
		losses, err = guard.Losses(ctx, files)
		switch {
		case err != nil:
			return nil, err
		case req.Restore:
			return appendonly.Restore(ws.Store, losses)
		case req.DryRun:
			return nil, nil
		}
		return nil, guard.Accept(ctx, losses)
	})
	var steps []report.Step
	for _, loss := range losses {
		step := report.Step{Step: "history", Status: report.Done, Detail: page.Count(len(loss.Entries), "entry") + " given up in " + loss.File}
		if req.Restore {
			step.Detail = page.Count(len(loss.Entries), "entry") + " restored in " + loss.File
		}
		if req.DryRun {
			step.Status = report.Planned
		}
		steps = append(steps, step)
	}
	return steps, err
}
