package textdiff

import (
	"slices"
	"time"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Common returns the positions of the elements that a and b share, in order.
func Common[K comparable](a, b []K) [][2]int {
	var head, tail [][2]int
	for len(head) < min(len(a), len(b)) && a[len(head)] == b[len(head)] {
		head = append(head, [2]int{len(head), len(head)})
	}
	endA, endB := len(a), len(b)
	for endA > len(head) && endB > len(head) && a[endA-1] == b[endB-1] {
		endA, endB = endA-1, endB-1
		tail = append(tail, [2]int{endA, endB})
	}
	slices.Reverse(tail)
	start := len(head)
	runes, places := shared(a[start:endA], b[start:endB])
	for _, p := range matches(runes[0], runes[1]) {
		head = append(head, [2]int{start + places[0][p[0]], start + places[1][p[1]]})
	}
	return append(head, tail...)
}

// matches is Common for lists that have been turned into runes, which go-diff compares.
func matches(a, b []rune) [][2]int {
	if pairs, ok := inOrder(a, b); ok {
		return pairs
	}
	dmp := diffmatchpatch.New()
	dmp.DiffTimeout = 2 * time.Second // after that the rest counts as changed: a longer diff, but a correct one
	var pairs [][2]int
	i, j := 0, 0
	for _, d := range dmp.DiffMainRunes(a, b, false) {
		for range utf8.RuneCountInString(d.Text) {
			if d.Type == diffmatchpatch.DiffEqual {
				pairs = append(pairs, [2]int{i, j})
			}
			if d.Type != diffmatchpatch.DiffInsert {
				i++
			}
			if d.Type != diffmatchpatch.DiffDelete {
				j++
			}
		}
	}
	return pairs
}

// inOrder matches two orderings of the same distinct elements by their longest
// increasing run, where a diff would take quadratic time.
func inOrder(a, b []rune) (pairs [][2]int, ok bool) {
	inA := make(map[rune]int, len(a))
	for i, r := range a {
		inA[r] = i
	}
	if len(inA) != len(a) || len(b) != len(a) || len(a) == 0 {
		return nil, false
	}
	var ends []int                // ends[n] is where in b the best run of n+1 elements ends
	before := make([]int, len(b)) // before[j] precedes j in its run, or is -1
	for j, r := range b {
		n, _ := slices.BinarySearchFunc(ends, inA[r], func(end, i int) int { return inA[b[end]] - i })
		before[j] = -1
		if n > 0 {
			before[j] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, j)
		}
		ends[n] = j
	}
	for j := ends[len(ends)-1]; j >= 0; j = before[j] {
		pairs = append(pairs, [2]int{inA[b[j]], j})
	}
	slices.Reverse(pairs)
	return pairs, true
}

// shared gives a rune to each element that both lists have, and returns the
// lists as those runes with their positions. The others can never match.
func shared[K comparable](a, b []K) (runes [2][]rune, places [2][]int) {
	const firstAfterSurrogates = 0xe000 // go-diff turns runes into strings, which cannot hold a surrogate
	codes := make(map[K]rune, len(a))
	for _, k := range a {
		codes[k] = 0
	}
	next := rune(firstAfterSurrogates)
	for _, k := range b {
		if code, ok := codes[k]; ok && code == 0 && next <= utf8.MaxRune {
			codes[k], next = next, next+1
		}
	}
	for s, list := range [][]K{a, b} {
		for i, k := range list {
			if code := codes[k]; code != 0 {
				runes[s], places[s] = append(runes[s], code), append(places[s], i)
			}
		}
	}
	return runes, places
}
