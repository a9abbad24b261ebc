// Package drift finds where memory and the repository have come apart: files
// and threads that have gone stale, sessions that changed the same files, paths
// that the code has left behind, and commits that memory does not reflect.
//
// It reads no file and no clock. History comes through an interface.
package drift

import (
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dates"
)

// Entry is one remembered thing.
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

// File is a memory file whose age matters.
type File struct {
	Path     string
	Modified time.Time
	// Stamp is the ISO day of its Last Updated line, if it has one.
	Stamp string
	// Limit is the age in days past which it is stale. A negative one means never.
	Limit int
}

// Age is how long a file has gone without a change.
type Age struct {
	File string `json:"file"`
	// Days counts local days. It is 0 if Unknown.
	Days    int  `json:"days"`
	Stale   bool `json:"stale"`
	Unknown bool `json:"unknown,omitempty"`
}

// Freshness returns the age of each file: since its last commit, or since it
// was modified if that is not committed or h is nil. Where history is cut off
// it goes by the stamp.
func Freshness(h History, now time.Time, files []File) ([]Age, error) {
	var committed map[string]time.Time
	if h != nil && len(files) > 0 {
		paths := make([]string, len(files))
		for i, f := range files {
			paths[i] = f.Path
		}
		var err error
		if committed, err = h.LastChanges(paths); err != nil {
			return nil, err
		}
	}
	ages := make([]Age, len(files))
	for i, f := range files {
		day := dates.Day(f.Modified, now)
		if at, ok := committed[f.Path]; ok && at.IsZero() {
			day = f.Stamp
		} else if ok {
			day = dates.Day(at, now)
		}
		days := max(0, dates.Between(day, dates.Day(now, now)))
		ages[i] = Age{File: f.Path, Days: days, Stale: f.Limit >= 0 && days > f.Limit, Unknown: day == ""}
	}
	return ages, nil
}
