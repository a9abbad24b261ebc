package index

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/daybook/daybook/internal/index/segment"
	"github.com/daybook/daybook/internal/text/terms"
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
		if !t.mayBeMisspelt() || tried == maxUnknown {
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

// mayBeMisspelt reports whether t is an ordinary word that no document has.
func (t *term) mayBeMisspelt() bool {
	return t.docs == 0 && !t.extra && !t.everyday && segment.Spellable(t.word)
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
		err = s.lookUp(&g)
		if g.docs > best.docs {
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
// likely. It is 0 if it was not.
func slip(typed, known []rune) int {
	n, shared := len(typed), sharedPrefix(typed, known)
	switch {
	case oneSlipApart(typed, known):
		return 1
	case shared == n && n >= 4, shared == len(known) && shared >= 6:
		return 2 // auth for authentication, postgresql for postgres
	case n >= 9 && within(typed, known, 2):
		return 3
	}
	return 0
}

// oneSlipApart reports whether one edit turns typed into known. In a short word
// only a missing letter or a swap counts, since any other edit often makes
// another real word: stage, state.
func oneSlipApart(typed, known []rune) bool {
	if !within(typed, known, 1) {
		return false
	}
	return len(typed) >= 6 || len(known) > len(typed) || swapped(typed, known)
}

// within reports whether so many edits turn a into b. An edit inserts, deletes
// or replaces a letter, or swaps two neighbours.
func within(a, b []rune, edits int) bool {
	if max(len(a)-len(b), len(b)-len(a)) > edits {
		return false
	}
	n := sharedPrefix(a, b)
	a, b = a[n:], b[n:]
	if len(a) == 0 || len(b) == 0 {
		return true
	}
	if edits == 0 {
		return false
	}
	left := edits - 1
	if within(a[1:], b[1:], left) || within(a[1:], b, left) || within(a, b[1:], left) {
		return true
	}
	return startSwapped(a, b) && within(a[2:], b[2:], left)
}

// swapped reports whether two words of one length first differ by a swap of neighbours.
func swapped(a, b []rune) bool {
	n := sharedPrefix(a, b)
	return len(a) == len(b) && startSwapped(a[n:], b[n:])
}

// startSwapped reports whether b begins with a's first two letters in reverse.
func startSwapped(a, b []rune) bool {
	return min(len(a), len(b)) > 1 && a[0] == b[1] && a[1] == b[0]
}

func sharedPrefix(a, b []rune) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
