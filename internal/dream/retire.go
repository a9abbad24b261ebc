package dream

import (
	"fmt"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
)

// Nothing is retired as unused before it has left the briefing.
const (
	projectDays  = 30
	personalDays = 90
)

// retirements proposes closing what has expired, and what has gone unused and scores low.
func (d *Dreamer) retirements() []Finding {
	var found []Finding
	propose := func(e memory.Entry, occasion, reason string, score *Score) {
		id := local.ProposalID("retire " + e.ID + " " + occasion)
		if !d.settled[id] && !d.taken[e.ID] && len(found) < d.most {
			d.taken[e.ID] = true
			found = append(found, Finding{local.Proposal{
				ID: id, Text: fmt.Sprintf("retire the %s %s", e.Kind, quoted(e.Text)), Reason: reason, Ops: memory.Closing(e.Entry, "", d.store.Today()),
			}, Retire, score})
		}
	}
	candidates := d.Notes[:len(d.Notes):len(d.Notes)]
	for _, e := range d.entries {
		switch {
		case e.Closed || e.Kind.Work() || e.Kind == entry.Decision:
		case e.Expired(d.store.Today()):
			propose(e, e.Expires, "expired on "+e.Expires, nil)
		case e.Kind == entry.Assumption && len(candidates) < len(d.Notes)+glanceEach*d.most:
			candidates = append(candidates, e)
		}
	}
	for i := 0; i < len(candidates) && len(found) < d.most; i++ {
		if days, score := d.unused(candidates[i].Entry); score != nil {
			propose(candidates[i], "unused", fmt.Sprintf("not repeated or recalled for %d days, and no recent session is about it", days), score)
		}
	}
	return found
}

// unused returns an entry's score if it is too low. One that is pinned, undated
// or has a term of its own is never unused.
func (d *Dreamer) unused(e entry.Entry) (days int, score *Score) {
	if e.Pinned || e.Touched() == "" || e.Expires != "" || e.Conflict != "" {
		return 0, nil
	}
	days = dates.Between(max(e.Touched(), d.used[e.ID]), d.from)
	if days <= projectDays || d.store.Personal && days <= personalDays {
		return 0, nil
	}
	score = newScore(e.Text, days, 0, confidence(e))
	if score.Total >= worthKeeping || d.current(e.Text) {
		return 0, nil
	}
	return days, score
}
