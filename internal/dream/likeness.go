package dream

import (
	"cmp"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"

	"github.com/daybook/daybook/internal/terms"
)

// sameSubject is the share of their stems that two texts need in common.
const sameSubject = 0.6

// maxCompared bounds how many groups a text is compared with for one of its stems.
const maxCompared = 50

// subject returns the distinct stems of text, sorted.
func subject(text string) []string {
	stems := terms.Of(text[:min(len(text), 1000)])
	slices.Sort(stems)
	return slices.Compact(stems)
}

// common counts what two sorted lists share.
func common(a, b []string) (n int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, n = a[1:], b[1:], n+1
		}
	}
	return n
}

func alike(a, b []string) bool {
	n := common(a, b)
	return n >= 2 && float64(n) >= sameSubject*float64(len(a)+len(b)-n)
}

// groups returns the sets of two or more subjects that are like the first of
// them, by index. Two that are alike must share one of their rarest stems, so
// only those are looked up, and the work stays linear.
func groups(subjects [][]string) [][]int {
	count := map[string]int{}
	marks, seed := make([]uint64, len(subjects)), maphash.MakeSeed()
	for i, stems := range subjects {
		for _, stem := range stems {
			count[stem]++
			marks[i] |= 1 << (maphash.String(seed, stem) % 64)
		}
	}
	// Each bit in which two marks differ is a stem that only one of the two has,
	// which rules out most pairs at once.
	similar := func(i, j int) bool {
		differing := float64(bits.OnesCount64(marks[i] ^ marks[j]))
		return differing*(1+sameSubject) <= (1-sameSubject)*float64(len(subjects[i])+len(subjects[j]))+1e-9 && alike(subjects[i], subjects[j])
	}
	var all [][]int
	led := map[string][]int{}
	for i, stems := range subjects {
		rare := slices.SortedStableFunc(slices.Values(stems), func(a, b string) int { return cmp.Compare(count[a], count[b]) })
		rare = rare[:min(len(rare), len(rare)-int(math.Ceil(sameSubject*float64(len(rare))-1e-9))+1)]
		joined := slices.ContainsFunc(rare, func(stem string) bool {
			near := led[stem][max(0, len(led[stem])-maxCompared):]
			at := slices.IndexFunc(near, func(g int) bool { return similar(i, all[g][0]) })
			if at >= 0 {
				all[near[at]] = append(all[near[at]], i)
			}
			return at >= 0
		})
		if !joined {
			for _, stem := range rare {
				led[stem] = append(led[stem], len(all))
			}
			all = append(all, []int{i})
		}
	}
	return slices.DeleteFunc(all, func(g []int) bool { return len(g) < 2 })
}
