package recall

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/embed"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/internal/workspace/report"
)

// Mode says what ranks the results. The zero Mode is Both where the model is
// installed, and Words elsewhere.
type Mode string

// The modes. They appear in JSON.
const (
	Words   Mode = "words"
	Meaning Mode = "vectors"
	Both    Mode = "semantic"
)

// DefaultLimit is how many results a Request gets unless it says otherwise.
const DefaultLimit = 10

// Request is a question. Days are ISO, and an empty filter lets everything through.
type Request struct {
	// Query is a sentence as people type it. Without one the newest results come first.
	Query string
	// Kinds allows any of these kinds; Tags requires all of these tags.
	Kinds []entry.Kind
	Tags  []string
	// Since allows what is dated on or after the day. AsOf asks what was
	// believed at the end of the day.
	Since, AsOf string
	// All includes what is closed, superseded or expired.
	All   bool
	Limit int
	Mode  Mode
	// Transcripts searches the agent's transcripts too.
	Transcripts bool
	// Progress, if not nil, counts the texts that have to be embedded.
	Progress embed.Progress
}

func (req Request) query(today string) index.Query {
	q := index.Query{Text: req.Query, Tags: req.Tags, Since: req.Since, AsOf: req.AsOf, All: req.All, Today: today}
	for _, kind := range req.Kinds {
		q.Kinds = append(q.Kinds, string(kind))
	}
	return q
}

// Recall answers a request from a project, the personal store and any other projects.
func Recall(ctx context.Context, ws *workspace.Workspace, req Request, others ...*workspace.Workspace) (Recalled, error) {
	if err := ws.Finish(ctx); err != nil {
		return Recalled{}, err
	}
	x := Open(ctx, ws, others...)
	defer x.Close()
	return x.Recall(ctx, req)
}

// Recall answers a request from all that there is: the stores, and for the first
// of them also other branches, git history and, if asked, transcripts.
func (x *Searcher) Recall(ctx context.Context, req Request) (r Recalled, err error) {
	h := x.home.CodeHistory(ctx)
	req.Limit = min(cmp.Or(req.Limit, DefaultLimit), math.MaxInt32/8)
	q := req.query(x.home.Today())
	x = x.with(x.branchDocs(ctx))
	if req.Transcripts || slices.Contains(req.Kinds, Transcript) {
		x = x.with(x.transcriptDocs(ctx, q, req.Limit))
	}
	if slices.Contains(req.Kinds, Commit) {
		x = x.withCommits(ctx, h)
		defer x.members[len(x.members)-1].index.Close()
	}
	r = Recalled{Query: req.Query, Corrections: []Correction{}, Commits: []Result{}, Warnings: []string{}, now: x.home.Now}
	found, err := x.rank(ctx, req, q, &r)
	if err != nil {
		return r, err
	}
	for _, c := range found.Corrections {
		r.Corrections = append(r.Corrections, Correction(c))
	}
	r.DeadEnds, err = x.deadEnds(ctx, q, found, suspicion{asked: true})
	if err != nil {
		return r, err
	}
	for _, d := range r.DeadEnds {
		r.Warnings = append(r.Warnings, d.Warning()+" ("+d.Place()+")")
	}
	if !found.Listing && len(req.Kinds) == 0 {
		r.Commits = x.commits(ctx, h, q, len(r.Results) == 0)
	}
	r.Closed = x.closed(ctx, q, r.Results)
	x.markDrift(h, r.Results, false)
	for i, result := range r.Results[:min(len(r.Results), leastPool)] {
		r.Results[i].Successor = cmp.Or(result.Successor, x.successor(ctx, result, q.AsOf))
	}
	r.Warnings = append(append(r.Warnings, x.warnings...), leftOutLogs(ctx, x.home)...)
	if !found.Listing && req.AsOf == "" {
		x.NoteUse(ctx, r.Results[:min(len(r.Results), usedResults)])
	}
	return r, ctx.Err()
}

// with returns a Searcher that also searches docs, which belong to the first project.
func (x *Searcher) with(docs []index.Doc) *Searcher { return x.withIndex(index.Memory(docs)) }

func (x *Searcher) withIndex(index *index.Index) *Searcher {
	m := member{index: index}
	if slices.ContainsFunc(x.members, func(m member) bool { return m.project != "" }) {
		m.project = x.home.Name()
	}
	wider := *x
	wider.members, wider.warnings = append(slices.Clip(x.members), m), slices.Clip(x.warnings)
	return &wider
}

// rank fills in the results and the mode.
func (x *Searcher) rank(ctx context.Context, req Request, q index.Query, r *Recalled) (index.Result, error) {
	found, ranked, err := x.byMeaning(ctx, req, q)
	r.Mode = cmp.Or(req.Mode, Both)
	if err != nil {
		return found, err
	}
	// Repeats take no place among the results, so more hits may be needed.
	for q.Limit = max(3*req.Limit, leastPool); ; q.Limit *= 8 {
		if !ranked {
			r.Mode = Words
			found, err = index.Search(ctx, q, x.indexes()...)
			if err != nil {
				return found, err
			}
		}
		p := x.newPicker(q, req.Limit)
		for i := 0; i < len(found.Hits) && !p.full(); i++ {
			p.offer(ctx, found.Hits[i])
		}
		r.Results = p.finish()
		if ranked || p.full() || len(found.Hits) < q.Limit {
			return found, nil
		}
	}
}

// closed counts the entries that would be among the best results, were they open.
func (x *Searcher) closed(ctx context.Context, q index.Query, results []Result) (n int) {
	if q.All || q.Text == "" {
		return 0
	}
	q.All, q.Limit = true, leastPool
	found, _ := index.Search(ctx, q, x.indexes()...) // it is only a hint
	asked := len(contentStems(q.Text))
	for _, h := range found.Hits {
		e, _ := entryOf(h.Doc)
		retired := h.Retired || e.Kind == entry.Skip && e.Expired(cmp.Or(q.AsOf, q.Today))
		n += one(retired && (h.Passes(x.Gate.Words) || len(results) == 0 || len(h.Words) >= asked))
	}
	return n
}

// usedResults is how many of the best results count as used.
const usedResults = 3

// NoteUse records that the notes among results were of use today, which keeps
// them in the briefing. A personal note's store hears of it too, since no one
// project knows whether such a note has gone unused.
func (x *Searcher) NoteUse(ctx context.Context, results []Result) {
	ids := map[*workspace.Workspace][]string{}
	for _, r := range results {
		isNote := r.Kind == entry.Note || r.Confirmed != "" // a confirmed assumption is briefed as one
		if !isNote || r.Status != report.Open || r.store == nil || !r.store.Exists() {
			continue
		}
		if r.store == x.home || r.store.Personal {
			ids[r.store] = append(ids[r.store], r.ID)
		}
		if r.store != x.home && r.store.Personal && x.home.Exists() {
			ids[x.home] = append(ids[x.home], r.ID)
		}
	}
	for s, ids := range ids {
		// Writing the record again would cost the next briefing its cache.
		used := local.Used(s.Shared)
		ids = slices.DeleteFunc(ids, func(id string) bool { return used[id] >= s.Today() })
		_ = local.NoteUse(ctx, s.Shared, s.Today(), ids...) // at worst the note leaves the briefing sooner
	}
}
