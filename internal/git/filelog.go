package git

import (
	"context"
	"strconv"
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
