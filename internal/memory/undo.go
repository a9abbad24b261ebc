package memory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
)

// Step is what a write did to one entry. Before is nil if it added the entry, and After
// if it deleted it.
type Step struct {
	Before *entry.Entry `json:"before,omitempty"`
	After  *entry.Entry `json:"after,omitempty"`
}

// Steps returns what operations did, once for each entry that they changed.
func (r Report) Steps() []Step {
	var steps []Step
	seen := map[*row]bool{}
	for _, effect := range r.Effects {
		if effect.Outcome == Unchanged || seen[effect.row] {
			continue
		}
		var step Step
		if before := effect.Before(); before != nil {
			step.Before = new(Excerpts(*before, ""))
		}
		if !effect.row.gone {
			step.After = new(Excerpts(effect.row.Entry.Entry, ""))
		}
		steps, seen[effect.row] = append(steps, step), true
	}
	return steps
}

// StepsOf works out what a logged block did, where no record of that was kept. It goes by
// the entries' dates, so it cannot tell what a field was before the block changed it.
func (m *Memory) StepsOf(b Block) []Step {
	var steps []Step
	closedThen := func(r *row, day string) {
		if r != nil && r.Closed && r.ClosedOn == day {
			before := r.Entry.Entry
			before.Closed, before.Superseded, before.ClosedOn = false, false, ""
			steps = append(steps, Step{&before, new(r.Entry.Entry)})
		}
	}
	listedElsewhere := m.listedApartFrom(b)
	for _, op := range Ops(&b.Block) {
		e, day := op.Entry, op.day()
		switch op.Verb {
		case Add:
			e.Date = day
			r := m.target(e, false)
			switch {
			case r != nil && e.Reopened != "":
				before := r.Entry.Entry
				before.Closed = true
				steps = append(steps, Step{&before, new(r.Entry.Entry)})
			case r != nil && r.Date == day && !listedElsewhere[idOf(e)]:
				e.ID, e.Expires, e.Tags = r.ID, r.Expires, r.Tags
				steps = append(steps, Step{After: &e})
			}
			for _, citation := range e.Supersedes {
				for _, old := range m.cited(e.Kind, citation) {
					closedThen(old, day)
				}
			}
		case complete:
			for _, kind := range closedBy(e.Kind) {
				// A thread without a date may never have been open, if the block added it as finished.
				if r := m.finished(kind, e.Text); r != nil && (r.Date != "" || kind == entry.Weekly || listedElsewhere[r.ID]) {
					closedThen(r, day)
				}
			}
		case Close:
			closedThen(m.target(e, true), day)
		}
	}
	return steps
}

// listedApartFrom returns the ids of the entries that other handoffs of that time have listed.
func (m *Memory) listedApartFrom(b Block) map[string]bool {
	listed := map[string]bool{}
	for _, other := range m.Handoffs(dates.Add(store.Day(b.File), -1)) {
		for _, op := range Ops(&other.Block) {
			if op.Verb == Add && other.ID != b.ID {
				op.Entry.Date = op.day()
				listed[idOf(op.Entry)] = true
			}
		}
	}
	return listed
}

// Undoing returns the operations that take steps back. What has changed since is left
// as it is, and named in kept. b is the block that took the steps, if it is logged.
func (m *Memory) Undoing(steps []Step, b Block) (ops []Op, kept []Entry) {
	listedElsewhere := map[string]bool{}
	if b.ID != "" {
		listedElsewhere = m.listedApartFrom(b)
	}
	for _, step := range steps {
		if step.After == nil {
			again := *step.Before
			again.Reopened = m.Opts.Today()
			ops = append(ops, Op{Verb: Add, Entry: again})
			continue
		}
		now := m.target(*step.After, true)
		switch {
		case now == nil:
		case step.Before != nil:
			ops = append(ops, m.reverting(*step.Before, *step.After, now.Entry.Entry)...)
		case now.Closed == step.After.Closed && repeats(now.Entry.Entry, *step.After) && !listedElsewhere[now.ID]:
			ops = append(ops, Op{Verb: Forget, Entry: now.Entry.Entry})
		default:
			kept = append(kept, now.Entry)
		}
	}
	// Deletions and edits come first, so that an entry is reopened under its earlier words.
	slices.SortStableFunc(ops, func(a, b Op) int { return cmp.Compare(undoOrder(a), undoOrder(b)) })
	return ops, kept
}

func undoOrder(op Op) int { return slices.Index([]Verb{Forget, Edit, Close, Add}, op.Verb) }

// reverting returns the operations that put back the fields and the status in which after
// differs from before, where the entry still has them.
func (m *Memory) reverting(before, after, now entry.Entry) []Op {
	var set []Setting
	was, wrote, is := settingsOf(before), settingsOf(after), settingsOf(now)
	for i := range was {
		if was[i] != wrote[i] && wrote[i] == is[i] {
			set = append(set, was[i])
		}
	}
	for _, citation := range now.Supersedes {
		if slices.Contains(after.Supersedes, citation) && !slices.Contains(before.Supersedes, citation) {
			set = append(set, Setting{unlink, citation})
		}
	}
	for _, citation := range before.Supersedes {
		if !slices.Contains(after.Supersedes, citation) {
			set = append(set, Setting{link, citation})
		}
	}
	var ops []Op
	if len(set) > 0 {
		ops = append(ops, Op{Verb: Edit, Entry: now, Set: set})
	}
	switch {
	case now.Kind == entry.Decision: // its status follows from the decisions that replace it
	case before.Closed == after.Closed || now.Closed != after.Closed:
	case before.Closed:
		ops = append(ops, Op{Verb: Close, Entry: now})
	default:
		reopen, _ := m.Reopening(With(now, set...))
		reopen[0].Entry.Expires = before.Expires
		ops = append(ops, reopen...)
	}
	return ops
}

func settingsOf(e entry.Entry) []Setting {
	pinned := ""
	if e.Pinned {
		pinned = "yes"
	}
	return append(TiesOf(e), []Setting{
		{"text", e.Text}, {"why", e.Why}, {"rejected", e.Rejected}, {"next", e.Next}, {"due", e.Due}, {"expires", e.Expires},
		{"tags", strings.Join(e.Tags, " ")}, {"pinned", pinned}, {"confirmed", e.Confirmed},
	}...)
}

// Ranking returns the operation that moves priorities to the top, in the order given.
func Ranking(texts []string) Op {
	op := Op{Verb: reorder}
	for _, text := range texts {
		op.ranks = append(op.ranks, entry.Entry{Kind: entry.Priority, Text: text})
	}
	return op
}

// Reorders reports whether the operation changes the order of the priorities.
func (op Op) Reorders() bool { return op.Verb == reorder }
