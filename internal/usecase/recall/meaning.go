package recall

import (
	"context"
	"errors"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/embed"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/meaning"
	"github.com/daybook/daybook/internal/text/terms"
)

// retiredShare is what a closed or expired entry keeps of its closeness.
const retiredShare = 0.6

// byMeaning ranks all that the filters allow. ranked is false if words have to do.
func (x *Searcher) byMeaning(ctx context.Context, req Request, q index.Query) (found index.Result, ranked bool, err error) {
	dir, unasked := meaning.ModelDir(x.home.Env), req.Mode == ""
	if req.Mode == Words || unasked && !meaning.Installed(x.home.Env) {
		return found, false, nil
	}
	work, cancel := meaning.Patient(ctx, unasked && req.Progress == nil)
	defer cancel()
	found, ranked, err = x.fuse(work, dir, req, q)
	switch {
	case err == nil || !unasked || ctx.Err() != nil:
		return found, ranked, err
	case errors.Is(err, context.DeadlineExceeded):
		x.warnings = append(x.warnings, "searched by words alone, since not all entries have vectors yet: daybook recall --semantic makes the rest")
	default:
		x.warnings = append(x.warnings, "searched by words alone: "+err.Error()+"; daybook model pull repairs it")
	}
	return found, false, nil
}

func (x *Searcher) fuse(ctx context.Context, dir string, req Request, q index.Query) (found index.Result, ranked bool, err error) {
	var surveyErr error
	surveyed := make(chan struct{})
	go func() {
		defer close(surveyed)
		found, surveyErr = index.Survey(ctx, q, x.indexes()...)
	}()
	model, err := embed.Load(dir)
	<-surveyed
	if err != nil {
		return found, false, err
	}
	defer func() { _ = model.Close() }()
	if surveyErr != nil || found.Listing {
		return found, false, surveyErr
	}
	candidates, err := x.candidates(ctx, model, req, found.Hits)
	if err != nil {
		return found, false, err
	}
	ranking := embed.Fuse(candidates, isTerse(req.Query))
	for _, m := range x.members { // it has just embedded what the hooks need
		if m.store != nil && len(req.Kinds)+len(req.Tags) == 0 && req.Since+req.AsOf == "" {
			x.warn(m, prepare(ctx, m.store, model, nil))
		}
	}
	// Repeats aside, no more than these can become results.
	hits := make([]index.Hit, min(len(ranking), max(4*req.Limit, 5000)))
	for i := range hits {
		hits[i] = found.Hits[ranking[i].Index]
		hits[i].Score = ranking[i].Score
	}
	index.SuccessorsFirst(hits)
	found.Hits = hits
	return found, true, nil
}

// isTerse reports whether a query is a word or two, which ask for those very words.
func isTerse(query string) bool { return len(strings.Fields(query)) <= 2 && len(terms.Of(query)) <= 4 }

// candidates compares the query with each hit, by its closest passage. The hits of one
// member are consecutive.
func (x *Searcher) candidates(ctx context.Context, model *embed.Model, req Request, hits []index.Hit) ([]embed.Candidate, error) {
	asked, err := model.Embed(ctx, []string{req.Query})
	if err != nil {
		return nil, err
	}
	candidates, terse := make([]embed.Candidate, len(hits)), isTerse(req.Query)
	for i := 0; i < len(hits); {
		var texts []string
		var owners []int
		member := hits[i].Index
		for ; i < len(hits) && hits[i].Index == member; i++ {
			candidates[i] = embed.Candidate{Cosine: -1, Block: hits[i].Block}
			if req.Mode != Meaning {
				candidates[i].Words, candidates[i].Exact = hits[i].Score, terse && hits[i].Complete
			}
			for _, passage := range embedded(hits[i].Doc) {
				texts, owners = append(texts, passage), append(owners, i)
			}
		}
		vectors, err := x.vectors(ctx, model, req, x.members[member], texts)
		if err != nil {
			return nil, err
		}
		for n, owner := range owners {
			cosine := asked[0].Cosine(&vectors[n])
			if hits[owner].Retired {
				cosine *= retiredShare
			}
			candidates[owner].Cosine = max(candidates[owner].Cosine, cosine)
		}
	}
	return candidates, nil
}

func (x *Searcher) vectors(ctx context.Context, model *embed.Model, req Request, m member, texts []string) ([]embed.Vector, error) {
	var cache embed.Cache
	switch {
	case m.store != nil && m.store.Exists():
		cache = meaning.Cache(m.store.Store)
	case x.home.Exists(): // passing texts would push a store's own out of its cache
		cache.Dir = x.home.Cache().File("vectors-other")
	default:
		return model.Embed(ctx, texts)
	}
	cache.Progress, cache.Warn = req.Progress, func(err error) { x.warnings = append(x.warnings, err.Error()) }
	return cache.Vectors(ctx, model, texts)
}

// embedded returns what the model reads of a document.
func embedded(d index.Doc) []string {
	e := entry.Entry{Text: d.Text}
	e.Detail = unpack(d.Detail, append(searched(&e), new("")))
	if d.Block != 0 { // a line of a log
		return []string{meaning.Gist(e)}
	}
	return meaning.Passages(e)
}
