package git

import (
	"context"
	"slices"
)

// walk visits commits newest first, as git log does, and gives up past maxWalk.
type walk struct {
	history  *History
	queue    []Commit // newest first; equal times in order of arrival
	seen     map[string]bool
	excluded map[string]bool
	budget   int // how many more commits it may read
}

func (l *library) log(ctx context.Context, h *History, tips []string, q Query) ([]Commit, error) {
	if len(tips) > maxWalk || !l.usable(tips[0]) {
		return nil, errUseGit
	}
	w := walk{history: h, seen: map[string]bool{}, excluded: map[string]bool{}, budget: maxWalk + len(tips)}
	if q.After != "" {
		w.excluded[q.After] = true
		tips = append(slices.Clip(tips), q.After)
	}
	if err := w.enqueue(ctx, tips); err != nil {
		return nil, err
	}
	commits, err := w.collect(ctx, q)
	if err != nil || !q.Files {
		return commits, err
	}
	for i, c := range commits {
		commits[i].Files, err = h.filesOf(ctx, c)
		if err != nil {
			return nil, err
		}
	}
	return commits, nil
}

func (w *walk) enqueue(ctx context.Context, ids []string) error {
	for _, id := range ids {
		if w.seen[id] {
			continue
		}
		if w.budget == 0 {
			return errUseGit
		}
		w.budget--
		c, err := w.history.Commit(ctx, id)
		if err != nil {
			return err
		}
		w.seen[id] = true
		at := slices.IndexFunc(w.queue, func(queued Commit) bool { return queued.Time.Before(c.Time) })
		if at < 0 {
			at = len(w.queue)
		}
		w.queue = slices.Insert(w.queue, at, c)
	}
	return nil
}

func (w *walk) collect(ctx context.Context, q Query) ([]Commit, error) {
	var found []Commit
	// A skewed clock can put an excluded commit behind its own ancestors, so
	// the walk goes a few commits past where it seems to be done, as git's does.
	const slack = 5
	for idle := 0; len(w.queue) > 0 && idle < slack; {
		c := w.queue[0]
		w.queue = w.queue[1:]
		switch {
		case w.excluded[c.ID]:
			w.exclude(c.Parents)
		case c.Time.Unix() < q.Since.Unix():
			continue
		default:
			found = append(found, c)
			if q.After == "" && len(found) == q.Limit {
				return found, nil
			}
		}
		if err := w.enqueue(ctx, c.Parents); err != nil {
			return nil, err
		}
		if w.settled(found) {
			idle++
		} else {
			idle = 0
		}
	}
	found = slices.DeleteFunc(found, func(c Commit) bool { return w.excluded[c.ID] })
	if q.Limit > 0 {
		found = found[:min(len(found), q.Limit)]
	}
	return found, nil
}

// exclude marks commits, and those of their ancestors that the walk has met.
func (w *walk) exclude(ids []string) {
	for _, id := range ids {
		if !w.excluded[id] {
			w.excluded[id] = true
			if w.seen[id] {
				w.exclude(w.history.commits[id].Parents)
			}
		}
	}
}

// settled reports whether all that is queued is excluded and older than all that was found.
func (w *walk) settled(found []Commit) bool {
	return !slices.ContainsFunc(w.queue, func(c Commit) bool {
		olderThanFound := len(found) == 0 || c.Time.Before(found[len(found)-1].Time)
		return !w.excluded[c.ID] || !olderThanFound
	})
}

// filesOf lists what c changed. A commit that both adds and deletes may hold a
// rename, and finding renames is left to git.
func (h *History) filesOf(ctx context.Context, c Commit) ([]Change, error) {
	if c.Boundary || len(c.Parents) > 1 {
		return nil, nil
	}
	edits, err := h.Edits(ctx, c)
	var files []Change
	var adds, deletes bool
	for _, e := range edits {
		change := Change{Kind: Changed, Path: e.Path}
		if !e.Old.Exists() {
			change.Kind, adds = Added, true
		} else if !e.New.Exists() {
			change.Kind, deletes = Deleted, true
		}
		files = append(files, change)
	}
	if adds && deletes {
		return nil, errUseGit
	}
	return files, err
}
