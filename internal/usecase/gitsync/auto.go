package gitsync

import (
	"context"
	"errors"

	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/branches"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/internal/workspace/report"
)

// Auto is the sync that runs by itself when a session ends. After end or
// sync with --no-push it does nothing on that branch, whichever session ends,
// until the user has pushed. A failure is kept for the next briefing.
func Auto(ctx context.Context, ws *workspace.Workspace) error {
	if !ws.Settings.AutoSync || ws.Repo == nil || pushDeclined(ctx, ws) {
		return nil
	}
	out, failure := Sync(ctx, ws, Request{})
	for _, step := range out.Checklist {
		if step.Status == report.Failed && failure == nil {
			failure = errors.New(step.Detail)
		}
	}
	if failure == nil {
		return nil
	}
	return local.ModifyAutoSync(context.WithoutCancel(ctx), ws.Local, func(state *local.AutoSync) {
		state.Failure, _ = redact.Markdown(failure.Error())
		state.At = ws.Now
	})
}

// pushDeclined reports whether a push would send a commit that the user chose not to push.
func pushDeclined(ctx context.Context, ws *workspace.Workspace) bool {
	declined := local.LoadAutoSync(ws.Local).Declined
	h := ws.History(ctx)
	if h == nil {
		return len(declined) > 0
	}
	_, upstream := branches.Of(ctx, ws).Upstream()
	for branch, commit := range declined {
		// A branch made since then holds the commit too.
		held, _ := ws.Repo.MergeBase(ctx, commit, h.Head.Commit)
		pushed, _ := ws.Repo.MergeBase(ctx, commit, upstream)
		if (branch == h.Head.Branch || held == commit) && pushed != commit {
			return true
		}
	}
	return false
}
