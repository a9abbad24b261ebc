package local

import (
	"time"

	"github.com/daybook/daybook/internal/store"
)

const fetchedFile = "fetched.json"

// NoteFetch records that a store's repository has just been level with its remote.
func NoteFetch(s *store.Store) {
	if s.Exists() {
		_ = store.Save(s.RepoState(), fetchedFile, s.Now) // then the next briefing may call its view old
	}
}

// LastFetch returns when that last was, by daybook's record or git's, or zero if neither knows.
func LastFetch(s *store.Store, branch string) time.Time {
	own, gits := store.Load[time.Time](s.RepoState(), fetchedFile), s.Repo.LastFetched(branch)
	if gits.After(own) {
		return gits
	}
	return own
}
