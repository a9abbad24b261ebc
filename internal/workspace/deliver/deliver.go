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
	out.SideBranch, _ = ws.OnSideBranch(ctx) // in doubt, a push takes a word of its own
	if ws.Outside() {
		out.Store = new(ws.Location())
	}
	if job.DryRun {
		return out
	}
	if result.Reason == publish.NoRemote && ws.Outside() {
		out.Hint = NoBackup(ws)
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
	if err == nil && !job.DryRun {
		err = ws.FollowProject(ctx)
	}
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
	diverted := &diversion{ctx: ctx, ws: ws}
	if aside, _ := ws.WritesAside(ctx); !aside && ws.Settings.Workflow == store.PullRequest {
		o.Divert = diverted.plan
	}
	var r publish.Result
	if job.DryRun {
		r = publish.Plan(ctx, o)
	} else {
		r = publish.Sync(ctx, o)
		ws.Refresh()
		branches.NoteDeleted(ctx, ws, r, job.FastForward)
	}
	if r.Reason == publish.Diverted {
		diverted.keepCopies()
	}
	if r.Pushed && !job.DryRun {
		local.NoteFetch(ws.Store)
	}
	if ws.Outside() {
		r.Others = nil // the user's own files are with the code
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

// NoBackup says that a store has no remote, the first time that it is asked, and then "".
func NoBackup(ws *workspace.Workspace) string {
	switch {
	case !local.FirstTime(ws.Local, "backup"):
		return ""
	case ws.Kind == store.Branch:
		return "the project has no remote, so its memory has no backup"
	}
	return "this store has no remote, so it has no backup; daybook init --store private --remote URL gives it one"
}

// TakeFetched brings a store outside the project level with its remote as last fetched,
// if it has nothing of its own in the way. Nobody runs git pull there.
func TakeFetched(ctx context.Context, ws *workspace.Workspace) {
	head, err := ws.Head(ctx)
	if !ws.Outside() || ws.Missing() || err != nil {
		return
	}
	tip, _ := ws.Repo.Ref(ctx, "refs/remotes/origin/"+head.Branch) // then there is nothing to take
	if tip == "" || tip == head.Commit {
		return
	}
	if base, _ := ws.Repo.MergeBase(ctx, head.Commit, tip); base == head.Commit {
		// If it fails, the briefing still has the remote's memory, and says what to do.
		publish.FastForward(ctx, publish.Options{Repo: ws.Repo, StateDir: string(ws.RepoState()), Lock: ws.Lock}, head, tip)
	}
}
