package recall

import (
	"cmp"
	"context"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace/report"
	"github.com/daybook/daybook/sessionlog"
)

// leastPool is how many hits a search reads anyway.
const leastPool = 24

// picker turns hits into results. Logs repeat what the state files say, and go
// on saying it after it has stopped being true, so a line of a log stands for
// its entry wherever there is one.
type picker struct {
	*Searcher
	query   index.Query
	day     string
	limit   int
	results []Result
	// outdated holds the lines that no longer hold, and echoed the open entries that lines repeat.
	outdated, echoed []Result
	seen             map[string]bool
	// unasked is set where the results are volunteered, and so must not pass for work to do.
	unasked bool
}

func (x *Searcher) newPicker(q index.Query, limit int) *picker {
	return &picker{Searcher: x, query: q, day: cmp.Or(q.AsOf, q.Today), limit: limit, results: []Result{}, seen: map[string]bool{}}
}

func (p *picker) full() bool { return len(p.results) >= p.limit }

func (p *picker) offer(ctx context.Context, h index.Hit) {
	e, section := entryOf(h.Doc)
	switch {
	case e.Kind == withdrawal, e.Kind == entry.Skip && e.Expired(p.day) && !p.query.All, !p.query.All && p.isOvertaken(ctx, h, e):
		return
	case e.Kind != entry.Session:
		p.keep(p.result(h, e, section, p.day))
		return
	case p.isWithdrawn(ctx, h), p.unasked && p.wasPlanned(ctx, h, section):
		return
	}
	line := p.result(h, e, section, p.day)
	twin, found := p.twin(ctx, h, e, section)
	if !found {
		// Work that no state file lists any more is not open.
		wasWork := sessionlog.KindOf(section).Work() && !sessionlog.Finishes(section) && handoffOf(h.Doc) != ""
		if !wasWork || !p.unasked {
			p.keep(line)
		}
		return
	}
	current := p.result(h, twin, "", p.day)
	reworded := wording.Words(twin.Text) != wording.Words(e.Text)
	if reworded && p.day < twin.Updated { // the log has the words of that day
		p.keep(line)
		return
	}
	if reworded || current.Status == report.Closed {
		line.Status, line.ClosedOn, line.Superseded = report.Closed, current.ClosedOn, current.Superseded || reworded
	}
	listed := twin.Kind != entry.Session && p.allows(twin)
	switch {
	case listed && !reworded && !addsTo(e, twin): // the entry has a hit of its own
		if current.Status == report.Open {
			p.echoed = append(p.echoed, current)
		}
		return
	case listed && reworded && current.Status == report.Open:
		p.keep(current)
	}
	line.Successor = p.successor(ctx, current, p.query.AsOf)
	if line.Status == report.Open {
		p.keep(line)
	} else if p.query.All {
		line.Score /= 2
		p.outdated = append(p.outdated, line)
	}
}

// finish returns the results, with the lines that no longer hold in their places.
func (p *picker) finish() []Result {
	p.limit += len(p.outdated)
	for _, line := range p.outdated {
		p.keep(line)
	}
	p.limit -= len(p.outdated)
	slices.SortStableFunc(p.results, func(a, b Result) int { return cmp.Compare(b.Score, a.Score) })
	return p.results[:min(len(p.results), p.limit)]
}

// twin returns the entry that a line of a log repeats or, where that entry is
// gone, a later line that reports it finished.
func (p *picker) twin(ctx context.Context, h index.Hit, line memory.Entry, section string) (best memory.Entry, found bool) {
	as := entry.Entry{Kind: sessionlog.KindOf(section), Text: line.Text, Date: line.Date}
	// Without an answer the line stands for itself.
	docs, _ := p.members[h.Index].index.Lookup(ctx, wordsKey(line.Text), wording.Hash(as.Key()))
	merit := func(e memory.Entry) []int {
		return []int{one(e.Kind != entry.Session), one(e.OpenOn(p.day)), one(e.Kind == as.Kind), one(e.Date <= line.Date), e.Line}
	}
	for _, d := range docs {
		e, _ := entryOf(d)
		if e.Kind == entry.Session {
			if sessionlog.Finishes(section) || loggedBefore(e, line) || e.Date > p.day {
				continue
			}
			e.Closed, e.ClosedOn = true, e.Date
		}
		if e.Date <= p.day && (!found || slices.Compare(merit(e), merit(best)) > 0) {
			best, found = e, true
		}
	}
	return best, found
}

func loggedBefore(a, b memory.Entry) bool {
	return a.Date < b.Date || a.File == b.File && a.Line < b.Line
}

// one returns 1 for true, for counting and ranking.
func one(is bool) int {
	if is {
		return 1
	}
	return 0
}

// allows applies the filters that an entry can fail when its line in a log passes.
func (p *picker) allows(e memory.Entry) bool {
	return e.Date >= p.query.Since && (len(p.query.Kinds) == 0 || slices.Contains(p.query.Kinds, string(e.Kind)))
}

// addsTo reports whether a line of a log has words that its entry lacks.
func addsTo(line, e memory.Entry) bool {
	all := func(e memory.Entry) []string {
		return wording.WordSet(e.Text + "\n" + pack(searched(&e.Entry), e.Detail))
	}
	have := all(e)
	return slices.ContainsFunc(all(line), func(word string) bool {
		_, found := slices.BinarySearch(have, word)
		return !found
	})
}

func (p *picker) keep(r Result) {
	if id := r.identity(); !p.seen[id] && !p.full() {
		p.results, p.seen[id] = append(p.results, r), true
	}
}

// result describes an entry as it stood on a day.
func (x *Searcher) result(h index.Hit, e memory.Entry, section, day string) Result {
	m := x.members[h.Index]
	e.Origin = cmp.Or(e.Origin, m.origin)
	if e.Closed && e.ClosedOn > day && day < x.home.Today() {
		e.Closed, e.Superseded, e.ClosedOn = false, false, ""
	}
	return Result{Entry: report.EntryOf(e, day), Score: h.Score, Section: section, Project: m.project, source: e, store: m.store}
}
