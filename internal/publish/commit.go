package publish

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/git"
)

// lockUse says whether a daybook in one of git's commit hooks may write to memory
// under the lock that this run holds.
type lockUse int

const (
	keepLock lockUse = iota
	lendLock
)

// commit commits what is pending, under the write lock.
func (r *run) commit(ctx context.Context, lock lockUse) error {
	return r.locked(ctx, func() error {
		if err := r.Repo.FinishMove(ctx, r.StateDir); err != nil {
			return err
		}
		committed, err := r.commitPending(ctx, lock)
		return cmp.Or(err, r.noteUncommitted(ctx, committed))
	})
}

// commitPending returns the paths that it committed, also with an error.
func (r *run) commitPending(ctx context.Context, lock lockUse) ([]string, error) {
	before, files, err := r.pending(ctx)
	if s, ok := errors.AsType[*stop](err); ok && s.reason == PartlyStaged {
		// Someone else's commit looks like this for a moment: git has set HEAD, and not yet the index.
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
	if lock == lendLock && r.Lend != nil {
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

// message returns a commit message with the trailers for its kind.
func (r *run) message(ctx context.Context, kind Kind, summary, session string) string {
	session = cmp.Or(oneLine(session), "none")
	trailers := git.SessionTrailer + ": " + session
	switch kind {
	case Fold:
		trailers = git.FoldTrailer + ": " + session
	case Setup:
		trailers += "\n" + git.SetupTrailer + ": " + session
	}
	if r.Code != "" {
		trailers += "\n" + git.CodeTrailer + ": " + r.Code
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
	id := head.Commit
	for range maxAbove {
		if id == before.Commit || id == "" {
			break
		}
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

// noteUncommitted lists the user's uncommitted files. It also mends the index
// where a hook has reformatted a committed file, which git leaves staged in its old form.
func (r *run) noteUncommitted(ctx context.Context, committed []string) error {
	files, err := r.Repo.Status(ctx)
	if err != nil {
		return err
	}
	r.result.Others = pathsOf(files, func(f git.FileStatus) bool {
		return !r.owns(f.Path, r.Kind == Setup) && !r.isFolderAbovePaths(f.Path)
	})
	if len(committed) > 0 && r.Kind == Session {
		r.result.ChangedSince = pathsOf(files, func(f git.FileStatus) bool {
			editedOnDisk := f.Unstaged && !f.Staged
			return r.Owns(f.Path) && editedOnDisk && slices.Contains(committed, f.Path)
		})
	}
	return r.Repo.ResetIndex(ctx, pathsOf(files, func(f git.FileStatus) bool {
		return f.Staged && slices.Contains(committed, f.Path)
	})...)
}

// isFolderAbovePaths reports whether an entry of git's status is an untracked
// folder that is, or holds, one of the paths to commit.
func (r *run) isFolderAbovePaths(entry string) bool {
	inside := func(path string) bool { return strings.HasPrefix(path+"/", entry) }
	return strings.HasSuffix(entry, "/") && slices.ContainsFunc(r.Paths, inside)
}
