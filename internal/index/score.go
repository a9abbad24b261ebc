package index

import (
	"math/bits"
	"slices"

	"github.com/daybook/daybook/internal/index/segment"
)

// The ranking is BM25, with context from the block that a document is in.
const (
	// Entries are short and seldom repeat a word, so counts and lengths matter
	// less than BM25's usual 1.2 and 0.75 say.
	saturation   = 0.8
	lengthWeight = 0.3

	// What a match is worth, beside an exact one in a document's Text.
	detailWeight    = 0.7
	correctedWeight = 0.6
	everydayWeight  = 0.85

	// What a term is worth to a document that lacks it, when it is in the one
	// before, the one after, two away, or anywhere in the block. Notes that were
	// written together name their subject once.
	beforeWeight  = 0.7
	afterWeight   = 0.4
	furtherWeight = 0.25
	blockWeight   = 0.4

	// phraseWeight is the bonus for two terms that follow each other in both the
	// query and the document.
	phraseWeight = 0.3
	// labelWeight is the bonus for a document whose label the query names: it is
	// about that subject, where others only mention it.
	labelWeight = 0.4
	// periodWeight is the bonus for a date that the query names.
	periodWeight = 2
	// recencyWeight is the most that age can cost; half of it goes in recencyDays.
	recencyWeight = 0.1
	recencyDays   = 90
	// retiredWeight is what a closed or expired document keeps of its score.
	retiredWeight = 0.5
)

// tally is what a document has earned so far.
type tally struct {
	// own comes from the document's terms, and lent from its neighbours'.
	own, lent float32
	// block is the whole block's score. Only its first document has it.
	block    float32
	evidence evidence
	// matched has a bit for each term that the document holds.
	matched uint32
	// position is that of the latest term matched.
	position uint8
	fields   segment.Field
	// met counts the filter's required groups that it meets.
	met uint16
}

func (t *term) weight() float32 {
	w := t.idf
	if t.corrected {
		w *= correctedWeight
	}
	if t.everyday {
		w *= everydayWeight
	}
	return w
}

// scorer scores one shard after another in the same memory, which the next search uses again.
type scorer struct {
	*search
	rows    segment.Rows
	rowBuf  []byte
	tallies []tally
}

// score returns the numbers of the shard's parts that can hold a hit, and tallies their documents.
func (s *scorer) score(shard int) (from, to int, err error) {
	sh := s.shards[shard]
	from, to, err = s.span(sh, &s.buf)
	if err != nil || from == to {
		return 0, 0, err
	}
	s.rows, err = sh.Rows(&s.rowBuf)
	if err != nil {
		return 0, 0, err
	}
	first, end := sh.Parts[from].First, sh.Parts[to-1].First+sh.Parts[to-1].Docs
	s.tallies = slices.Grow(s.tallies[:0], sh.Docs)[:sh.Docs]
	clear(s.tallies[first:end])
	for t := range s.terms {
		postings, err := sh.Postings(s.terms[t].lists[shard], &s.buf)
		if err != nil {
			return 0, 0, err
		}
		postings = postings.Within(first, end)
		s.credit(t, postings)
		s.lend(s.terms[t].weight(), postings)
	}
	return from, to, s.require(sh, s.tallies, &s.buf)
}

// credit scores a term for the documents that hold it.
func (s *scorer) credit(t int, postings segment.Postings) {
	term := &s.terms[t]
	weight := term.weight()
	var phrase float32
	if t > 0 && !term.extra && term.position == s.terms[t-1].position+1 {
		phrase = phraseWeight * min(weight, s.terms[t-1].weight())
	}
	for i := range postings.Len() {
		p := postings.At(i)
		tally, count := &s.tallies[p.Doc()], float32(p.Count())
		norm := 1 - lengthWeight + lengthWeight*float32(s.rows.At(p.Doc()).Length())/s.meanLength
		gain := weight * count * (saturation + 1) / (count + saturation*norm)
		if p.Fields() == segment.Detail {
			gain *= detailWeight
		}
		matchedPreviousTerm := bits.Len32(tally.matched) == t
		follows := phrase > 0 && matchedPreviousTerm && p.Position() == int(tally.position)+1
		if follows {
			gain += phrase
		}
		tally.evidence.add(term, p, follows)
		tally.own += gain
		tally.matched |= 1 << t
		tally.position = uint8(p.Position())
		tally.fields |= p.Fields()
	}
}

// lend scores a term for the blocks that hold it, and for the documents near
// one that does. The postings of a block are consecutive.
func (s *scorer) lend(weight float32, postings segment.Postings) {
	for i, n := 0, postings.Len(); i < n; {
		doc := postings.At(i).Doc()
		block := s.rows.At(doc).Block()
		if block == 0 {
			i++
			continue
		}
		s.spread(weight, block, none, doc)
		count := float32(0)
		for ; i < n && s.rows.At(postings.At(i).Doc()).Block() == block; i++ {
			next := none
			if i+1 < n && s.rows.At(postings.At(i+1).Doc()).Block() == block {
				next = postings.At(i + 1).Doc()
			}
			s.spread(weight, block, postings.At(i).Doc(), next)
			count++
		}
		s.tallies[block-1].block += weight * count * (saturation + 1) / (count + saturation)
	}
}

// none stands for no document. It is so far below 0 that no real document is
// within two places of it.
const none = -10

// spread lends a term to the documents between two that hold it. One that is near
// both is credited once, with the larger share.
func (s *scorer) spread(weight float32, block, prev, next int) {
	offer := func(doc int) {
		if doc < 0 || doc >= len(s.tallies) || s.rows.At(doc).Block() != block {
			return
		}
		share := float32(furtherWeight)
		switch doc {
		case prev + 1:
			share = beforeWeight
		case next - 1:
			share = afterWeight
		}
		s.tallies[doc].lent += weight * share
	}
	for doc := prev + 1; prev != none && doc <= prev+2 && doc != next; doc++ {
		offer(doc)
	}
	for doc := next - 1; next != none && doc >= next-2 && doc > prev+2; doc-- {
		offer(doc)
	}
}

// earned returns what a document has from its words and from those around it.
func (s *scorer) earned(t *tally, row segment.Row) float32 {
	// A separate fact is a block of its own, so that it competes on equal terms.
	block := t.own
	if row.Block() != 0 {
		block = s.tallies[row.Block()-1].block
	}
	score := t.own + t.lent + blockWeight*block
	if s.listing {
		score = 1
	}
	if t.fields&segment.Label != 0 {
		score *= 1 + labelWeight
	}
	return score
}

// total returns a document's final score. Only a date that the query names can raise what it has earned.
func (s *scorer) total(earned float32, row segment.Row) float32 {
	score := earned * (1 + periodWeight*s.period.nearness(row.Date()))
	age := float32(recencyDays) // for an undated document
	if row.Date() != 0 {
		age = max(float32(s.day)-float32(row.Date()), 0)
	}
	score *= 1 - recencyWeight*age/(age+recencyDays)
	if s.retired(row) {
		score *= retiredWeight
	}
	return score
}
