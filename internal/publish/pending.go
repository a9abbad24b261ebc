package publish

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/git"
)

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
// a file that it tracks, but a user who ignores a memory file does not want it committed.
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
	coreIgnored := len(r.Core) > 0 && !slices.ContainsFunc(r.Core, wanted)
	if coreIgnored && r.Kind != Setup {
		r.result.Ignored = r.Core
		return nil, keptOut(r.Core)
	}
	isIgnored := func(f git.FileStatus) bool { return !wanted(f.Path) || f.Ignored && !f.Staged }
	r.result.Ignored = pathsOf(files, isIgnored)
	return slices.DeleteFunc(files, isIgnored), nil
}

// checkHistory stops a commit that would drop entries from a file that only grows.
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
