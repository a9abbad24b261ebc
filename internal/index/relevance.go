package index

import (
	"math"
	"strings"

	"github.com/daybook/daybook/internal/index/segment"
	"github.com/daybook/daybook/internal/text/terms"
)

// Scores do not carry from one store to another, so relevance is judged in
// another unit: the worth of a word that only one document has.
const (
	// MinEvidence is what the matched words should add up to.
	MinEvidence = 1.25
	// usualAsked is the worth of a prompt of one sentence. A longer one shares more words by chance.
	usualAsked = 4

	// loneShare is how much of a direct question one word must be to answer it, and loneWorth how rare.
	loneShare = 0.6
	loneWorth = 0.5

	everydayWorth = 0.2
	// unknownWorth is for a word of the prompt that no document has.
	unknownWorth = 0.6
	// phraseWorth is the bonus for two words that follow each other in both texts.
	phraseWorth = 0.2
	// overlapShare is what a piece of a word keeps when the piece before it has matched too.
	overlapShare = 0.4
	// detailShare is what a word keeps outside the Text of a document of up to shortLength words.
	// It falls from there, since a long document mentions much in passing.
	detailShare = 0.7
	shortLength = 30

	// priorDocs are imagined to be in every store and to match nothing. Without
	// them, a word in two entries of five would pass for common.
	priorDocs = 100
)

// evidence is the worth of the words that a document has, by where it has them.
type evidence struct{ text, detail float32 }

// add counts a term. follows says that it comes straight after the term before it.
func (e *evidence) add(t *term, p segment.Posting, follows bool) {
	worth := t.worth
	if t.piece && (follows || t.extra) {
		worth *= overlapShare
	} else if follows && !t.everyday {
		e.text += phraseWorth
	}
	if p.Fields() != segment.Detail {
		e.text += worth
		return
	}
	repeated := [...]float32{0, 1, 1.3, 1.55, 1.75} // a word that recurs is no passing mention
	e.detail += worth * repeated[min(p.Count(), len(repeated)-1)]
}

func (e evidence) sum(row segment.Row) float32 {
	if e.detail == 0 || row.Length() <= shortLength {
		return e.text + e.detail*detailShare
	}
	return e.text + e.detail*detailShare*fourthRoot(shortLength/float32(row.Length()))
}

func fourthRoot(x float32) float32 { return float32(math.Sqrt(math.Sqrt(float64(x)))) }

// judge measures how good a match is, for a caller that must decide whether to show it unasked.
type judge struct {
	asked    float32 // the worth of the whole prompt
	question bool
	// contentWords counts the words of the prompt that are not everyday ones.
	contentWords int
}

// newJudge also gives each term its worth.
func (s *search) newJudge(text string) judge {
	j := judge{question: asks(text)}
	for i := range s.terms {
		t := &s.terms[i]
		t.worth = t.worthAmong(s.docs + priorDocs)
		if t.docs > 0 || !t.extra {
			j.asked += t.worth
			if !t.everyday {
				j.contentWords++
			}
		}
	}
	return j
}

func (t *term) worthAmong(docs int) float32 {
	worth := idf(t.docs, docs) / idf(1, docs)
	if t.docs == 0 {
		worth = unknownWorth
	}
	switch {
	case t.everyday, t.docs == 0 && terms.Paired(t.word):
		return worth * everydayWorth
	case t.corrected:
		return worth * correctedWeight
	}
	return worth
}

// rate says of a hit how good the match is.
func (j judge) rate(h *Hit, matched []*term, c candidate) {
	var worth float32
	contentWords, corrected := 0, false
	for _, t := range matched {
		worth, corrected = worth+t.worth, corrected || t.corrected
		if !t.everyday {
			contentWords++
		}
	}
	h.Evidence = float64(c.evidence / fourthRoot(max(j.asked/usualAsked, 1)))
	h.Complete = contentWords > 0 && contentWords == j.contentWords && !corrected

	// Little is enough when it is most of what was asked, as in "why Postgres?".
	// Logs are wordy, and would answer "any progress?" that way.
	fact := h.Block == 0
	isAskedFor := j.question && (fact || j.contentWords >= 2) || fact && c.fields&segment.Label != 0
	h.Answers = isAskedFor && contentWords >= 1 && worth >= loneWorth && worth >= loneShare*j.asked
	// So is all that was said, although logs may have repeated those words until they are common.
	h.Answers = h.Answers || h.Complete && contentWords >= 2 && worth >= 2*loneWorth && c.fields&segment.Text != 0
	h.Shared = contentWords
}

// Passes reports whether the words alone make a hit worth showing unasked.
func (h Hit) Passes(minEvidence float64) bool {
	return h.Answers || h.Shared >= 2 && h.Evidence >= minEvidence
}

// asks reports whether text is a question.
func asks(text string) bool {
	text = strings.TrimSpace(text)
	first, _, _ := strings.Cut(text, " ")
	switch strings.TrimSuffix(strings.ToLower(first), "'s") {
	case "what", "why", "how", "where", "when", "which", "who":
		return true
	}
	return strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？")
}
