package session

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/workspace/history"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/internal/workspace/report"
)

// propose notes a proposal, which identity tells from others of its source. It returns
// its id, and false if someone has settled it before.
func (r *Checked) propose(identity string, p local.Proposal) (id string, open bool) {
	p.ID = local.ProposalID(string(p.Source) + " " + identity)
	if r.settled[p.ID] {
		return p.ID, false
	}
	r.proposals = append(r.proposals, p)
	return p.ID, true
}

// keepProposals stores this check's proposals. Those about stale threads are made
// afresh each time, while a gap waits until someone settles it. An entry keeps only
// its first proposal, and only while it is open.
func (r *Checked) keepProposals(ctx context.Context, list local.Proposals, open []memory.Entry) error {
	unclaimed := map[string]bool{}
	for _, e := range open {
		unclaimed[e.ID] = true
	}
	earlier := slices.DeleteFunc(list.Waiting(), func(p local.Proposal) bool { return p.Source != local.FromGap || len(p.Ops) == 0 })
	var kept []local.Proposal
	for _, p := range append(earlier, r.proposals...) {
		if id := p.Ops[0].Entry.ID; id == "" || unclaimed[id] {
			kept = append(kept, p)
			unclaimed[id] = false
		}
	}
	if _, err := list.Replace(ctx, local.FromGap); err != nil {
		return err
	}
	_, err := list.Replace(ctx, local.FromStale, kept...)
	return err
}

// findStale finds the threads that nobody has touched for more than limit days. One
// without a date is as old as the commit that wrote it.
func (r *Checked) findStale(h *history.History, open []memory.Entry, limit int) (err error) {
	threads := slices.DeleteFunc(slices.Clone(open), func(e memory.Entry) bool { return e.Kind != entry.Thread || e.Pinned })
	undated := slices.DeleteFunc(slices.Clone(threads), func(e memory.Entry) bool { return e.Touched() != "" })
	var writers map[string]git.Commit
	if h != nil && len(undated) > 0 {
		writers, err = h.Writers(undated)
	}
	for _, e := range threads {
		day := e.Touched()
		if c, ok := writers[e.ID]; ok && !c.Boundary {
			day = dates.Day(c.AuthorTime, r.now)
		}
		days := dates.Between(day, r.Date)
		if days <= limit {
			continue
		}
		id, unsettled := r.propose(e.ID+day, local.Proposal{
			Source: local.FromStale, Text: "close the thread: " + e.Text, Reason: "untouched since " + day, Ops: memory.Closing(e.Entry, "", r.Date),
		})
		if unsettled {
			r.StaleItems = append(r.StaleItems, report.StaleItem{Entry: report.EntryOf(e, r.Date), Days: days, Likely: days > 2*limit, Proposal: id})
		}
	}
	slices.SortStableFunc(r.StaleItems, func(a, b report.StaleItem) int { return b.Days - a.Days })
	return err
}

// findGaps counts the user's commits since the last check, and finds those that
// memory does not reflect.
func (r *Checked) findGaps(ctx context.Context, h *history.History, m *memory.Memory, open []memory.Entry) error {
	if h == nil {
		return nil
	}
	midnight, _ := time.ParseInLocation(time.DateOnly, r.Since, r.now.Location())
	recent, err := h.Git.Commits(ctx, git.Query{Since: midnight, Limit: history.MaxCommits})
	var commits []drift.Commit
	for _, c := range recent {
		if c.Session() == "" {
			c.Time = c.Time.In(r.now.Location())
			commits = append(commits, history.DriftCommit(c))
		}
	}
	r.Commits = len(commits)
	work := slices.DeleteFunc(bare(open), func(e entry.Entry) bool { return e.Kind == entry.Task })
	decided := func() []entry.Entry { return bare(m.Entries(entry.Decision)) }
	for _, gap := range drift.Gaps(commits, work, decided) {
		r.addGap(gap)
	}
	return err
}

func (r *Checked) addGap(found drift.Gap) {
	subject := redact.Line(found.Commit.Subject)
	gap := Gap{Commit: found.Commit.ID, Subject: subject}
	p := local.Proposal{Source: local.FromGap, Reason: fmt.Sprintf("commit %.7s: %s", gap.Commit, subject)}
	if e := found.Finishes; e != nil {
		gap.Kind, gap.ID, gap.Text = Finished, e.ID, e.Text
		p.Text, p.Ops = fmt.Sprintf("close the %s: %s", e.Kind, e.Text), memory.Closing(*e, "", r.Date)
	} else {
		gap.Kind, gap.Text = Undecided, subject
		p.Text, p.Ops = "record the decision: "+subject, []memory.Op{{Verb: memory.Add, Entry: entry.Entry{Kind: entry.Decision, Text: subject}}}
	}
	if id, unsettled := r.propose(subject+gap.ID, p); unsettled {
		gap.Proposal = id
		r.Gaps = append(r.Gaps, gap)
	}
}

// bare returns entries without their places.
func bare(entries []memory.Entry) []entry.Entry {
	all := make([]entry.Entry, len(entries))
	for i, e := range entries {
		all[i] = e.Entry
	}
	return all
}
