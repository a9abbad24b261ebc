package git

import (
	"context"
	"slices"
	"strings"
	"time"
)

// Fate is what has happened to a file or folder.
type Fate struct {
	Kind           ChangeKind // Changed, Renamed or Deleted
	To             string     // where a renamed path is now
	Added, Removed int        // lines, summed over the commits; 0 where a partial clone lacks the contents
	Commits        int
	Last           Commit // the newest of them
}

// Fates returns what HEAD's commits did to each of paths after the commit given,
// or if that is "", since a time. A path that none of them touched is left out.
// It takes one process, and more only for paths that are gone.
func (h *History) Fates(ctx context.Context, since time.Time, after string, paths []string) (map[string]Fate, error) {
	head, err := h.repo.Head(ctx)
	if err != nil || head.Unborn() {
		return nil, err
	}
	tips := []string{head.Commit}
	if after != "" {
		tips, since = append(tips, "^"+after), time.Time{}
	}
	fates := map[string]Fate{}
	for _, batch := range batches(paths) {
		entries, err := h.touches(ctx, tips, since, batch)
		if err != nil {
			return nil, err
		}
		for _, path := range batch {
			fate := tally(entries, path)
			if fate.Commits == 0 {
				continue
			}
			fate.Kind, fate.To, err = h.follow(ctx, head.Commit, path, fate.Last.ID)
			if err != nil {
				return nil, err
			}
			fates[path] = fate
		}
	}
	return fates, nil
}

// touches returns the commits that changed any of paths, with line counts where
// the contents are here. It leaves out the commits at which a shallow clone ends.
func (h *History) touches(ctx context.Context, tips []string, since time.Time, paths []string) ([]logEntry, error) {
	flags := append(sinceFlag(since), "--raw")
	out, err := h.repo.run(ctx, logCall(tips, paths, append(flags, "--numstat")...))
	if lacksContents(err) {
		out, err = h.repo.run(ctx, logCall(tips, paths, flags...))
	}
	return slices.DeleteFunc(parseLog(out), func(e logEntry) bool { return slices.Contains(h.shallow, e.ID) }), err
}

// within reports whether file is path or lies under it.
func within(file, path string) bool {
	rest, ok := strings.CutPrefix(file, strings.TrimSuffix(path, "/"))
	return ok && (rest == "" || rest[0] == '/')
}

// tally sums what the commits, newest first, did to path.
func tally(entries []logEntry, path string) Fate {
	var fate Fate
	for _, e := range entries {
		if !slices.ContainsFunc(e.Files, func(c Change) bool { return within(c.Path, path) }) {
			continue
		}
		fate.Commits++
		if fate.Commits == 1 {
			fate.Last = e.Commit
			fate.Last.Files = nil
		}
		for _, count := range e.counts {
			if within(count.path, path) {
				fate.Added += count.added
				fate.Removed += count.removed
			}
		}
	}
	return fate
}

// follow finds where path is in tip, through a chain of renames that starts at commit.
func (h *History) follow(ctx context.Context, tip, path, commit string) (ChangeKind, string, error) {
	if entry, err := h.entryAt(ctx, tip, path); err != nil || entry.Exists() {
		return Changed, "", err
	}
	const maxRenames = 10
	for range maxRenames {
		// A log that is limited to path would not see where it went.
		whole, err := h.Commits(ctx, Query{From: commit, Limit: 1, Files: true})
		if err != nil || len(whole) == 0 {
			return Deleted, "", err
		}
		path = renamedTo(whole[0].Files, path)
		if path == "" {
			break
		}
		if entry, err := h.entryAt(ctx, tip, path); err != nil || entry.Exists() {
			return Renamed, path, err
		}
		next, err := h.gitLog(ctx, []string{tip, "^" + commit}, []string{path}, "--max-count=1")
		if err != nil || len(next) == 0 {
			return Deleted, "", err
		}
		commit = next[0].ID
	}
	return Deleted, "", nil
}

// renamedTo returns the new name of a file, or of a folder whose files moved together.
func renamedTo(files []Change, path string) string {
	for _, c := range files {
		if c.Kind == Renamed && within(c.From, path) {
			if to, ok := strings.CutSuffix(c.Path, c.From[len(strings.TrimSuffix(path, "/")):]); ok {
				return to
			}
		}
	}
	return ""
}
