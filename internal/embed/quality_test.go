package embed

import (
	"slices"
	"testing"
)

type question struct {
	Query string
	Gold  []string
}

func TestMeaningFindsParaphrases(t *testing.T) {
	model, cache := realModel(t), Cache{Dir: t.TempDir()}
	notes, texts := projectNotes(t)
	questions := readJSONLines[question](t, "testdata/paraphrase/questions.jsonl")
	found := 0
	for _, q := range questions {
		cosines, err := cache.Similarities(t.Context(), model, q.Query, texts)
		must(t, err)
		candidates := make([]Candidate, len(notes))
		for i, n := range notes {
			candidates[i] = Candidate{Cosine: cosines[i], Block: n.block}
		}
		ranking := Fuse(candidates, false)
		answers := func(r Ranked) bool { return slices.Contains(q.Gold, notes[r.Index].place) }
		if slices.ContainsFunc(ranking[:min(5, len(ranking))], answers) {
			found++
		}
	}
	t.Logf("%d of %d answers are in the top 5", found, len(questions))
	if found < 24 {
		t.Error("want at least 24")
	}
}

type labelledPair struct {
	Same bool
	A, B string
}

func TestNearDuplicateTellsRestatementsFromRelatedNotes(t *testing.T) {
	model, found := realModel(t), 0
	for _, p := range readJSONLines[labelledPair](t, "testdata/paraphrase/pairs.jsonl") {
		vectors, err := model.Embed(t.Context(), []string{p.A, p.B})
		must(t, err)
		pairs, err := Overlaps(t.Context(), vectors, NearDuplicate)
		must(t, err)
		if p.Same {
			found += len(pairs)
		} else if len(pairs) > 0 {
			t.Errorf("paired %q with %q", p.A, p.B)
		}
	}
	if found < 11 {
		t.Errorf("found %d of the 12 restatements, want at least 11", found)
	}
}
