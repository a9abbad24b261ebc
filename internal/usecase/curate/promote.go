package curate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/sessionlog"
)

const (
	// leastSessions is how many sessions must say a thing before it is worth a note.
	leastSessions = 3
	// leastContent is how many of its words must say what it is about.
	leastContent = 2
	maxNote      = 300
)

// line is something that a session said. Years of logs have very many, so it is kept small.
type line struct {
	*place
	text  string
	stems match.Subject
	// states is set where a line can be a fact, as opposed to a plan or a record of work.
	states bool
}

// place is a section of a handoff, which its lines share.
type place struct {
	block, section, day, session string
	at                           time.Time
}

func (d *dreamer) readLogs(files []string) {
	var ids []string
	withdrawn := memory.Withdrawals{}
	for b := range d.view.EachBlock(files) {
		withdrawn.Add(b)
		if b.Kind() == sessionlog.ChangeBlock {
			continue
		}
		day := store.Day(b.File)
		// Checkpoints of one session on one day repeat each other.
		session := day + cmp.Or(b.Session, b.Title)
		ids = append(ids, b.ID)
		for _, section := range b.Sections {
			in, states := &place{b.ID, section.Name, day, session, b.At}, statesFacts(b, section)
			for _, e := range section.Entries {
				d.lines = append(d.lines, line{in, e.Text, slices.Clone(match.SubjectOf(e.Text)), states && len(e.Text) <= maxNote})
			}
		}
	}
	d.sessions = len(slices.DeleteFunc(ids, withdrawn.Has))
	d.lines = slices.DeleteFunc(d.lines, func(l line) bool {
		return withdrawn.Has(l.block) || withdrawn.Covers(l.section, l.text, l.at)
	})
}

// statesFacts reports whether a section's lines can be facts that no entry holds yet.
func statesFacts(b memory.Block, section sessionlog.Section) bool {
	switch section.Name {
	case sessionlog.Archived:
		return false
	case sessionlog.Summary, sessionlog.Topics, sessionlog.NextSession:
		return true
	case sessionlog.Notes: // those of daybook's own blocks are entries already
		return b.ID == ""
	}
	return section.Unknown
}

// promotions proposes a note for what several sessions have said and no entry does.
func (d *dreamer) promotions() []finding {
	subjects := make([]match.Subject, len(d.lines))
	for i, l := range d.lines {
		if l.states && len(l.stems) > leastContent && len(l.stems.Content()) >= leastContent {
			subjects[i] = l.stems
		}
	}
	recurring := match.Groups(subjects, match.Most)
	slices.SortStableFunc(recurring, func(a, b []int) int { return len(b) - len(a) })
	inLikeWords := len(recurring)
	recurring = append(recurring, d.retold(subjects, recurring)...)
	var found []finding
	tries := 3 * d.most // known reads every entry
	for n, group := range recurring {
		if len(found) == d.most || tries == 0 {
			break
		}
		f, last, ok := d.promotion(group)
		if !ok {
			continue
		}
		tries--
		if !d.known(last) {
			f.doubtful = n >= inLikeWords
			found = append(found, f)
		}
	}
	return found
}

// retold returns the groups of lines that may be one fact in different words, apart from
// the lines that are in a large enough group already.
func (d *dreamer) retold(subjects []match.Subject, grouped [][]int) [][]int {
	contents := make([]match.Subject, len(subjects))
	for i, subject := range subjects {
		contents[i] = subject.Content()
	}
	for _, group := range grouped {
		for _, i := range group {
			if len(group) >= leastSessions {
				contents[i] = nil
			}
		}
	}
	var groups [][]int
	for _, group := range match.Groups(contents, match.Some) {
		if len(group) < leastSessions || len(groups) == d.most {
			continue
		}
		first := d.lines[group[0]].text
		groups = append(groups, slices.DeleteFunc(group, func(i int) bool { return match.Compare(first, d.lines[i].text, false) < match.MayRepeat }))
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) < leastSessions })
}

func (d *dreamer) promotion(group []int) (f finding, last line, ok bool) {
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
	return finding{Proposal: local.Proposal{
		ID: id(group[len(group)-1]), Text: "add the note \"" + text + "\"",
		Reason: fmt.Sprintf("said in %d sessions since %s", len(sessions), first.day),
		Ops:    []memory.Op{{Verb: memory.Add, Entry: entry.Entry{Kind: entry.Note, Text: text}}},
	}, Action: Promote, Score: score}, last, true
}

// known reports whether an entry, open or closed, says what a line does.
func (d *dreamer) known(l line) bool {
	if d.lowered == nil {
		for _, e := range d.view.Whole().AllRefs(entry.Writable()...) {
			d.texts, d.lowered = append(d.texts, e.Text), append(d.lowered, strings.ToLower(e.Text))
		}
	}
	for i, text := range d.lowered {
		// Stemming every entry would cost far more than this first look.
		missed := 0
		for _, stem := range l.stems {
			if !strings.Contains(text, stem[:min(len(stem), 3)]) {
				missed++
				if 2*missed > len(l.stems) {
					break
				}
			}
		}
		if 2*missed <= len(l.stems) {
			if l.stems.CoveredBy(match.SubjectOf(d.texts[i])) {
				return true
			}
		}
	}
	return false
}
