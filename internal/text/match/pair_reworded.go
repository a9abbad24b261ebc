package match

import (
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/wording"
)

const (
	// rewordedSimilarity is how alike two texts must be for one to be the other reworded by hand.
	rewordedSimilarity = 0.6
	// maxPairs bounds the search for close matches. Past it, a reworded entry
	// counts as one deleted and one added, which loses nothing.
	maxPairs = 1 << 20
)

// onlyMatch returns the rule that pairs an entry that is gone with one that is
// new, if each is the other's only match.
func onlyMatch(matches func(was, now *candidate) bool) rule {
	return func(left, right []*candidate) []pair {
		if len(left)*len(right) > maxPairs {
			return nil
		}
		near := map[*candidate][]*candidate{}
		for _, l := range left {
			for _, r := range right {
				if l.Kind == r.Kind && !l.isRecord() && matches(l, r) {
					near[l], near[r] = append(near[l], r), append(near[r], l)
				}
			}
		}
		var pairs []pair
		for _, l := range left {
			if len(near[l]) == 1 && len(near[near[l][0]]) == 1 {
				pairs = append(pairs, pair{l, near[l][0]})
			}
		}
		return pairs
	}
}

func (c *candidate) wordSet() []string {
	if c.words == nil {
		c.words = wording.WordSet(c.Text)
	}
	return c.words
}

// reworded reports whether two entries have much the same words, and no dates
// that tell them apart. Whoever rewords an entry may also add or drop its date.
func reworded(was, now *candidate) bool {
	datesAgree := was.Date == now.Date || was.Date == "" || now.Date == ""
	return datesAgree && wording.Similarity(was.wordSet(), now.wordSet()) >= rewordedSimilarity
}

func rewordedOnItsDay(was, now *candidate) bool { return was.Date == now.Date && reworded(was, now) }

func sameReason(was, now *candidate) bool {
	return was.Date == now.Date && was.Why != "" && was.Why == now.Why
}

// Rewordings searches one list for what could be another entry reworded by hand.
type Rewordings struct{ among []*candidate }

// RewordingsAmong prepares a list for any number of searches.
func RewordingsAmong(entries []*entry.Entry) Rewordings {
	items := make([]Item, len(entries))
	for i, e := range entries {
		items[i].Entry = e
	}
	return Rewordings{candidates(items)}
}

// Of returns the indexes of the entries that Versions could take for e reworded.
func (r Rewordings) Of(e *entry.Entry) []int {
	was := &candidate{Item: Item{Entry: e}}
	var found []int
	for _, now := range r.among {
		if now.Kind == e.Kind && (reworded(was, now) || sameReason(was, now)) {
			found = append(found, now.index)
		}
	}
	return found
}

// typoFixed reports whether two entries of one day differ in nothing but the spelling
// of one word. A short entry has too few other words to count as reworded.
func typoFixed(was, now *candidate) bool {
	if was.Date != now.Date {
		return false
	}
	isIn := func(have []string) func(string) bool {
		return func(word string) bool { return slices.Contains(have, word) }
	}
	gone := slices.DeleteFunc(slices.Clone(was.wordSet()), isIn(now.wordSet()))
	added := slices.DeleteFunc(slices.Clone(now.wordSet()), isIn(was.wordSet()))
	return len(gone) == 1 && len(added) == 1 && wording.Misspells(gone[0], added[0])
}
