package drift

import (
	"time"

	"github.com/daybook/daybook/entry"
)

// Entry is one remembered thing. Its fields are those of [entry.Entry].
type Entry = entry.Entry

// History is what drift needs to know of a repository.
type History interface {
	// LastChanges returns when each path was last committed. It leaves out a path
	// that is not committed as it is now, and gives the zero time for one whose
	// history is cut off.
	LastChanges(paths []string) (map[string]time.Time, error)
	// Commits returns the commits since a time on any branch, newest first.
	Commits(since time.Time) ([]Commit, error)
	// Fates returns what has happened to paths after a commit. A commit without
	// an id stands for its time. Paths that are untouched are left out.
	Fates(after Commit, paths []string) (map[string]Fate, error)
}

// Commit is one commit.
type Commit struct {
	ID      string
	Time    time.Time
	Author  string
	Subject string
	// Ref is a branch that holds it.
	Ref   string
	Files []string
	// Session is the daybook session that made it, or "".
	Session string
	// Own is set if it was made in this checkout, by the person now at work.
	Own bool
}
