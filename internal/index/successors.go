package index

import (
	"slices"
)

const (
	// poolSize is how many of the best hits SuccessorsFirst reorders. It does
	// not depend on the limit, so that a longer list starts like a shorter one.
	poolSize = 24
	// rivalShare is how much of an older fact's score a newer one needs to pass it.
	rivalShare = 0.7
)

// SuccessorsFirst moves each of the best hits ahead of any that it seems to
// replace. Scores keep their places, so that they still descend. Search does
// this itself.
func SuccessorsFirst(hits []Hit) {
	hits = hits[:min(len(hits), poolSize)]
	scores := make([]float64, len(hits))
	for i := range hits {
		scores[i] = hits[i].Score
		if at := slices.IndexFunc(hits[:i], func(old Hit) bool { return replaces(&hits[i], &old) }); at >= 0 {
			newer := hits[i]
			copy(hits[at+1:], hits[at:i])
			hits[at] = newer
		}
	}
	for i := range hits {
		hits[i].Score = scores[i]
	}
}

// replaces reports whether one separate fact is a later word on another's
// subject: it began on the day that the other was closed, or it answers all
// that the other does, nearly as well. People seldom mark what they replace.
func replaces(newer, old *Hit) bool {
	if newer.Block != 0 || old.Block != 0 || newer.Kind != old.Kind || newer.Index != old.Index || newer.Date == "" {
		return false
	}
	if old.Closed && old.Until == newer.Date && newer.Until != old.Until {
		return true
	}
	if old.Date == "" || len(old.Words) == 0 || newer.Date <= old.Date || newer.Score < rivalShare*old.Score || old.InText && !newer.InText {
		return false
	}
	return !slices.ContainsFunc(old.Words, func(word string) bool { return !slices.Contains(newer.Words, word) })
}
