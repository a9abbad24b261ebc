package publish

import (
	"context"
	"maps"
	"slices"

	"github.com/daybook/daybook/internal/git"
)

// position is how the local branch stands to the remote's.
type position struct {
	head     git.Head
	remote   string       // the remote branch's tip; "" if it has no such branch
	others   int          // how many other branches it has, if it lacks this one
	outgoing []git.Commit // what a push would publish, newest first
	users    []git.Commit // those of them that are the user's
}

// remoteAhead reports whether the remote has commits that the branch lacks.
func (p position) remoteAhead() bool {
	if p.remote == "" || p.remote == p.head.Commit {
		return false
	}
	buildsOnRemote := func(c git.Commit) bool { return slices.Contains(c.Parents, p.remote) }
	return !slices.ContainsFunc(p.outgoing, buildsOnRemote)
}

// tipsFunc returns all of the remote's branches: commit by name.
type tipsFunc func() (map[string]string, error)

// locate compares head with the remote's tip or, for a new branch, with all
// that the remote has.
func (r *run) locate(ctx context.Context, head git.Head, remote string, tips tipsFunc) (position, error) {
	p := position{head: head, remote: remote}
	if head.Unborn() {
		return p, nil
	}
	published := []string{remote}
	if remote == "" {
		all, err := tips()
		if err != nil {
			return p, err
		}
		published, p.others = slices.Collect(maps.Values(all)), len(all)
	}
	outgoing, err := r.history.Range(ctx, head.Commit, published...)
	if err != nil {
		return p, err
	}
	p.outgoing = outgoing
	for _, c := range outgoing {
		own, err := r.isDaybooks(ctx, c)
		if err != nil {
			return p, err
		}
		if !own {
			p.users = append(p.users, c)
		}
	}
	return p, nil
}

// hasTrailer reports whether c began as a commit of daybook's.
func hasTrailer(c git.Commit) bool { return c.Session() != "" && len(c.Parents) <= 1 && !c.Boundary }

// isDaybooks reports whether c is still daybook's. A commit into which the user
// has squashed or amended their own work keeps the trailer, and is theirs.
func (r *run) isDaybooks(ctx context.Context, c git.Commit) (bool, error) {
	if !hasTrailer(c) {
		return false, nil
	}
	if r.vetted[c.ID] {
		return true, nil
	}
	edits, err := r.history.Edits(ctx, c)
	return len(r.foreignPaths(c, edits)) == 0, err
}

func isSetup(c git.Commit) bool { return c.Trailer(git.SetupTrailer) != "" }

// isFold is false for a fold that was squashed with a session's commit.
func isFold(c git.Commit) bool {
	return c.Trailer(git.FoldTrailer) != "" && c.Trailer(git.SessionTrailer) == ""
}

func editedPaths(edits []git.Edit) []string {
	paths := make([]string, len(edits))
	for i, e := range edits {
		paths[i] = e.Path
	}
	return paths
}

// foreignPaths returns the paths among c's edits that are not daybook's.
func (r *run) foreignPaths(c git.Commit, edits []git.Edit) []string {
	return slices.DeleteFunc(editedPaths(edits), func(path string) bool { return r.owns(path, isSetup(c)) })
}

// permit returns why the branch may not be moved or pushed from p, if it may not.
func (r *run) permit(ctx context.Context, p position, past *remoteHistory) error {
	users := len(p.users)
	r.result.noteUsers(p)
	if err := r.checkRewrites(ctx, p, past); err != nil {
		return err
	}
	if err := r.vet(ctx, p.outgoing); err != nil {
		return err
	}
	switch {
	case users > 0 && p.remoteAhead():
		return r.diverged(users)
	case r.Policy == Always:
		return nil
	case p.remote == "" && past.existed(p):
		return r.branchDeleted()
	case p.remote == "" && r.rule.Limit == git.OnlyExisting:
		return r.noDestination()
	case users > 0:
		return r.userCommits(users)
	}
	return nil
}
