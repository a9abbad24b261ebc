package history

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/internal/workspace/local"
)

// Overlaps returns what others have committed to the files that this session has
// edited, or that are uncommitted. There a folder ends in a slash. It is safe to
// call on nil.
func (h *History) Overlaps(uncommitted []string) ([]drift.Overlap, error) {
	if h == nil {
		return []drift.Overlap{}, nil
	}
	sessions := local.SessionsOf(h.store)
	record := sessions.Current()
	session := drift.Session{ID: sessions.ID(), Files: slices.Concat(uncommitted, record.Edited, h.filesInFolders(uncommitted))}
	// A record that this very command has made says nothing of when the work began.
	if record.Began.Before(h.store.Now) {
		session.Began = record.Began
	}
	found, err := drift.Overlaps(h, h.store.Now, session)
	return append([]drift.Overlap{}, found...), err
}

// filesInFolders lists the files of the untracked folders among paths.
func (h *History) filesInFolders(paths []string) []string {
	folders := slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return !strings.HasSuffix(p, "/") })
	if len(folders) == 0 {
		return nil
	}
	inside, _ := h.store.Repo.StatusOf(h.ctx, folders...) // then only the folders are compared
	var files []string
	for _, f := range inside {
		files = append(files, f.Path)
	}
	return files
}
