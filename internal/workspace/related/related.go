// Package related finds the open entries that something newer may have overtaken: a new
// decision or note, a later decision in the log, or a commit. It only finds candidates.
// Whoever reads them judges.
package related

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/history"
	"github.com/daybook/daybook/internal/workspace/report"
)

// A write lists perSource entries for each new decision, note or commit, and most in all.
const (
	perSource = 3
	most      = 10
	// faint is the score under which a commit has seldom finished an entry.
	faint = 0.1
	// maxSources bounds the work for a very large handoff.
	maxSources = 50
)

// Search holds what was open before a write.
type Search struct {
	lasting, work []*memory.Entry
	commits       []git.Commit
}

// Among prepares a search for what operations will add to a memory.
func Among(view *memory.Memory, ops []memory.Op) *Search {
	s := &Search{}
	if addsSource(ops) {
		s.lasting = view.OpenRefs(lastingKinds()...)
	}
	return s
}

// Preload has the files that Among will need parsed side by side, before a write asks for one after another.
func Preload(view *memory.Memory, ops []memory.Op) {
	if addsSource(ops) {
		view.Preload(append(lastingKinds(), entry.Thread)...)
	}
}

func lastingKinds() []entry.Kind {
	return []entry.Kind{entry.Assumption, entry.Skip, entry.Note, entry.Decision}
}

func addsSource(ops []memory.Op) bool {
	return slices.ContainsFunc(ops, func(op memory.Op) bool { return op.Verb == memory.Add && isSource(op.Entry.Kind) })
}

// Before leaves out the entries of later days, which a write of that day cannot replace.
func (s *Search) Before(day string) {
	s.lasting = slices.DeleteFunc(s.lasting, func(e *memory.Entry) bool { return e.Date > day })
}

func isSource(kind entry.Kind) bool { return kind == entry.Decision || kind == entry.Note }

// AddCommits makes the search cover the commits since the user's last end too.
func (s *Search) AddCommits(ctx context.Context, ws *workspace.Workspace, view *memory.Memory) {
	s.work = view.OpenRefs(entry.Task, entry.Weekly, entry.Blocker, entry.Priority, entry.Thread)
	if len(s.work) > 0 {
		s.commits = sinceLastEnd(ctx, ws, view)
	}
}

// candidate is a related entry, with its score and its place among those of its source.
type candidate struct {
	report.Related
	score float64
	place int
}

// Find returns the entries related to what the write has added, and to the commits, best
// first. It leaves out those that the write has dealt with. It is safe to call on nil.
func (s *Search) Find(written []report.Changed) []report.Related {
	related := []report.Related{}
	if s == nil {
		return related
	}
	touched := map[string]bool{}
	var added []*entry.Entry
	for _, e := range written {
		touched[e.ID] = true
		if e.Outcome == memory.Added && isSource(e.Kind) && len(added) < maxSources {
			added = append(added, &entry.Entry{ID: e.ID, Kind: e.Kind, Text: e.Text, Why: e.Why, Rejected: e.Rejected})
		}
	}
	found := append(replacedBy(added, untouched(s.lasting, touched)), finishedBy(s.commits, untouched(s.work, touched))...)
	// Each source gets its best in before any gets its second.
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Or(a.place-b.place, cmp.Compare(b.score, a.score)) })
	var kept []candidate
	for _, c := range found {
		at := slices.IndexFunc(kept, func(have candidate) bool { return have.ID == c.ID })
		if at >= 0 && c.score > kept[at].score {
			kept[at] = c
		} else if at < 0 && len(kept) < most {
			kept = append(kept, c)
		}
	}
	slices.SortStableFunc(kept, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	for _, c := range kept {
		c.Text, c.Because, c.Remark = redact.Line(c.Text), redact.Line(c.Because), redact.Line(c.Remark)
		related = append(related, c.Related)
	}
	return related
}

func untouched(entries []*memory.Entry, touched map[string]bool) []*entry.Entry {
	var rest []*entry.Entry
	for _, e := range entries {
		if !touched[e.ID] {
			rest = append(rest, &e.Entry)
		}
	}
	return rest
}

// replacedBy ranks older entries for each new one. A change of mind tends to come soon, so
// the latest get a little more, and one whose rejected option is now chosen leads.
func replacedBy(added, older []*entry.Entry) []candidate {
	if len(added) == 0 {
		return nil
	}
	const judged, recency = 30, 0.2
	ranker := match.NewRanker(older)
	var found []candidate
	for _, e := range added {
		scores := ranker.Scores(match.OfEntry(e))
		for i, r := range scores {
			scores[i].Score *= 1 + recency*10/float64(10+len(older)-r.Index)
		}
		var own []candidate
		for _, r := range match.Best(scores, judged) {
			own = append(own, relate(e, older[r.Index], r.Score))
		}
		slices.SortStableFunc(own, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
		for place, c := range own[:min(len(own), perSource)] {
			c.place = place
			found = append(found, c)
		}
	}
	return found
}

func relate(added, old *entry.Entry, score float64) candidate {
	c := candidate{score: score, Related: report.Related{ID: old.ID, Kind: old.Kind, Text: old.Text, Relation: report.Replaces, By: added.ID, ByText: added.Text}}
	reversal, reverses := match.Reverses(added, old)
	switch verdict := match.Compare(added.Text, old.Text, false); {
	case reverses:
		c.Remark, c.score = "the new one "+reversal.Because, score+1
	case old.Kind != entry.Skip && (verdict == match.Repeats || verdict == match.MayRepeat):
		c.Relation, c.Remark = report.Repeats, "may be the same in other words"
	}
	c.Because = cmp.Or(c.Remark, sharing(added.Text+" "+added.Why+" "+added.Rejected, old))
	return c
}

func sharing(text string, e *entry.Entry) string {
	words := match.SharedWords(e.Text+" "+e.Why+" "+e.Rejected+" "+e.Next, text)
	return "shares the words " + cmp.Or(strings.Join(words[:min(len(words), 5)], ", "), "of its details")
}

func finishedBy(commits []git.Commit, work []*entry.Entry) []candidate {
	if len(commits) == 0 {
		return nil
	}
	ranker := match.NewRanker(work)
	var found []candidate
	for _, c := range commits {
		paths, subject := history.DriftCommit(c).Files, redact.Line(c.Subject)
		for place, r := range match.Best(ranker.Scores(match.OfCommit(c.Subject, c.Body(), paths)), perSource) {
			e := work[r.Index]
			because := fmt.Sprintf("commit %.7s (%s) %s", c.ID, page.Cut(subject, 72), sharing(c.Subject+" "+strings.Join(paths, " ")+" "+c.Body(), e))
			found = append(found, candidate{score: r.Score, place: place, Related: report.Related{
				ID: e.ID, Kind: e.Kind, Text: e.Text, Relation: report.Finished, Because: because, By: c.ID, ByText: subject, Faint: r.Score < faint,
			}})
		}
	}
	return found
}
