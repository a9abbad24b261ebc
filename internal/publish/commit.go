package publish

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/git"
)

// commit commits what is pending. With lend set, a hook may write to memory.
func (r *run) commit(ctx context.Context, lend bool) error {
	return r.locked(ctx, func() error {
		if err := r.Repo.FinishMove(ctx, r.StateDir); err != nil {
			return err
		}
		committed, err := r.commitPending(ctx, lend)
		return cmp.Or(err, r.survey(ctx, committed))
	})
}

// commitPending returns the paths that it committed, also with an error.
func (r *run) commitPending(ctx context.Context, lend bool) ([]string, error) {
	before, files, err := r.pending(ctx)
	if s, ok := errors.AsType[*stop](err); ok && s.reason == PartlyStaged {
		// A commit in progress looks the same between setting HEAD and the index.
		r.Repo.AwaitIndex()
		before, files, err = r.pending(ctx)
	}
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		r.result.Committed = !before.Unborn()
		return nil, nil
	}
	earlier := r.result.Commit
	if lend && r.Lend != nil {
		takeBack := r.Lend()
		defer takeBack()
	}
	commitErr := r.Repo.CommitOnly(ctx, r.message(ctx, r.Kind, r.Summary, r.Session), files)
	// git can be stopped in a post-commit hook, when the commit is made already.
	err = r.readBack(context.WithoutCancel(ctx), before)
	if commitErr != nil && r.result.Commit == earlier {
		hooked, _ := r.Repo.HasHook(ctx, "commit-msg") // it only refines the advice
		return nil, commitFailed(commitErr, hooked)
	}
	r.result.Committed = true
	return pathsOf(files, nil), err
}

func (r *run) message(ctx context.Context, kind Kind, summary, session string) string {
	session = cmp.Or(oneLine(session), "none")
	trailers := git.SessionTrailer + ": " + session
	switch kind {
	case Fold:
		trailers = git.FoldTrailer + ": " + session
	case Setup:
		trailers += "\n" + git.SetupTrailer + ": " + session
	}
	summary = cmp.Or(oneLine(summary), "save the session")
	if r.Word == nil {
		return summary + "\n\n" + trailers + "\n"
	}
	return r.Word(ctx, summary, trailers)
}

// readBack finds the commit that git made, below any that a hook or the user
// has added since, and checks what it really holds.
func (r *run) readBack(ctx context.Context, before git.Head) error {
	head, err := r.Repo.Head(ctx)
	if err != nil {
		return err
	}
	if head.Branch != before.Branch {
		return switched(before.Branch)
	}
	const maxAbove = 20
	for id, n := head.Commit, 0; id != before.Commit && id != "" && n < maxAbove; n++ {
		c, err := r.history.Commit(ctx, id)
		if err != nil {
			return err
		}
		if hasTrailer(c) {
			edits, err := r.history.Edits(ctx, c)
			r.result.Commit, r.result.Files = c.ID, editedPaths(edits)
			if foreign := r.foreignPaths(c, edits); err == nil && len(foreign) > 0 {
				return cmp.Or(r.markMixed(c), error(mixed(c, foreign)))
			}
			return err
		}
		id = c.Parent()
	}
	return nil
}

// survey lists the user's uncommitted files. It also mends the index where a
// hook has reformatted a committed file, which git leaves staged in its old form.
func (r *run) survey(ctx context.Context, committed []string) error {
	files, err := r.Repo.Status(ctx)
	if err != nil {
		return err
	}
	r.result.Others = pathsOf(files, func(f git.FileStatus) bool {
		holdsOurs := func(path string) bool { return strings.HasPrefix(path+"/", f.Path) }
		return !r.owns(f.Path, r.Kind == Setup) && (!strings.HasSuffix(f.Path, "/") || !slices.ContainsFunc(r.Paths, holdsOurs))
	})
	if len(committed) > 0 && r.Kind == Session {
		r.result.ChangedSince = pathsOf(files, func(f git.FileStatus) bool {
			return r.Owns(f.Path) && f.Unstaged && !f.Staged && slices.Contains(committed, f.Path)
		})
	}
	return r.Repo.ResetIndex(ctx, pathsOf(files, func(f git.FileStatus) bool {
		return f.Staged && slices.Contains(committed, f.Path)
	})...)
}
