package index

import (
	"cmp"
	"slices"
)

// wanted is a source and the parts of it that the index has.
type wanted struct {
	Source
	of   int   // how many parts it has; 0 if the index has none of them
	have []int // their numbers
}

// match marks one copy of each current part as live, and returns the sources
// that lack a part. Every process prefers the same copy, so two of them never
// delete each other's.
func (ix *Index) match(sources []Source) []wanted {
	type partID struct{ source, number int }
	byKey := make(map[string]int32, len(sources))
	for i, s := range sources {
		byKey[s.Key] = int32(i)
	}
	state := make([]struct{ of, found int32 }, len(sources))
	pieces := map[partID]bool{} // only for sources of several parts
	for _, s := range ix.shards {
		s.live = make([]bool, len(s.Parts))
		for i, p := range s.Parts {
			at, ok := byKey[p.Key]
			if !ok || sources[at].Version != p.Version {
				continue
			}
			st, id := &state[at], partID{int(at), p.Number}
			if st.found > 0 {
				splitDifferently := int(st.of) != p.Of
				repeated := p.Of == 1 || pieces[id]
				if splitDifferently || repeated {
					continue
				}
			}
			s.live[i] = true
			st.of = int32(p.Of)
			st.found++
			if p.Of > 1 {
				pieces[id] = true
			}
		}
	}
	have := map[int][]int{}
	for id := range pieces {
		have[id.source] = append(have[id.source], id.number)
	}
	var stale []wanted
	for i, st := range state {
		lacksPart := st.found == 0 || st.found < st.of
		if lacksPart && int(byKey[sources[i].Key]) == i { // of sources with one key, the last counts
			stale = append(stale, wanted{sources[i], int(st.of), have[i]})
		}
	}
	slices.SortFunc(stale, func(a, b wanted) int { return cmp.Compare(b.Key, a.Key) })
	return stale
}
