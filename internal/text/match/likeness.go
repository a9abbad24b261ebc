package match

import (
	"cmp"
	"hash/maphash"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/terms"
	"github.com/daybook/daybook/internal/text/wording"
)

// Share is how many of their stems two texts have in common, from 0 to 1.
type Share float64

// The shares that the rules go by.
const (
	// Most makes two texts alike.
	Most Share = 0.6
	// Half is what is left of a sentence when a name and a number in it have changed.
	Half Share = 0.5
	// Some, of the stems that are not everyday words, is what one fact keeps in other words.
	Some Share = 0.33
)

// maxCompared bounds how many groups a text is compared with for one of its stems.
const maxCompared = 50

// Subject is what a text is about: its distinct stems, sorted.
type Subject []string

// SubjectOf returns the subject of a text. The start of a long one stands for it.
func SubjectOf(text string) Subject {
	stems := terms.Of(text[:min(len(text), 1000)])
	slices.Sort(stems)
	return slices.Compact(stems)
}

// Content returns the stems that are not everyday words.
func (s Subject) Content() Subject { return slices.DeleteFunc(slices.Clone(s), terms.Everyday) }

// Common counts the stems that two subjects share.
func (s Subject) Common(other Subject) (n int) {
	a, b := s, other
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, n = a[1:], b[1:], n+1
		}
	}
	return n
}

// Without returns the stems that another subject lacks.
func (s Subject) Without(other Subject) Subject {
	return slices.DeleteFunc(slices.Clone(s), func(stem string) bool { return slices.Contains(other, stem) })
}

// Alike reports whether two texts are about the same thing: they share most of their stems.
func (s Subject) Alike(other Subject) bool { return s.shares(other, Most) }

func (s Subject) shares(other Subject, share Share) bool {
	n := s.Common(other)
	return n >= 2 && float64(n) >= float64(share)*float64(len(s)+len(other)-n)
}

// Within reports whether another subject has every stem of s.
func (s Subject) Within(other Subject) bool { return s.Common(other) == len(s) }

// CoveredBy reports whether another text leaves little of this one unsaid.
func (s Subject) CoveredBy(other Subject) bool {
	return s.Alike(other) || 5*s.Common(other) >= 4*len(s)
}

// Denies reports whether a text says that something is not so, which its stems do not show.
func Denies(text string) bool {
	return slices.ContainsFunc(strings.Fields(wording.Words(text)), func(word string) bool {
		return slices.Contains([]string{"not", "no", "never", "t", "dont", "doesnt", "isnt", "cannot"}, word) // "t" ends "can't"
	})
}

// Claim is what an entry says, loosely enough to know it in other words.
type Claim struct {
	subject Subject
	denies  bool
	deadEnd bool
}

// ClaimOf returns an entry's claim. A leading "no," or "actually" is not part of it.
func ClaimOf(e entry.Entry) Claim {
	words := strings.Fields(wording.Words(e.Text))
	for len(words) > 1 && slices.Contains([]string{"no", "nope", "wrong", "actually", "correction"}, words[0]) {
		words = words[1:]
	}
	text := strings.Join(words, " ")
	return Claim{SubjectOf(text), Denies(text), e.Kind == entry.Skip}
}

// SaidBy reports whether another claim has every stem of c, not many more, and takes
// the same side.
func (c Claim) SaidBy(other Claim) bool {
	sameSide := c.denies == other.denies && c.deadEnd == other.deadEnd
	sameSize := len(c.subject) > 0 && len(other.subject) <= 2*len(c.subject)
	return sameSide && sameSize && c.subject.Within(other.subject)
}

// Groups returns the sets of two or more subjects that have the least share in common
// with the first of them, by index. Two such must share one of their rarest stems, so
// only those are looked up, and the work stays linear.
func Groups(subjects []Subject, least Share) [][]int {
	share, count, seed := float64(least), map[string]int{}, maphash.MakeSeed()
	for _, stems := range subjects {
		for _, stem := range stems {
			count[stem]++
		}
	}
	// Each bit in which two marks differ is a stem that only one of the two has,
	// which rules out most pairs at once.
	similar := func(a, b leader) bool {
		differing := float64(bits.OnesCount64(a.mark ^ b.mark))
		return differing*(1+share) <= (1-share)*float64(a.size+b.size)+1e-9 && subjects[a.index].shares(subjects[b.index], least)
	}
	followers, led := map[int][]int{}, map[string][]leader{}
	for i, stems := range subjects {
		own := leader{index: int32(i), size: int32(len(stems))}
		for _, stem := range stems {
			own.mark |= 1 << (maphash.String(seed, stem) % 64)
		}
		rare := slices.SortedStableFunc(slices.Values(stems), func(a, b string) int { return cmp.Compare(count[a], count[b]) })
		rare = rare[:min(len(rare), len(rare)-int(math.Ceil(share*float64(len(rare))-1e-9))+1)]
		joined := slices.ContainsFunc(rare, func(stem string) bool {
			near := led[stem]
			at := slices.IndexFunc(near, func(first leader) bool { return similar(own, first) })
			if at >= 0 {
				first := int(near[at].index)
				followers[first] = append(followers[first], i)
			}
			return at >= 0
		})
		if !joined {
			for _, stem := range rare {
				led[stem] = append(led[stem][max(0, len(led[stem])+1-maxCompared):], own)
			}
		}
	}
	var groups [][]int
	for _, first := range slices.Sorted(maps.Keys(followers)) {
		groups = append(groups, append([]int{first}, followers[first]...))
	}
	return groups
}

// leader is the first subject of a group, with enough of it that most need not be looked at.
type leader struct {
	mark        uint64
	index, size int32
}
