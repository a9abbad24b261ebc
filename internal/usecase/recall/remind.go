package recall

import (
	"context"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/meaning"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace"
)

// MaxReminders is how many entries one occasion brings up, dead ends included.
const MaxReminders = 3

// Reminders is what memory has to say about something that nobody searched for. MarkGone and
// NoteUse are the caller's to call, for those that it shows.
type Reminders struct {
	Results  []Result
	DeadEnds []DeadEnd
}

// Len counts both lists.
func (r Reminders) Len() int { return len(r.Results) + len(r.DeadEnds) }

// add adds a result that it lacks, as a dead end if it is one.
func (r *Reminders) add(result Result, today string) {
	if result.Kind == entry.Skip {
		r.addDeadEnd(deadEndOf(result, today))
	} else if !r.has(result) {
		r.Results = append(r.Results, result)
	}
}

func (r *Reminders) addDeadEnd(d DeadEnd) {
	if !r.has(d.Result) {
		r.DeadEnds = append(r.DeadEnds, d)
	}
}

func (r Reminders) has(result Result) bool {
	same := func(other Result) bool { return other.identity() == result.identity() }
	return slices.ContainsFunc(r.Results, same) || slices.ContainsFunc(r.DeadEnds, func(d DeadEnd) bool { return same(d.Result) })
}

// OpenFor is Open for the Relevant of one prompt. Where the model is installed and has read
// the entries, it reads the prompt meanwhile. The Searcher works whatever the error.
func OpenFor(ctx context.Context, ws *workspace.Workspace, prompt string) (x *Searcher, err error) {
	tables := []store.Folder{ws.SourcedCache()}
	if personal := ws.Companion(); personal != nil {
		tables = append(tables, personal.SourcedCache())
	}
	var closeness []map[meaning.Name]float32
	var reading fault.Group
	reading.Go(func() { closeness, err = meaning.Closeness(ctx, ws.Env, prompt, tables...) })
	x = open(ws, nil, indexName, func(m *member) (err error) {
		m.guess, err = refreshOnGuess(ctx, *m)
		return err
	})
	reading.Wait()
	for i, m := range x.members {
		x.members[i].closeness = closeness[slices.Index(tables, m.store.SourcedCache())]
	}
	return x, err
}

// withElsewhere returns a Searcher that also has what only other branches and worktrees know.
// It asks git only when one of them has moved.
func (x *Searcher) withElsewhere(ctx context.Context) *Searcher {
	if docs := x.entriesElsewhere(ctx); len(docs) > 0 {
		return x.with(docs)
	}
	return x
}

// Relevant returns the dead ends that text is heading for and the current results that match it
// well enough to show unasked, limit in all. It is cheap enough for a hook.
func (x *Searcher) Relevant(ctx context.Context, text string, limit int) (Reminders, error) {
	if strings.TrimSpace(text) == "" {
		return Reminders{}, nil
	}
	r, err := x.relevant(ctx, text, limit)
	if x.mendGuesses(ctx) {
		return x.relevant(ctx, text, limit)
	}
	return r, err
}

func (x *Searcher) relevant(ctx context.Context, text string, limit int) (Reminders, error) {
	x = x.withElsewhere(ctx)
	x.chore = slices.ContainsFunc(strings.Fields(wording.Words(text[:min(len(text), 2048)])), isChore)
	q := index.Query{Text: text, Today: x.home.Today(), Limit: max(3*limit, leastPool)}
	found, err := index.Search(ctx, q, x.indexes()...)
	if err != nil {
		return Reminders{}, err
	}
	var r Reminders
	r.DeadEnds, err = x.deadEnds(ctx, q, found, suspicion{proposes: proposes(text)})
	r.DeadEnds = r.DeadEnds[:min(len(r.DeadEnds), max(limit-1, 1))] // the best result keeps a place
	x.fill(ctx, &r, q, x.passing(ctx, found.Hits), limit)
	return r, err
}

// fill adds the current results among some hits, up to limit reminders in all.
func (x *Searcher) fill(ctx context.Context, r *Reminders, q index.Query, hits []index.Hit, limit int) {
	p := x.newPicker(q, limit-r.Len())
	p.unasked = true
	for _, d := range r.DeadEnds {
		p.seen[d.identity()] = true
	}
	for i := 0; i < len(hits) && !p.full(); i++ {
		p.offer(ctx, hits[i])
	}
	for _, e := range p.echoed { // its repeats may have pushed its own hit out
		p.keep(e)
	}
	for _, result := range x.withoutReplaced(ctx, p.results) {
		if result.Kind != entry.Skip || result.Successor == nil && !x.opposesLaterDecision(ctx, result.source, q.Text, "") {
			r.add(result, q.Today)
		}
	}
}

// maxPlanLines is how much of a plan is compared with the dead ends.
const maxPlanLines = 120

// AgainstPlan returns the dead ends that the steps of a plan run into.
func (x *Searcher) AgainstPlan(ctx context.Context, plan string) (Reminders, error) {
	x = x.withElsewhere(ctx)
	var r Reminders
	steps := slices.DeleteFunc(proseDocs("", []byte(plan), Prose, x.home.Options()), func(d index.Doc) bool { return rulesOut(d.Text) })
	for _, step := range steps[:min(len(steps), maxPlanLines)] {
		q := index.Query{Text: step.Text, Today: x.home.Today()}
		ends, err := x.deadEnds(ctx, q, index.Result{}, suspicion{proposes: true})
		if err != nil {
			return r, err
		}
		for _, d := range ends {
			r.addDeadEnd(d)
		}
		if r.Len() >= MaxReminders || ctx.Err() != nil {
			break
		}
	}
	r.DeadEnds = r.DeadEnds[:min(len(r.DeadEnds), MaxReminders)]
	return r, nil
}

// rulesOut reports whether a step of a plan says what will not be done.
func rulesOut(step string) bool {
	words := wording.Words(step) + " "
	return slices.ContainsFunc([]string{"do not ", "don't ", "never ", "avoid ", "rejected ", "we will not ", "we won't "}, func(start string) bool {
		return strings.HasPrefix(words, wording.Words(start)+" ")
	})
}
