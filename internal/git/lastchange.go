package git

import (
	"cmp"
	"context"
	"strings"

	"github.com/daybook/daybook/internal/text/fault"
)

// LastChanges returns, for each of paths that the commit from has, the last
// commit that changed it. At a merge it follows the first parent in which the
// path is unchanged, as git log does. If the answer is a Boundary commit, the
// real one is unknown.
//
// cacheFile, unless "", keeps the answers, so that a later call walks only the
// commits that are new. It may be missing, damaged or unwritable.
func (h *History) LastChanges(ctx context.Context, from string, paths []string, cacheFile string) (map[string]Commit, error) {
	memo := loadMemo(cacheFile)
	searches := make([]search, len(paths))
	for i, path := range paths {
		searches[i] = search{path: path, at: from}
		if err := h.advance(ctx, &searches[i], memo); err != nil {
			return nil, err
		}
	}
	err := h.finishSearches(ctx, searches)
	answers := map[string]Commit{}
	for _, s := range searches {
		if s.answer == "" {
			continue
		}
		c, commitErr := h.Commit(ctx, s.answer)
		if commitErr != nil {
			err = cmp.Or(err, commitErr)
			continue
		}
		answers[s.path] = c
		if !c.Boundary {
			// Where the walk stopped is worth keeping too: other branches pass through it.
			memo.add(s.at, s.path, s.answer)
			memo.add(from, s.path, s.answer)
		}
	}
	memo.save(cacheFile)
	return answers, err
}

// search is how far the walk for one path's last change has come.
type search struct {
	path   string
	at     string // the commit that it has reached; "" if the path does not exist
	answer string // the commit that changed the path; "" until it is found
}

// advance walks back until it finds the change, meets a known answer, or has
// gone so far that git would be quicker.
func (h *History) advance(ctx context.Context, s *search, memo *memo) error {
	var entry Entry
	for range maxWalk {
		if known := memo.get(s.at, s.path); known != "" {
			if c, err := h.Commit(ctx, known); err == nil && !c.Boundary {
				s.answer = known
				return nil
			}
		}
		if !entry.Exists() {
			var err error
			entry, err = h.entryAt(ctx, s.at, s.path)
			if err != nil || !entry.Exists() {
				s.at = ""
				return err
			}
		}
		parent, err := h.parentWith(ctx, s.at, s.path, entry)
		if err != nil {
			return err
		}
		if parent == "" {
			s.answer = s.at
			return nil
		}
		s.at = parent
	}
	return nil
}

// parentWith returns the first parent of commit that has entry at path, or "".
func (h *History) parentWith(ctx context.Context, commit, path string, entry Entry) (string, error) {
	c, err := h.Commit(ctx, commit)
	for _, parent := range c.Parents {
		if theirs, err := h.entryAt(ctx, parent, path); err != nil || theirs == entry {
			return parent, err
		}
	}
	return "", err
}

func (h *History) entryAt(ctx context.Context, commit, path string) (Entry, error) {
	tree, err := h.Tree(ctx, commit)
	if err != nil {
		return Entry{}, err
	}
	return tree.Entry(ctx, path)
}

// finishSearches has git run the long searches, a few at a time.
func (h *History) finishSearches(ctx context.Context, searches []search) error {
	errs := make([]error, len(searches))
	slots := make(chan struct{}, 4)
	var wg fault.Group
	for i, s := range searches {
		if s.at == "" || s.answer != "" {
			continue
		}
		slots <- struct{}{}
		wg.Go(func() {
			out, err := h.repo.read(ctx, withPaths([]string{s.path}, "rev-list", "--max-count=1", s.at)...)
			searches[i].answer, errs[i] = strings.TrimSpace(out), err
			<-slots
		})
	}
	wg.Wait()
	return cmp.Or(errs...)
}
