package git

import (
	"context"
	"strconv"
	"time"
)

// FirstAdded returns the oldest commit up to tip that put text into any of
// paths, or nil if none did.
func (h *History) FirstAdded(ctx context.Context, tip, text string, paths ...string) (*Commit, error) {
	if tip == "" || text == "" || len(paths) == 0 {
		return nil, nil
	}
	commits, err := h.gitLog(ctx, []string{tip}, paths, "--date-order", "-S"+text)
	if err != nil || len(commits) == 0 {
		return nil, err
	}
	return &commits[len(commits)-1], nil
}

// FileLog returns HEAD's commits that changed a file or folder, newest first
// and limit at most (0: all).
func (h *History) FileLog(ctx context.Context, path string, limit int) ([]Commit, error) {
	head, err := h.repo.Head(ctx)
	if err != nil || head.Unborn() {
		return nil, err
	}
	var flags []string
	if limit > 0 {
		flags = append(flags, "--max-count="+strconv.Itoa(limit))
	}
	return h.gitLog(ctx, []string{head.Commit}, []string{path}, flags...)
}

// AddedIn returns, for each file that HEAD's history has added below a folder, the commit
// that first did. Where a shallow clone is cut off, it is not known.
func (h *History) AddedIn(ctx context.Context, dir string) (map[string]Commit, error) {
	head, err := h.repo.Head(ctx)
	if err != nil || head.Unborn() {
		return nil, err
	}
	commits, err := h.gitLog(ctx, []string{head.Commit}, []string{dir}, "--raw", "--diff-filter=A")
	added := map[string]Commit{}
	for _, c := range commits {
		for _, f := range c.Files {
			added[f.Path] = c
		}
	}
	return added, err
}

// LastTouch returns the newest commit up to tip, and since a time, that changed or deleted
// a path. It is the zero Commit if there is none.
func (h *History) LastTouch(ctx context.Context, tip, path string, since time.Time) (Commit, error) {
	commits, err := h.gitLog(ctx, []string{tip}, []string{path}, append(sinceFlag(since), "--max-count=1")...)
	if len(commits) == 0 {
		return Commit{}, err
	}
	return commits[0], err
}
