package publish

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/daybook/daybook/internal/git"
)

// refused deals with a push that failed although nobody else has pushed. If the remote
// turned down nothing but daybook's commits, what they say goes to a new branch on its
// tip, and the local branch goes back to where it was, so that it can still be pulled.
func (r *run) refused(ctx context.Context, p position, cause error) error {
	onlyMemory := len(p.users) == 0 && !slices.ContainsFunc(p.outgoing, isSetup)
	if r.Divert == nil || !errors.Is(cause, git.ErrRejected) || !onlyMemory || p.remote == "" || r.stood == "" {
		return r.pushFailed(cause)
	}
	commits := slices.Clone(p.outgoing)
	slices.Reverse(commits)
	branch, files, err := r.Divert(ctx, r.history, commits, p.remote)
	if err != nil || branch == "" {
		return r.pushFailed(cause)
	}
	commit, err := r.pushNewBranch(ctx, branch, files, p)
	if err != nil {
		return r.pushFailed(cause)
	}
	err = r.locked(ctx, func() error {
		return r.history.Move(ctx, r.StateDir, git.Move{Branch: p.head.Branch, From: p.head.Commit, To: r.stood})
	})
	if err != nil {
		return r.notMovedBack(branch, err)
	}
	outcome := r.diverted(branch)
	r.result.Branch, r.result.Commit, r.result.Files = branch, commit, slices.Sorted(maps.Keys(files))
	r.result.Pushed, r.result.Sent, r.result.Replayed = true, 1, false
	return outcome
}

// pushNewBranch commits files on the remote's tip and pushes that, unless an earlier
// run has made the branch.
func (r *run) pushNewBranch(ctx context.Context, branch string, files Files, p position) (commit string, err error) {
	commit, err = r.Repo.FetchBranch(ctx, r.remote, branch, r.Timeout)
	if err != nil || commit != "" {
		return commit, err
	}
	tree, err := r.history.Tree(ctx, p.remote)
	if err != nil {
		return "", err
	}
	wanted := map[string]git.Entry{}
	if err := r.store(ctx, files, tree, wanted, false); err != nil {
		return "", err
	}
	commit, err = r.build(ctx, p.remote, wanted, p.outgoing[0])
	if err != nil {
		return "", err
	}
	if err := r.pushCommit(ctx, branch, commit); err != nil {
		return "", err
	}
	// A clone that follows one branch gets no tracking ref from a push.
	return r.Repo.FetchBranch(ctx, r.remote, branch, r.Timeout)
}
