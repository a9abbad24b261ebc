package publish

import (
	"context"
	"fmt"

	"github.com/daybook/daybook/internal/git"
)

// Plan says what Sync would do, for a dry run. It writes nothing and uses no network,
// so it judges by the last fetch. It assumes that there will be something to
// commit, even if the files are not written yet.
//
// Reason is Done if a push would be tried; Branch, Remote and URL say where to,
// and UserCommits how many of the user's commits would go with it. Files is
// what is waiting to be committed now. Committed and Pushed stay false.
func Plan(ctx context.Context, o Options) Result {
	result := perform(o, func(r *run) error {
		r.history = o.Repo.History() // one that cannot fetch
		defer r.history.Close()
		r.planning = true
		return r.plan(ctx)
	})
	if result.Reason == Done {
		result.Message = oneLine(fmt.Sprintf("would push to %s/%s (%s)", result.Remote, result.Branch, result.URL))
		if result.UserCommits > 0 {
			result.Message += fmt.Sprintf(", with %s of yours", count(result.UserCommits, "commit"))
		}
	}
	return result
}

func (r *run) plan(ctx context.Context) error {
	if err := r.noteUncommitted(ctx, nil); err != nil {
		return err
	}
	head, files, err := r.pending(ctx)
	r.result.Files = pathsOf(files, nil)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		if err := r.planIgnored(ctx, head); err != nil {
			return err
		}
	}
	r.FastForward = false
	if err := r.findRemote(ctx); err != nil {
		return err
	}
	past, err := r.loadRemoteHistory(ctx)
	if err != nil {
		return err
	}
	p, err := r.locate(ctx, head, past.tracked, func() (map[string]string, error) { return r.Repo.TrackedTips(ctx, r.remote) })
	if err != nil {
		return err
	}
	return r.permit(ctx, p, past)
}

// planIgnored covers files that do not exist yet, of which status says nothing.
func (r *run) planIgnored(ctx context.Context, head git.Head) error {
	if len(r.Paths) == 0 || r.tracksAny(ctx, head) {
		return nil
	}
	paths, err := r.Repo.Ignored(ctx, r.Paths...)
	if err == nil && len(paths) == len(r.Paths) {
		return ignored(paths)
	}
	return err
}
