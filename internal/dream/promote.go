package dream

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/terms"
	"github.com/daybook/daybook/sessionlog"
)

const (
	// leastSessions is how many sessions must say a thing before it is worth a note.
	leastSessions = 3
	// leastTelling is how many of its words must say what it is about.
	leastTelling = 2
	maxNote      = 300
)

// line is something that a session said.
type line struct {
	text, day, session string
	stems              []string
	// states is set where a line can be a fact, as opposed to a plan or a record of work.
	states bool
}

func (d *Dreamer) readLogs(files []string) {
	for _, file := range files {
		for _, b := range d.view.Blocks(file) {
			if b.Kind() == sessionlog.ChangeBlock {
				continue
			}
			d.Sessions++
			day := store.Day(file)
			// Checkpoints of one session on one day repeat each other.
			session := day + cmp.Or(b.Session, b.Title)
			for _, section := range b.Sections {
				states := section.Name != sessionlog.Archived && (section.Unknown || slices.Contains([]string{sessionlog.Summary, sessionlog.Topics, sessionlog.NextSession}, section.Name) ||
					b.ID == "" && section.Name == sessionlog.Notes)
				for _, e := range section.Entries {
					d.lines = append(d.lines, line{e.Text, day, session, subject(e.Text), states && len(e.Text) <= maxNote})
				}
			}
		}
	}
}

// promotions proposes a note for what several sessions have said and no entry does.
func (d *Dreamer) promotions() []Finding {
	subjects := make([][]string, len(d.lines))
	for i, l := range d.lines {
		if l.states && len(l.stems) > leastTelling && len(slices.DeleteFunc(slices.Clone(l.stems), terms.Everyday)) >= leastTelling {
			subjects[i] = l.stems
		}
	}
	recurring := groups(subjects)
	slices.SortStableFunc(recurring, func(a, b []int) int { return len(b) - len(a) })
	var found []Finding
	for i, tried := 0, 0; i < len(recurring) && len(found) < d.most && tried < 3*d.most; i++ {
		if f, last, ok := d.promotion(recurring[i]); ok {
			if tried++; !d.known(last) {
				found = append(found, f)
			}
		}
	}
	return found
}

func (d *Dreamer) promotion(group []int) (f Finding, last line, ok bool) {
	sessions, first, last := map[string]bool{}, d.lines[group[0]], d.lines[group[len(group)-1]]
	for _, i := range group {
		sessions[d.lines[i].session] = true
	}
	if len(sessions) < leastSessions {
		return f, last, false
	}
	id := func(i int) string { return local.ProposalID("promote " + d.lines[i].text) }
	days := dates.Between(last.day, d.from)
	relevance := 0.0
	if days <= recentDays {
		relevance = 1
	}
	score := newScore(last.text, days, relevance, min(0.2*float64(len(sessions)), 1))
	if score.Total < worthKeeping || slices.ContainsFunc(group, func(i int) bool { return d.settled[id(i)] }) {
		return f, last, false
	}
	text, _ := secret.Redact(last.text)
	return Finding{local.Proposal{
		ID: id(group[len(group)-1]), Text: "add the note \"" + text + "\"",
		Reason: fmt.Sprintf("said in %d sessions since %s", len(sessions), first.day),
		Ops:    []memory.Op{{Verb: memory.Add, Entry: entry.Entry{Kind: entry.Note, Text: text}}},
	}, Promote, score}, last, true
}

// known reports whether an entry, open or closed, says what a line does.
func (d *Dreamer) known(l line) bool {
	if d.lowered == nil {
		for _, e := range d.view.Entries(entry.Writable()...) {
			d.texts, d.lowered = append(d.texts, e.Text), append(d.lowered, strings.ToLower(e.Text))
		}
	}
	for i, text := range d.lowered {
		// Stemming every entry would cost far more than this first look.
		missed := 0
		for _, stem := range l.stems {
			if !strings.Contains(text, stem[:min(len(stem), 3)]) {
				if missed++; 2*missed > len(l.stems) {
					break
				}
			}
		}
		if 2*missed <= len(l.stems) {
			if stems := subject(d.texts[i]); alike(stems, l.stems) || 5*common(stems, l.stems) >= 4*len(l.stems) {
				return true
			}
		}
	}
	return false
}
