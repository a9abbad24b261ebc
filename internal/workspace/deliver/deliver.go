// Package deliver commits and pushes a workspace's memory. Package publish does the
// git work; this one tells it which files are memory, how they merge, and what must
// not go out. It is the part that end, sync, fold and init share.
package deliver

import (
	"context"
	"slices"

	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/branches"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/internal/workspace/report"
)

// Request says how far memory is to travel.
type Request struct {
	// Push also publishes the user's own commits. NoPush publishes nothing.
	Push, NoPush bool
	DryRun       bool
}

// Job is a Request with what only daybook's commands decide.
type Job struct {
	Request
	// Summary is what the commit message says.
	Summary string
	// FastForward moves the branch even if only the remote has new commits.
	FastForward bool
	// AllowLoss skips the check for history that has vanished.
	AllowLoss bool
}

// Run commits and pushes the project's memory, and then the personal store's.
func Run(ctx context.Context, ws *workspace.Workspace, job Job) report.Published {
	result := runOne(ctx, ws, job)
	out := report.PublishedFrom(result, job.DryRun)
	if len(result.Ignored) > 0 && out.Next == "" {
		if tracked := IgnoredButTracked(ctx, ws); len(tracked) > 0 {
			out.Next = "git still tracks files that it is told to ignore, so your own commits can publish them; " + UntrackAdvice(tracked)
		}
	}
	if job.DryRun {
		return out
	}
	notePush(ctx, ws, job.NoPush, out)
	personal, err := ws.PersonalStore()
	if err != nil || personal == ws || personal.Repo == nil {
		return out
	}
	own := Job{Request: Request{NoPush: job.NoPush}, Summary: "save personal memory", FastForward: true}
	if step, ok := report.PersonalStep(runOne(ctx, personal, own)); ok {
		out.Checklist = append(out.Checklist, step)
	}
	return out
}

func runOne(ctx context.Context, ws *workspace.Workspace, job Job) publish.Result {
	o, err := Options(ctx, ws)
	if err != nil {
		return publish.Result{Reason: publish.Failed, Message: err.Error(), Err: err}
	}
	o.Summary, o.FastForward = job.Summary, job.FastForward
	switch {
	case job.NoPush:
		o.Policy, o.Retry = publish.Never, o.Retry+" --no-push"
	case job.Push:
		o.Policy, o.Retry = publish.Always, o.Retry+" --push"
	}
	if job.AllowLoss {
		o.Vanished = nil
	}
	var r publish.Result
	if job.DryRun {
		r = publish.Plan(ctx, o)
	} else {
		r = publish.Sync(ctx, o)
		ws.Refresh()
		branches.NoteDeleted(ctx, ws, r, job.FastForward)
	}
	if ws.Repo != nil && ws.Settings.Workflow == store.PullRequest {
		r.Others = withLeftOut(ctx, ws, o.Paths, r.Others)
	}
	return r
}

// withLeftOut adds to the user's uncommitted files the memory files that this
// branch does not commit: shared ones, and handoff files that are not its to change.
func withLeftOut(ctx context.Context, ws *workspace.Workspace, committed, others []string) []string {
	changed, _ := ws.Repo.StatusOf(ctx, ws.Owned()...) // the commit has reported a failure
	others = slices.DeleteFunc(others, func(path string) bool { return path == ws.Path(store.Sessions)+"/" })
	for _, f := range changed {
		if !f.Ignored && !slices.Contains(committed, f.Path) && !slices.Contains(others, f.Path) {
			others = append(others, f.Path)
		}
	}
	return others
}

// notePush remembers a push that the user declined, so that auto_sync does not make
// it either. Once a push has gone through it forgets that, and any failure of auto_sync.
func notePush(ctx context.Context, ws *workspace.Workspace, declined bool, out report.Published) {
	old := local.LoadAutoSync(ws.Local)
	toForget := !out.NeedsPerson() && (old.Failure != "" || old.Declined[out.Branch] != "")
	if ws.Repo == nil || !declined && !toForget {
		return
	}
	head, err := ws.Head(ctx)
	if err != nil {
		return
	}
	// A folder that takes no record takes no lock either, so auto_sync cannot run.
	_ = local.ModifyAutoSync(ctx, ws.Local, func(state *local.AutoSync) {
		if declined {
			state.Declined[head.Branch] = head.Commit
			return
		}
		state.Failure = ""
		if out.Pushed {
			delete(state.Declined, head.Branch)
		}
	})
}
