package recall

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/meaning"
	"github.com/daybook/daybook/internal/text/wording"
)

// Gate is how good a match must be to be shown to someone who did not search.
// docs/recall.md says how its values are chosen.
type Gate struct {
	// Words is the least evidence from words alone, where one rare word in an entry's statement gives about 1.
	Words float64
	// Both is the least strength of an entry that the model has read.
	Both float64
}

// DefaultGate returns the gate that the hooks use.
func DefaultGate() Gate { return Gate{Words: index.MinEvidence, Both: 0.61} }

// chores are words of mechanical work. Such a prompt names the files and parts that entries
// are about, and needs none of them, unless one is about that chore.
const chores = "typo typos spelling misspelled misspelt lint linter clippy ruff eslint yamllint flake8 gofmt prettier " +
	"imports indentation whitespace reformat docstring docstrings comments annotations hints"

func isChore(word string) bool { return wording.IsAmong(word, chores) }

// forChore returns the stricter gate that holds for a prompt with one of those words.
func (g Gate) forChore() Gate { return Gate{Words: 1.8 * g.Words, Both: 1.3 * g.Both} }

// evidenceWeight is what a unit of evidence adds to a cosine.
const evidenceWeight = 0.25

// strength joins what the words and the model say of a hit. It reports false if the model has not read it.
func (x *Searcher) strength(h index.Hit) (float64, bool) {
	if h.Block != 0 || len(h.Keys) == 0 || len(h.Keys[0]) != len(meaning.Name{}) {
		return 0, false
	}
	cosine, read := x.members[h.Index].closeness[meaning.Name([]byte(h.Keys[0]))]
	return float64(cosine) + evidenceWeight*h.Evidence, read
}

// passes reports whether a hit is worth showing unasked.
func (x *Searcher) passes(h index.Hit) bool {
	gate := x.Gate
	if x.chore && !slices.ContainsFunc(h.Words, isChore) {
		gate = gate.forChore()
	}
	if strength, read := x.strength(h); read {
		return h.Answers || strength >= gate.Both
	}
	return h.Passes(gate.Words)
}

// passing returns the hits that pass and the entries that do by meaning alone, best first.
func (x *Searcher) passing(ctx context.Context, hits []index.Hit) []index.Hit {
	if !slices.ContainsFunc(x.members, func(m member) bool { return m.closeness != nil }) {
		return slices.DeleteFunc(slices.Clone(hits), func(h index.Hit) bool { return !x.passes(h) })
	}
	hits = slices.DeleteFunc(slices.Concat(hits, x.closeInMeaning(ctx, hits)), func(h index.Hit) bool { return !x.passes(h) })
	for i, h := range hits {
		strength, read := x.strength(h)
		if !read { // it stands as far above its own gate
			strength = x.Gate.Both + evidenceWeight*(h.Evidence-x.Gate.Words)
		}
		hits[i].Score = strength
	}
	slices.SortStableFunc(hits, func(a, b index.Hit) int { return cmp.Compare(b.Score, a.Score) })
	return hits
}

// closeInMeaning returns the open entries that need no word to pass, and are not among the hits.
func (x *Searcher) closeInMeaning(ctx context.Context, hits []index.Hit) []index.Hit {
	var more []index.Hit
	for i, m := range x.members {
		var names []meaning.Name
		for name, cosine := range m.closeness {
			if float64(cosine) >= x.Gate.Both {
				names = append(names, name)
			}
		}
		slices.SortFunc(names, func(a, b meaning.Name) int {
			return cmp.Or(cmp.Compare(m.closeness[b], m.closeness[a]), bytes.Compare(a[:], b[:]))
		})
		for _, name := range names[:min(len(names), MaxReminders)] {
			docs, _ := m.index.Lookup(ctx, string(name[:])) // the search has reported a damaged index
			for _, d := range docs {
				isHit := slices.ContainsFunc(hits, func(h index.Hit) bool { return h.Index == i && h.ID == d.ID })
				if !isHit && d.Block == 0 && holdsOn(d, x.home.Today()) {
					more = append(more, index.Hit{Doc: d, Index: i})
				}
			}
		}
	}
	return more
}

func holdsOn(d index.Doc, day string) bool { return !d.Closed && (d.Until == "" || d.Until > day) }
