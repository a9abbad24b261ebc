package embed

import (
	"slices"
	"testing"
)

func TestFuse(t *testing.T) {
	for _, tc := range []struct {
		name       string
		candidates []Candidate
		want       []int
	}{
		{"nothing", nil, nil},
		{"meaning alone", []Candidate{{0, 0.2, 0, false}, {0, 0.5, 0, false}}, []int{1, 0}},
		{"unrelated entries are left out", []Candidate{{0, 0.05, 0, false}, {3, -0.1, 0, false}, {0, -0.2, 0, false}}, []int{1}},
		{"both ways beat either", []Candidate{{12, 0.2, 0, false}, {0, 0.5, 0, false}, {11, 0.45, 0, false}}, []int{2, 0, 1}},
		{"a paraphrase beats a stray word", []Candidate{{4, 0.1, 0, false}, {0, 0.5, 0, false}}, []int{1, 0}},
		{"many words beat a paraphrase", []Candidate{{0, 0.5, 0, false}, {25, 0.1, 0, false}}, []int{1, 0}},
		{"an identifier beats the best of a poor lot", []Candidate{{0, 0.18, 0, false}, {5, 0.08, 0, false}}, []int{1, 0}},
		{"ties keep their order", []Candidate{{2, 0.3, 0, false}, {2, 0.3, 0, false}, {2, 0.3, 0, false}}, []int{0, 1, 2}},
		{"what follows a match beats what precedes it", []Candidate{{0, 0.2, 1, false}, {0, 0.6, 1, false}, {0, 0.2, 1, false}}, []int{1, 2, 0}},
		{"context stays in its block", []Candidate{{0, 0.2, 1, false}, {0, 0.2, 2, false}, {0, 0.6, 2, false}, {0, 0.2, 3, false}}, []int{2, 1, 0, 3}},
		{"separate facts lend nothing", []Candidate{{0, 0.21, 0, false}, {0, 0.6, 0, false}, {0, 0.2, 0, false}}, []int{1, 0, 2}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var got []int
			for _, r := range Fuse(tc.candidates, false) {
				got = append(got, r.Index)
			}
			if !slices.Equal(got, tc.want) {
				t.Errorf("got %v, want %v", got, tc.want)
			}
		})
	}
}

func TestATerseQueryKeepsItsExactMatchAndGetsNoFiller(t *testing.T) {
	ranking := Fuse([]Candidate{{Cosine: 0.3}, {Cosine: 0.6}, {Words: 1, Cosine: 0.02, Exact: true}}, true)
	if len(ranking) != 2 || ranking[0].Index != 2 || ranking[1].Index != 1 {
		t.Errorf("got %v", ranking)
	}
}
