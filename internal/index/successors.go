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

// replaces reports whether newer seems to have taken the place of old, which
// people seldom mark. Either it is dated the day on which old was closed, or it
// is later and matches the query nearly as well.
func replaces(newer, old *Hit) bool {
	if !factsOfOneKind(newer, old) || newer.Date == "" {
		return false
	}
	closedThatDay := old.Closed && old.Until == newer.Date
	if closedThatDay && newer.Until != old.Until {
		return true
	}
	later := old.Date != "" && newer.Date > old.Date
	return later && matchesNearlyAsWell(newer, old)
}

// factsOfOneKind reports whether two hits are separate facts, outside any block,
// of the same kind and from the same index.
func factsOfOneKind(a, b *Hit) bool {
	separate := a.Block == 0 && b.Block == 0
	return separate && a.Kind == b.Kind && a.Index == b.Index
}

// matchesNearlyAsWell reports whether newer matched every word that old did,
// with most of its score, and in its text if old did.
func matchesNearlyAsWell(newer, old *Hit) bool {
	if len(old.Words) == 0 || newer.Score < rivalShare*old.Score {
		return false
	}
	if old.InText && !newer.InText {
		return false
	}
	return !slices.ContainsFunc(old.Words, func(word string) bool { return !slices.Contains(newer.Words, word) })
}
