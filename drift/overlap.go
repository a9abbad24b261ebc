package drift

import (
	"cmp"
	"slices"
	"time"
)

// window is how far back another session's commit counts as parallel work.
const window = 6 * time.Hour

// Session is the work in this checkout.
type Session struct {
	ID string
	// Began is zero if unknown.
	Began time.Time
	// Files are those that it has changed and not committed, or edited by its own account.
	Files []string
}

// Overlap is a file that this session and someone else's commit both changed.
type Overlap struct {
	File    string    `json:"file"`
	Ref     string    `json:"ref"`
	Commit  string    `json:"commit"`
	Author  string    `json:"author"`
	Subject string    `json:"subject"`
	Time    time.Time `json:"time"`
}

// Overlaps returns the files that the session changed and that another's commit
// changed in the last six hours or since the session began. Each file comes once
// for each branch, with the newest such commit.
func Overlaps(h History, now time.Time, s Session) ([]Overlap, error) {
	since := now.Add(-window)
	if !s.Began.IsZero() && s.Began.Before(since) {
		since = s.Began
	}
	commits, err := h.Commits(since)
	if err != nil {
		return nil, err
	}
	own := func(c Commit) bool {
		if c.Session == "" {
			return c.Own
		}
		return c.Session == s.ID
	}
	changed := map[string]bool{}
	for _, file := range s.Files {
		changed[file] = true
	}
	for _, c := range commits {
		if own(c) && !c.Time.Before(s.Began.Truncate(time.Second)) {
			for _, file := range c.Files {
				changed[file] = true
			}
		}
	}
	overlaps := []Overlap{}
	seen := map[[2]string]bool{}
	for _, c := range commits {
		for _, file := range c.Files {
			if key := [2]string{file, c.Ref}; !own(c) && changed[file] && !seen[key] {
				seen[key] = true
				overlaps = append(overlaps, Overlap{file, c.Ref, c.ID, c.Author, c.Subject, c.Time})
			}
		}
	}
	slices.SortStableFunc(overlaps, func(a, b Overlap) int { return cmp.Compare(a.File, b.File) })
	return overlaps, nil
}
