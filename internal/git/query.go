package git

import (
	"context"
	"slices"
	"time"
)

// Query selects commits. The zero Query is all of HEAD's history.
type Query struct {
	From    string    // the commit to start at; "" is HEAD
	Head    *Head     // HEAD as the caller has read it; nil reads it afresh
	AllRefs bool      // also start at every local and remote-tracking branch, and set Commit.Ref
	After   string    // leave out this commit and its ancestors
	Since   time.Time // stop at commits older than this
	Limit   int       // keep this many of the newest; 0 is all
	Files   bool      // set Commit.Files, with renames
}

// Commits returns the commits that q selects, newest first. The error wraps
// ErrNotFound if From or After no longer exists.
func (h *History) Commits(ctx context.Context, q Query) ([]Commit, error) {
	refs, err := h.startingPoints(ctx, q)
	if err != nil || len(refs) == 0 {
		return nil, err
	}
	tips := make([]string, len(refs))
	for i, ref := range refs {
		tips[i] = ref.id
	}
	if err := checkIDs(tips...); err != nil {
		return nil, err
	}
	if q.After != "" {
		if err := checkIDs(q.After); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(tips, func(id string) bool { return id != q.After }) {
			return nil, nil
		}
	}
	commits, err := ask(ctx, h, func(s source) ([]Commit, error) { return s.log(ctx, h, tips, q) })
	if q.AllRefs {
		label(commits, refs)
	}
	return commits, err
}

// startingPoints returns the tips for q, the best name for a commit first.
func (h *History) startingPoints(ctx context.Context, q Query) ([]ref, error) {
	refs, err := h.ownTip(ctx, q)
	if err != nil || !q.AllRefs {
		return refs, err
	}
	branches, err := h.repo.branchRefs(ctx)
	return append(refs, branches...), err
}

// ownTip returns q.From, or else HEAD. An unborn HEAD gives no tip.
func (h *History) ownTip(ctx context.Context, q Query) ([]ref, error) {
	if q.From != "" {
		return []ref{{id: q.From}}, nil
	}
	head := q.Head
	if head == nil {
		current, err := h.repo.Head(ctx)
		if err != nil {
			return nil, err
		}
		head = &current
	}
	switch {
	case head.Unborn():
		return nil, nil
	case head.Detached():
		return []ref{{"HEAD", head.Commit}}, nil
	}
	return []ref{{headsPrefix + head.Branch, head.Commit}}, nil
}

// label sets each commit's Ref to the first of refs that reaches it.
func label(commits []Commit, refs []ref) {
	byID := make(map[string]*Commit, len(commits))
	for i := range commits {
		byID[commits[i].ID] = &commits[i]
	}
	for _, ref := range refs {
		for todo := []string{ref.id}; len(todo) > 0 && ref.name != ""; todo = todo[1:] {
			if c := byID[todo[0]]; c != nil && c.Ref == "" {
				c.Ref = shortRef(ref.name)
				todo = append(todo, c.Parents...)
			}
		}
	}
}
