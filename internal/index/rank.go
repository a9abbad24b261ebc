package index

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/index/segment"
)

const (
	// poolSize is how many of the best hits SuccessorsFirst reorders. It does
	// not depend on the limit, so that a longer list starts like a shorter one.
	poolSize = 24
	// rivalShare is how much of an older fact's score a newer one needs to pass it.
	rivalShare = 0.7
)

// candidate is a scored document that has not been read.
type candidate struct {
	score      float32
	date       segment.Day
	fields     segment.Field
	retired    bool
	matched    uint32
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
	if len(s.terms) == 0 && !s.listing {
		return nil, nil
	}
	largest := 0
	for _, sh := range s.shards {
		largest = max(largest, sh.Docs)
	}
	sc := scorer{search: s, tallies: make([]tally, largest)}
	best := leaders{size: max(min(s.Limit, s.docs), poolSize), compare: s.compare}
	for i, sh := range s.shards {
		if err := sc.score(i); err != nil {
			return nil, sh.failed(err)
		}
		for p := range sh.Parts {
			if sh.live[p] {
				sc.collect(&best, i, &sh.Parts[p])
			}
		}
	}
	best.trim()
	return best.list, nil
}

// collect offers the documents of a part that match and pass the filters.
func (s *scorer) collect(best *leaders, shard int, part *segment.Part) {
	for doc := part.First; doc < part.First+part.Docs; doc++ {
		t := &s.tallies[doc]
		if t.matched == 0 && !s.listing || int(t.met) < len(s.required) {
			continue
		}
		row := s.rows.At(doc)
		if !s.allows(row) || s.listing && s.period.first != 0 && s.period.nearness(row.Date()) < 1 {
			continue
		}
		if score := s.total(t, row); score >= best.floor {
			best.add(candidate{score, row.Date(), t.fields, s.retired(row), t.matched, shard, doc, part})
		}
	}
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
	if l.list = append(l.list, c); len(l.list) >= 2*l.size {
		l.trim()
	}
}

func (l *leaders) trim() {
	slices.SortFunc(l.list, l.compare)
	if len(l.list) >= l.size {
		l.list, l.floor = l.list[:l.size], l.list[l.size-1].score
	}
}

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

// replaces reports whether one separate fact is a later word on another's
// subject: it began on the day that the other was closed, or it answers all
// that the other does, nearly as well. People seldom mark what they replace.
func replaces(newer, old *Hit) bool {
	if newer.Block != 0 || old.Block != 0 || newer.Kind != old.Kind || newer.Index != old.Index || newer.Date == "" {
		return false
	}
	if old.Closed && old.Until == newer.Date && newer.Until != old.Until {
		return true
	}
	if old.Date == "" || len(old.Words) == 0 || newer.Date <= old.Date || newer.Score < rivalShare*old.Score || old.InText && !newer.InText {
		return false
	}
	return !slices.ContainsFunc(old.Words, func(word string) bool { return !slices.Contains(newer.Words, word) })
}
