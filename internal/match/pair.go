// Package match says whether two entries are the same, or one is the other reworded.
package match

import (
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/wording"
)

// Pair returns, for each entry of now, its index in was, or -1 if it is new. It
// goes by identity, then by the ids that an edit has recorded, then by a unique
// close match of words.
func Pair(was, now []*entry.Entry) []int {
	earlier, taken := make([]int, len(now)), make([]bool, len(was))
	for n := range earlier {
		earlier[n] = -1
	}
	for _, keys := range []func(entry.Entry) []string{
		func(e entry.Entry) []string { return []string{string(e.Kind) + e.Date + e.Text} },
		func(e entry.Entry) []string { return []string{e.Key()} },
		entry.Entry.Lineage,
		// A list of completed work need not say which of them were priorities.
		func(e entry.Entry) []string { return []string{string(family(e.Kind)) + wording.Words(e.Text)} },
	} {
		free := map[string][]int{}
		for i, e := range was {
			if taken[i] {
				continue
			}
			for _, key := range keys(*e) {
				free[key] = append(free[key], i)
			}
		}
		for n, e := range now {
			if earlier[n] >= 0 {
				continue
			}
			for _, key := range keys(*e) {
				for ; earlier[n] < 0 && len(free[key]) > 0; free[key] = free[key][1:] {
					if i := free[key][0]; !taken[i] {
						earlier[n], taken[i] = i, true
					}
				}
			}
		}
	}
	for n, i := range closeMatches(was, now, taken, earlier) {
		earlier[n] = i
	}
	return earlier
}

func family(kind entry.Kind) entry.Kind {
	if kind == entry.Priority {
		return entry.Thread
	}
	return kind
}

// closeMatches maps each unpaired entry of now to the free entry of was that it
// alone resembles, and that alone resembles it.
func closeMatches(was, now []*entry.Entry, taken []bool, earlier []int) map[int]int {
	// Past maxWork comparisons, an edit by hand shows as a removal and an addition.
	const threshold, maxWork = 0.6, 1 << 20
	free := map[int][]string{}
	for i := range was {
		if !taken[i] {
			free[i] = wording.WordSet(was[i].Text)
		}
	}
	matches, suitors, work := map[int]int{}, map[int]int{}, 0
	for n, e := range now {
		if earlier[n] >= 0 || len(free) == 0 {
			continue
		}
		work += len(free)
		if work > maxWork {
			return nil
		}
		words, found := wording.WordSet(e.Text), 0
		for i, old := range free {
			sameReason := e.Why != "" && e.Why == was[i].Why
			if was[i].Kind == e.Kind && was[i].Date == e.Date && (sameReason || wording.Similarity(old, words) >= threshold) {
				matches[n], found = i, found+1
				suitors[i]++
			}
		}
		if found > 1 {
			delete(matches, n)
		}
	}
	for n, i := range matches {
		if suitors[i] > 1 {
			delete(matches, n)
		}
	}
	return matches
}
