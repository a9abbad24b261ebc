package index

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/daybook/daybook/internal/index/segment"
	"github.com/daybook/daybook/internal/terms"
)

const (
	// maxUnknown is how many unknown words of a query are tried.
	maxUnknown = 4
	// maxGuesses is how many of the nearest spellings are looked up for each.
	maxGuesses = 6
)

// correct replaces words that no document has with the nearest that some do.
func (s *search) correct() ([]Correction, error) {
	var corrections []Correction
	tried := 0
	for i := range s.terms {
		t := &s.terms[i]
		if t.docs > 0 || t.extra || t.everyday || !segment.Spellable(t.word) || tried == maxUnknown {
			continue
		}
		tried++
		guess, err := s.guess(*t)
		if err != nil {
			return nil, err
		}
		if guess.docs > 0 && !slices.ContainsFunc(s.terms, func(o term) bool { return o.stem == guess.stem }) {
			corrections = append(corrections, Correction{t.word, guess.word})
			*t = guess
		}
	}
	return corrections, nil
}

// guess returns the nearest word that is in use, and among equals the most used.
func (s *search) guess(t term) (best term, err error) {
	costs, err := s.near(t.word)
	words := slices.SortedFunc(maps.Keys(costs), func(a, b string) int {
		return cmp.Or(costs[a]-costs[b], len(a)-len(b), strings.Compare(a, b))
	})
	for _, word := range words[:min(len(words), maxGuesses)] {
		if err != nil || best.docs > 0 && costs[word] > costs[best.word] {
			break
		}
		g := term{word: word, stem: terms.Stem(word), position: t.position, corrected: true}
		g.everyday = terms.Everyday(g.stem)
		if err = s.lookUp(&g); g.docs > best.docs {
			best = g
		}
	}
	return best, err
}

// near returns the indexed words that word could be a slip for, with their
// costs. It reads only those that start with its first or second letter.
func (s *search) near(word string) (map[string]int, error) {
	costs := map[string]int{}
	typed := []rune(word)
	var other []rune
	for _, initial := range slices.Compact(slices.Clone(typed[:min(len(typed), 2)])) {
		prefix := segment.WordPrefix + string(initial)
		if initial != typed[0] {
			prefix += string(typed[0]) // the first two letters, swapped
		}
		for _, sh := range s.shards {
			err := sh.Scan(prefix, func(key []byte, _ segment.List) bool {
				key, other = key[len(segment.WordPrefix):], other[:0]
				for rest := key; len(rest) > 0; {
					r, n := utf8.DecodeRune(rest)
					other, rest = append(other, r), rest[n:]
				}
				if cost := slip(typed, other); cost > 0 {
					costs[string(key)] = cost
				}
				return true
			})
			if err != nil {
				return nil, sh.failed(err)
			}
		}
	}
	return costs, nil
}

// slip ranks how likely it is that typed was meant as known, from 1 for most
// likely. It is 0 if it was not. A short word gets little room, since one
// letter makes another real word of it: stage, state.
func slip(typed, known []rune) int {
	n, shared := len(typed), sharedPrefix(typed, known)
	switch {
	case within(typed, known, 1) && (n >= 6 || len(known) > n || swapped(typed, known)):
		return 1
	case shared == n && n >= 4, shared == len(known) && shared >= 6:
		return 2 // auth for authentication, postgresql for postgres
	case n >= 9 && within(typed, known, 2):
		return 3
	}
	return 0
}

// within reports whether so many edits turn a into b. An edit inserts, deletes
// or replaces a letter, or swaps two neighbours.
func within(a, b []rune, edits int) bool {
	if max(len(a)-len(b), len(b)-len(a)) > edits {
		return false
	}
	n := sharedPrefix(a, b)
	if a, b = a[n:], b[n:]; len(a) == 0 || len(b) == 0 {
		return true
	}
	if edits--; edits < 0 {
		return false
	}
	return within(a[1:], b[1:], edits) || within(a[1:], b, edits) || within(a, b[1:], edits) ||
		len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && within(a[2:], b[2:], edits)
}

func swapped(a, b []rune) bool {
	n := sharedPrefix(a, b)
	return len(a) == len(b) && n+1 < len(a) && a[n] == b[n+1] && a[n+1] == b[n]
}

func sharedPrefix(a, b []rune) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
