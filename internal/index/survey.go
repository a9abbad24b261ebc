package index

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/index/segment"
)

// Survey is Search for a caller that ranks by more than words. It returns every
// document that the filters allow, in the order of its source, with a Score of 0
// where no word matched. No two blocks have the same number.
func Survey(ctx context.Context, q Query, indexes ...*Index) (result Result, err error) {
	err = withRepair(ctx, indexes, func() error {
		result, err = newSearch(q, indexes).survey()
		return err
	})
	return result, err
}

// surveyed is the hits of one part.
type surveyed struct {
	owner int
	part  *segment.Part
	hits  []Hit
}

func (s *search) survey() (Result, error) {
	corrections, err := s.prepare()
	if err != nil {
		return Result{}, err
	}
	var parts []surveyed
	for i, sh := range s.shards {
		sc := s.scorer()
		from, to, err := sc.score(i)
		if err != nil {
			return Result{}, sh.failed(err)
		}
		for p := from; p < to; p++ {
			if !sh.live[p] {
				continue
			}
			hits, err := sc.all(i, &sh.Parts[p])
			if err != nil {
				return Result{}, sh.failed(err)
			}
			parts = append(parts, surveyed{s.owners[i], &sh.Parts[p], hits})
		}
	}
	return Result{s.join(parts), corrections, s.listing}, nil
}

// all returns the documents of a part that pass the filters.
func (s *scorer) all(shard int, part *segment.Part) ([]Hit, error) {
	docs, err := s.shards[shard].read(part, part.First, part.Docs, s.indexes[s.owners[shard]].Lines)
	hits := make([]Hit, 0, len(docs))
	for i, doc := range docs {
		t, row := &s.tallies[part.First+i], s.rows.At(part.First+i)
		if int(t.met) < len(s.required) || !s.allows(row) {
			continue
		}
		c := candidate{fields: t.fields, retired: s.retired(row), matched: t.matched, evidence: t.evidence.sum(row), shard: shard}
		if t.matched != 0 {
			c.score = s.total(s.earned(t, row), row)
		}
		hits = append(hits, s.hit(c, doc))
	}
	return hits, err
}

// join puts parts in the order that breaks a search's ties, and renumbers their blocks.
func (s *search) join(parts []surveyed) []Hit {
	slices.SortFunc(parts, func(a, b surveyed) int {
		return cmp.Or(a.owner-b.owner, strings.Compare(b.part.Key, a.part.Key), a.part.Number-b.part.Number)
	})
	hits, blocks := make([]Hit, 0, s.docs), 0
	for _, p := range parts {
		previous := 0
		for _, h := range p.hits {
			if h.Block != previous {
				blocks++
			}
			previous = h.Block
			if h.Block != 0 {
				h.Block = blocks
			}
			hits = append(hits, h)
		}
	}
	return hits
}
