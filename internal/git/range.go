package git

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// Range returns the commits that tip has and none of others has, children
// before parents whatever their clocks say.
// Those of others that are not in this repository are passed over.
func (h *History) Range(ctx context.Context, tip string, others ...string) ([]Commit, error) {
	if err := checkIDs(append([]string{tip}, others...)...); err != nil {
		return nil, err
	}
	if slices.Contains(others, tip) {
		return nil, nil
	}
	if _, err := h.Commit(ctx, tip); err != nil {
		return nil, err
	}
	revisions := []string{tip}
	for _, id := range others {
		revisions = append(revisions, "^"+id)
	}
	commits, err := h.gitLog(ctx, revisions, nil, "--topo-order", "--ignore-missing")
	if err != nil {
		return nil, err
	}
	return h.withoutShared(ctx, commits, others)
}

// withoutShared drops the commits that one of others has. git lists some where commits are
// dated before their parents, since it goes by the dates to decide how far to look.
func (h *History) withoutShared(ctx context.Context, commits []Commit, others []string) ([]Commit, error) {
	shares, err := h.sharesAny(ctx, commits, others)
	if err != nil || !shares {
		return commits, err
	}
	out, err := h.repo.run(ctx, call{args: []string{"rev-list", "--ignore-missing", "--stdin"}, stdin: []byte(strings.Join(others, "\n") + "\n")})
	if err != nil {
		return nil, err
	}
	theirs := strings.Fields(out)
	slices.Sort(theirs)
	return slices.DeleteFunc(commits, func(c Commit) bool {
		_, found := slices.BinarySearch(theirs, c.ID)
		return found
	}), nil
}

// sharesAny reports whether one of others has one of the commits. It then has one whose
// parents are not listed, so only those are asked about.
func (h *History) sharesAny(ctx context.Context, commits []Commit, others []string) (bool, error) {
	const perCall = 400 // ids that fit in a command line on Windows
	listed := make(map[string]bool, len(commits))
	for _, c := range commits {
		listed[c.ID] = true
	}
	for _, c := range commits {
		if slices.ContainsFunc(c.Parents, func(id string) bool { return listed[id] }) {
			continue
		}
		candidates := slices.DeleteFunc(slices.Clone(others), func(id string) bool {
			if slices.Contains(c.Parents, id) {
				return true
			}
			_, err := h.Commit(ctx, id)
			return errors.Is(err, ErrNotFound)
		})
		for some := range slices.Chunk(candidates, perCall) {
			bases, err := h.repo.optional(ctx, append([]string{"merge-base", "--all", c.ID}, some...)...)
			if err != nil || strings.Contains(bases, c.ID) {
				return err == nil, err
			}
		}
	}
	return false, nil
}
