package recall

import (
	"context"
	"errors"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/embed"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/meaning"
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
	ranking := embed.Fuse(candidates)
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

// candidates compares the query with each hit. The hits of one member are consecutive.
func (x *Searcher) candidates(ctx context.Context, model *embed.Model, req Request, hits []index.Hit) ([]embed.Candidate, error) {
	asked, err := model.Embed(ctx, []string{req.Query})
	candidates := make([]embed.Candidate, 0, len(hits))
	for len(hits) > 0 && err == nil {
		var texts []string
		for i := 0; i < len(hits) && hits[i].Index == hits[0].Index; i++ {
			texts = append(texts, embedded(hits[i].Doc))
		}
		var vectors []embed.Vector
		vectors, err = x.vectors(ctx, model, req, x.members[hits[0].Index], texts)
		for i := range vectors {
			c := embed.Candidate{Cosine: asked[0].Cosine(&vectors[i]), Block: hits[i].Block}
			if req.Mode != Meaning {
				c.Words = hits[i].Score
			}
			if hits[i].Retired {
				c.Cosine *= retiredShare
			}
			candidates = append(candidates, c)
		}
		hits = hits[len(texts):]
	}
	return candidates, err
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
func embedded(d index.Doc) string {
	e := entry.Entry{Text: d.Text}
	e.Detail = unpack(d.Detail, append(searched(&e), new("")))
	return meaning.Gist(e)
}
