package drift

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/wording"
)

// stem takes the common English endings off a word.
func stem(word string) string {
	for _, ending := range []string{"ing", "ed", "es", "e", "s"} {
		if base, ok := strings.CutSuffix(word, ending); ok && len(base) > 2 {
			return base
		}
	}
	return word
}

// stems returns the words of text that say what it is about.
func stems(text string) []string {
	const filler = " a an the to of in on for and or with from by at is are be it its as not no use add fix clos resolv finish implement complet don mak updat switch replac instead we our "
	var set []string
	for _, word := range wording.WordSet(text) {
		if s := stem(word); !strings.Contains(filler, " "+s+" ") && len(s) > 1 && !slices.Contains(set, s) {
			set = append(set, s)
		}
	}
	return set
}

// index finds entries by their stems.
type index struct {
	byStem map[string][]*Entry
	size   map[*Entry]int
}

func indexEntries(entries []Entry) index {
	ix := index{map[string][]*Entry{}, map[*Entry]int{}}
	for i := range entries {
		if e := &entries[i]; e.Kind == entry.Decision || !e.Closed {
			words := stems(e.Text)
			ix.size[e] = len(words)
			for _, word := range words {
				ix.byStem[word] = append(ix.byStem[word], e)
			}
		}
	}
	return ix
}

// closest returns the allowed entry that shares the most with words, if that is
// enough for them to be about one thing.
func (ix index) closest(words []string, allowed func(*Entry) bool) *Entry {
	shared := map[*Entry]int{}
	var best *Entry
	for _, word := range words {
		for _, e := range ix.byStem[word] {
			if !allowed(e) {
				continue
			}
			shared[e]++
			enough := sharesEnough(e.Kind, shared[e], min(len(words), ix.size[e]))
			if enough && (best == nil || shared[e] > shared[best]) {
				best = e
			}
		}
	}
	return best
}

// sharesEnough reports whether two texts are about one thing, given how many stems
// they share and how many the shorter has. Both thresholds err towards reporting
// no gap: a decision easily counts as recorded, and work hardly as finished.
func sharesEnough(kind entry.Kind, shared, shorter int) bool {
	if kind == entry.Decision {
		return 2*shared >= shorter
	}
	return shared >= 2 && 10*shared >= 6*shorter
}
