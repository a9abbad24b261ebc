package curate

import (
	"math"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/match"
)

// Score says how much a fact is worth keeping. All but HalfLife run from 0 to 1.
type Score struct {
	// Recency halves with every HalfLife days since it was last written or recalled.
	Recency  float64 `json:"recency"`
	HalfLife int     `json:"half_life_days"`
	// Relevance is 1 if a recent session was about it.
	Relevance float64 `json:"relevance"`
	// Confidence grows with a reason, with repetition and with confirmation.
	Confidence float64 `json:"confidence"`
	Total      float64 `json:"total"`
}

// worthKeeping is the least Total at which an entry stays.
const worthKeeping = 0.35

// How fast a fact ages, in days to half its worth.
const (
	passing  = 14
	ordinary = 45
	standing = 180
)

func newScore(text string, days int, relevance, confidence float64) *Score {
	round := func(x float64) float64 { return math.Round(100*x) / 100 }
	life := halfLife(text)
	recency := math.Exp2(-float64(max(days, 0)) / float64(life))
	return &Score{round(recency), life, round(relevance), round(confidence), round(0.5*recency + 0.3*relevance + 0.2*confidence)}
}

// halfLife tells the state of the moment from a standing rule by its words.
func halfLife(text string) int {
	switch {
	case match.IsPassing(text):
		return passing
	case match.IsRule(text):
		return standing
	}
	return ordinary
}

func confidence(e entry.Entry) float64 {
	c := 0.6
	if e.Kind == entry.Assumption && e.Confirmed == "" {
		c = 0.3
	}
	for _, support := range []string{e.Why, e.Updated, e.Confirmed} {
		if support != "" {
			c += 0.2
		}
	}
	return min(c, 1)
}

// recentDays is how far back a session counts as current work.
const recentDays = 30

// current reports whether a recent line has at least half of text's subject.
// Less than that is chance.
func (d *dreamer) current(text string) bool {
	if d.recent == nil {
		d.recent = map[string][]int{}
		for i, since := len(d.lines)-1, dates.Add(d.from, -recentDays); i >= 0 && d.lines[i].day >= since; i-- {
			for _, stem := range d.lines[i].stems {
				d.recent[stem] = append(d.recent[stem], i)
			}
		}
	}
	stems := match.SubjectOf(text)
	enough, shared := max(min(2, len(stems)), (len(stems)+1)/2), make([]uint16, len(d.lines))
	for _, stem := range stems {
		for _, i := range d.recent[stem] {
			shared[i]++
			if int(shared[i]) >= enough {
				return true
			}
		}
	}
	return false
}
