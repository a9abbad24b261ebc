package match

import (
	"slices"

	"github.com/daybook/daybook/entry"
)

// Opposed returns the pairs of entries, by index, in which the second takes up something
// that the first rules out. Only such a pair can be a reversal. It looks each option up by
// its rarest stems, so the work stays linear.
func Opposed(entries []*entry.Entry) [][2]int {
	if !slices.ContainsFunc(entries, TakesSides) {
		return nil
	}
	stances, choosers := make([]Stance, len(entries)), map[string][]int{}
	for i, e := range entries {
		stances[i] = StanceOf(e)
		for _, stem := range stances[i].chosen {
			choosers[stem] = append(choosers[stem], i)
		}
	}
	var pairs [][2]int
	for i, s := range stances {
		var others []int
		for _, stems := range s.against() {
			rare := slices.SortedStableFunc(slices.Values(stems), func(a, b string) int { return len(choosers[a]) - len(choosers[b]) })
			for _, stem := range rare[:min(len(rare), len(rare)/2+1)] { // half of them have to be chosen
				others = append(others, choosers[stem][:min(len(choosers[stem]), maxCompared)]...)
			}
		}
		slices.Sort(others)
		for _, other := range slices.Compact(others) {
			if _, chooses := stances[other].Chooses(s); other != i && (chooses || s.dropsChoiceOf(stances[other])) {
				pairs = append(pairs, [2]int{i, other})
			}
		}
	}
	return pairs
}

// against returns the stems of each thing that the entry rules out.
func (s Stance) against() []Subject {
	all := []Subject{s.refused}
	for _, option := range s.options {
		all = append(all, option.Stems)
	}
	return all
}
