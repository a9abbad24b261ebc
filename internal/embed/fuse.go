package embed

import (
	"cmp"
	"slices"
)

const (
	// A word score is divided by the best one plus wordDoubt, in the units of
	// BM25, where one uncommon word earns about 5. So when the best match is a
	// stray word, meaning decides, and when many words match, they do.
	wordDoubt = 20

	// meaningWeight is what the closest entry earns, unless its cosine is under
	// closeCosine: when nothing is close, even the closest earns less.
	meaningWeight = 0.4
	closeCosine   = 0.3

	// Notes that were written together name their subject once. So an entry
	// takes part of its meaning from each of the two before it, and from the
	// closest one in its block.
	earlierEntries = 2
	earlierShare   = 0.15
	blockShare     = 0.2

	// unrelatedCosine is the least that an entry needs if no word matched.
	unrelatedCosine = 0.15
	// loneCosine is that for a query of a word or two. The model makes
	// something of any letters, and what it finds for a name is filler.
	loneCosine = 0.35
)

// Candidate is what the two searches found out about an entry.
type Candidate struct {
	// Words is the word index's own score, not rescaled, and 0 if no word matched.
	Words float64
	// Cosine is the entry's similarity to the query.
	Cosine float32
	// Block is shared by consecutive candidates from one session block, which
	// must be in the order of their file. It is 0 for a separate fact.
	Block int
	// Exact says that the entry has all the words of a query of a word or two.
	Exact bool
}

// Ranked is a candidate's place in the fused ranking.
type Ranked struct {
	Index int // among the candidates
	Score float64
}

// Fuse ranks candidates by words and meaning together, best first, with ties in
// the order given. It leaves out those that match neither way. Pass every entry
// that the filters allow, matched or not. terse says that the query is a word or two.
func Fuse(candidates []Candidate, terse bool) []Ranked {
	least := float32(unrelatedCosine)
	if terse {
		least = loneCosine
	}
	bestWords, bestCosine := 0.0, closeCosine
	for _, c := range candidates {
		bestWords, bestCosine = max(bestWords, c.Words), max(bestCosine, float64(c.Cosine))
	}
	var ranking []Ranked
	for start := 0; start < len(candidates); {
		block := firstBlock(candidates[start:])
		closest := slices.MaxFunc(block, func(a, b Candidate) int { return cmp.Compare(a.Cosine, b.Cosine) })
		for i, c := range block {
			if c.Words > 0 || c.Cosine >= least {
				meaning := float64(inContext(block, i, closest.Cosine)) / bestCosine
				score := c.Words/(bestWords+wordDoubt) + meaningWeight*max(meaning, 0)
				if c.Exact {
					score += meaningWeight // so that meaning alone never passes it
				}
				ranking = append(ranking, Ranked{start + i, score})
			}
		}
		start += len(block)
	}
	slices.SortFunc(ranking, func(a, b Ranked) int { return cmp.Or(cmp.Compare(b.Score, a.Score), a.Index-b.Index) })
	return ranking
}

// firstBlock treats a separate fact as a block of its own.
func firstBlock(candidates []Candidate) []Candidate {
	n := 1
	for n < len(candidates) && candidates[0].Block != 0 && candidates[n].Block == candidates[0].Block {
		n++
	}
	return candidates[:n]
}

// inContext moves the cosine of block[i] towards those of its neighbours.
func inContext(block []Candidate, i int, closest float32) float32 {
	own := block[i].Cosine
	cosine := own + blockShare*(closest-own)
	for _, earlier := range block[max(0, i-earlierEntries):i] {
		cosine += earlierShare * (earlier.Cosine - own)
	}
	return cosine
}
