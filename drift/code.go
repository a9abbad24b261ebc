package drift

import (
	"slices"
)

// The values of [Fate.Change].
const (
	Changed = "changed"
	Renamed = "renamed"
	Deleted = "deleted"
	// Removed is the fate of one of an entry's [Symbols], which then stands in for the path.
	Removed = "removed"
)

// Fate is what has happened to a path.
type Fate struct {
	// Change is [Changed], [Renamed], [Deleted] or [Removed].
	Change string `json:"change"`
	// To is where a renamed path is now.
	To      string `json:"to,omitempty"`
	Commits int    `json:"commits"`
	// Lines counts those added and removed.
	Lines int `json:"lines"`
}

// Notable reports whether the fate is worth telling someone who has not asked.
// One small commit is not.
func (f Fate) Notable() bool {
	churned := f.Commits >= 5 && f.Lines >= 40
	return f.Change != Changed || f.Lines >= 100 || churned
}

// Mention is an entry with the paths that it names, and the commit that wrote it.
type Mention struct {
	Entry   Entry
	Paths   []string
	Written Commit
}

// Outdated is an entry that names a path which the code has since left behind.
type Outdated struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	Path string `json:"path"`
	Fate
}

// Code returns the mentions whose paths have changed since they were written.
func Code(h History, mentions []Mention) ([]Outdated, error) {
	outdated := []Outdated{}
	if len(mentions) == 0 {
		return outdated, nil
	}
	// Ask once about all the paths since the oldest mention. Only those that have been
	// touched at all need a question for each commit that wrote an entry.
	var all []string
	for _, m := range mentions {
		all = append(all, m.Paths...)
	}
	slices.Sort(all)
	first := slices.MinFunc(mentions, func(a, b Mention) int { return a.Written.Time.Compare(b.Written.Time) }).Written
	touched, err := h.Fates(Commit{Time: first.Time}, slices.Compact(all))
	if err != nil {
		return nil, err
	}
	byCommit := map[string][]string{}
	key := func(m Mention) string { return m.Written.ID + m.Written.Time.String() }
	for _, m := range mentions {
		for _, p := range m.Paths {
			if _, ok := touched[p]; ok && !slices.Contains(byCommit[key(m)], p) {
				byCommit[key(m)] = append(byCommit[key(m)], p)
			}
		}
	}
	fates := map[string]map[string]Fate{}
	for _, m := range mentions {
		if _, asked := fates[key(m)]; !asked && len(byCommit[key(m)]) > 0 {
			fates[key(m)], err = h.Fates(m.Written, byCommit[key(m)])
			if err != nil {
				return outdated, err
			}
		}
		for _, p := range m.Paths {
			if fate, ok := fates[key(m)][p]; ok {
				outdated = append(outdated, Outdated{m.Entry.ID, m.Entry.Text, p, fate})
			}
		}
	}
	return outdated, nil
}
