package publish

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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

// pending returns the files to commit, or why they cannot be committed.
func (r *run) pending(ctx context.Context) (git.Head, []git.FileStatus, error) {
	files, err := r.Repo.StatusOf(ctx, r.Paths...)
	if err != nil {
		return git.Head{}, nil, err
	}
	files = slices.DeleteFunc(files, func(f git.FileStatus) bool { return !r.owns(f.Path, r.Kind == Setup) })
	files, err = r.withoutIgnored(ctx, files)
	if err != nil {
		return git.Head{}, nil, err
	}

	head, err := r.head(ctx)
	if len(files) == 0 && len(r.result.Ignored) > 0 && !r.tracksAny(ctx, head) {
		return head, nil, ignored(r.result.Ignored)
	}
	if s, ok := errors.AsType[*stop](err); ok && len(files) > 0 && s.reason != Switched {
		s.message = "not committed: " + s.message
	}
	if err != nil {
		return head, nil, err
	}
	if paths := pathsOf(files, func(f git.FileStatus) bool { return f.Unmerged }); len(paths) > 0 {
		return head, nil, unmerged(paths)
	}
	if paths := pathsOf(files, git.FileStatus.PartlyStaged); len(paths) > 0 {
		return head, nil, partlyStaged(paths)
	}
	if err := r.scanFiles(files); err != nil {
		return head, files, err
	}
	return head, files, r.checkHistory(ctx, files)
}

// withoutIgnored drops the files that git ignores. git itself goes on committing
// a file that it tracks, but whoever ignores a memory file wants it kept back.
func (r *run) withoutIgnored(ctx context.Context, files []git.FileStatus) ([]git.FileStatus, error) {
	if len(files) == 0 && !r.planning {
		return nil, nil
	}
	memory := pathsOf(files, func(f git.FileStatus) bool { return r.Owns(f.Path) })
	matched, err := r.Repo.Ignored(ctx, slices.Concat(r.Core, memory)...)
	if err != nil {
		return nil, err
	}
	wanted := func(path string) bool { return !slices.Contains(matched, path) }
	if r.Kind != Setup && len(r.Core) > 0 && !slices.ContainsFunc(r.Core, wanted) {
		r.result.Ignored = r.Core
		return nil, keptOut(r.Core)
	}
	isIgnored := func(f git.FileStatus) bool { return !wanted(f.Path) || f.Ignored && !f.Staged }
	r.result.Ignored = pathsOf(files, isIgnored)
	return slices.DeleteFunc(files, isIgnored), nil
}

func (r *run) checkHistory(ctx context.Context, files []git.FileStatus) error {
	if r.Vanished == nil {
		return nil
	}
	lost, err := r.Vanished(ctx, pathsOf(files, nil))
	if err != nil || len(lost) == 0 {
		return err
	}
	r.result.Vanished = lost
	return r.vanished(lost)
}

// tracksAny reports whether HEAD has memory under r.Paths. If so, one ignored
// file does not mean that the memory is kept out of git.
func (r *run) tracksAny(ctx context.Context, head git.Head) bool {
	tree, err := r.history.Tree(ctx, head.Commit)
	return err == nil && slices.ContainsFunc(r.Paths, func(path string) bool {
		if entry, _ := tree.Entry(ctx, path); entry.Mode.IsFile() {
			return r.Owns(path)
		}
		entries, _ := tree.List(ctx, path) // unreadable counts as untracked
		return slices.ContainsFunc(entries, func(e git.Entry) bool { return r.Owns(strings.TrimSuffix(path, "/") + "/" + e.Name) })
	})
}

// pathsOf returns the paths of the files that keep accepts; nil accepts all.
func pathsOf(files []git.FileStatus, keep func(git.FileStatus) bool) []string {
	var paths []string
	for _, f := range files {
		if keep == nil || keep(f) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

func (r *run) scanFiles(files []git.FileStatus) error {
	for _, f := range files {
		if f.Deleted {
			continue
		}
		content, err := readRegular(r.Repo.Root, f.Path)
		if err != nil {
			return commitFailed(err, false)
		}
		if err := r.scan(f.Path, content); err != nil {
			return secretInFile(f.Path, err)
		}
	}
	return nil
}

func readRegular(root, path string) ([]byte, error) {
	file := filepath.Join(root, filepath.FromSlash(path))
	switch info, err := os.Lstat(file); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > maxFile:
		return nil, fmt.Errorf("%s is over the limit of %d MiB", path, maxFile>>20)
	}
	return os.ReadFile(file)
}

// scan runs the secret scan once per version of a file.
func (r *run) scan(path string, content []byte) error {
	if r.Scan == nil {
		return nil
	}
	key := sha256.Sum256(slices.Concat([]byte(path), []byte{0}, content))
	if r.scanned[key] {
		return nil
	}
	err := r.Scan(path, content)
	r.scanned[key] = err == nil
	return err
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
