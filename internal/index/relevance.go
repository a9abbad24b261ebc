package index

import (
	"strings"

	"github.com/daybook/daybook/internal/text/terms"
)

// Scores do not carry from one store to another, so relevance is judged in
// another unit: the worth of a word that only one document has.
const (
	// minWorth is what the matched words must add up to.
	minWorth = 0.9
	// minShare is how much of the prompt's worth they must cover.
	minShare = 0.3
	// maxAsked caps the prompt's worth, since a long one has several subjects.
	maxAsked = 8
	// loneShare and loneWorth are the same limits for a direct question, which
	// one word can answer.
	loneShare = 0.6
	loneWorth = 0.5

	everydayWorth = 0.25
	// unknownWorth is for a word of the prompt that no document has.
	unknownWorth = 0.6
	// priorDocs are imagined to be in every store and to match nothing. Without
	// them, a word in two entries of five would pass for common.
	priorDocs = 100
)

// judge decides whether a match is worth showing to someone who did not search.
type judge struct {
	docs     int
	asked    float32 // the worth of the whole prompt
	question bool
	// contentWords counts the words of the prompt that are not everyday ones.
	contentWords int
}

func (s *search) newJudge(text string) judge {
	j := judge{docs: s.docs + priorDocs, question: asks(text)}
	for i := range s.terms {
		if t := &s.terms[i]; t.docs > 0 || !t.extra {
			j.asked += j.worth(t)
			if !t.everyday {
				j.contentWords++
			}
		}
	}
	j.asked = min(j.asked, maxAsked)
	return j
}

func (j judge) worth(t *term) float32 {
	worth := idf(t.docs, j.docs) / idf(1, j.docs)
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

// relevant reports whether a document is worth showing, given the terms that it
// matched, whether it is a separate fact, and whether its label matched.
func (j judge) relevant(matched []*term, fact, label bool) bool {
	var worth float32
	contentWords := 0
	for _, t := range matched {
		worth += j.worth(t)
		if !t.everyday {
			contentWords++
		}
	}
	if contentWords >= 2 && worth >= minWorth && worth >= minShare*j.asked {
		return true
	}
	// Less is enough when it is most of what was asked, as in "why Postgres?".
	// Logs are wordy, and would answer "any progress?" that way.
	answersQuestion := j.question && (fact || j.contentWords >= 2)
	namesFact := fact && label
	mostOfPrompt := contentWords >= 1 && worth >= loneWorth && worth >= loneShare*j.asked
	return (answersQuestion || namesFact) && mostOfPrompt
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
