package index

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/index/segment"
)

// candidate is a scored document that has not been read.
type candidate struct {
	score      float32
	date       segment.Day
	fields     segment.Field
	retired    bool
	matched    uint32
	evidence   float32
	shard, doc int
	part       *segment.Part
}

// compare puts better candidates first. Ties never depend on which segment holds what.
func (s *search) compare(a, b candidate) int {
	if c := cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.date, a.date)); c != 0 {
		return c
	}
	return cmp.Or(s.owners[a.shard]-s.owners[b.shard], strings.Compare(b.part.Key, a.part.Key),
		a.part.Number-b.part.Number, a.doc-b.doc)
}

// rank returns the best candidates of all shards, in order.
func (s *search) rank() ([]candidate, error) {
	if len(s.shards) == 0 || len(s.terms) == 0 && !s.listing {
		return nil, nil
	}
	sc := s.scorer()
	best := leaders{size: max(min(s.Limit, s.docs), poolSize), compare: s.compare}
	for i, sh := range s.shards {
		from, to, err := sc.score(i)
		if err != nil {
			return nil, sh.failed(err)
		}
		for p := from; p < to; p++ {
			if sh.live[p] {
				sc.collect(&best, i, &sh.Parts[p])
			}
		}
	}
	best.trim()
	return best.list, nil
}

// scorer returns the one that the first index keeps. The search must have a shard.
func (s *search) scorer() *scorer {
	sc := &s.indexes[0].scorer
	sc.search = s
	return sc
}

// collect offers the documents of a part that match and pass the filters.
func (s *scorer) collect(best *leaders, shard int, part *segment.Part) {
	for doc := part.First; doc < part.First+part.Docs; doc++ {
		t := &s.tallies[doc]
		found := t.matched != 0 || s.listing
		if !found || int(t.met) < len(s.required) {
			continue
		}
		row := s.rows.At(doc)
		earned := s.earned(t, row)
		cannotLead := s.period == period{} && earned < best.floor
		if cannotLead || !s.allows(row) || s.outsideListedPeriod(row) {
			continue
		}
		if score := s.total(earned, row); score >= best.floor {
			best.add(candidate{score, row.Date(), t.fields, s.retired(row), t.matched, t.evidence.sum(row), shard, doc, part})
		}
	}
}

// outsideListedPeriod reports whether the query only names some days, and the
// document is not of one of them.
func (s *search) outsideListedPeriod(row segment.Row) bool {
	return s.listing && s.period.first != 0 && s.period.nearness(row.Date()) < 1
}

// leaders keeps the best candidates offered to it.
type leaders struct {
	list    []candidate
	size    int
	compare func(a, b candidate) int
	// floor is a score that enough candidates have reached.
	floor float32
}

func (l *leaders) add(c candidate) {
	l.list = append(l.list, c)
	if len(l.list) >= 2*l.size {
		l.trim()
	}
}

func (l *leaders) trim() {
	slices.SortFunc(l.list, l.compare)
	if len(l.list) >= l.size {
		l.list, l.floor = l.list[:l.size], l.list[l.size-1].score
	}
}
