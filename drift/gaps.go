package drift

import (
	"slices"
	"strings"
	"sync"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/wording"
)

// Gap is a commit that memory does not reflect.
type Gap struct {
	Commit Commit
	// Finishes is the open entry that the commit seems to finish. If it is nil,
	// the commit reads like a decision.
	Finishes *Entry
}

// Gaps returns the commits that read like a decision which is not recorded, or
// that finish something which is still open. It reads English subjects, and
// prefers missing one to raising a false one. decisions is called only if needed.
func Gaps(commits []Commit, open []Entry, decisions func() []Entry) []Gap {
	known := sync.OnceValue(func() index { return indexEntries(open) })
	decided := sync.OnceValue(func() index { return indexEntries(decisions()) })
	var gaps []Gap
	claimed := map[*Entry]bool{}
	for _, c := range commits {
		kind, subject := splitSubject(c.Subject)
		if c.Session != "" || slices.Contains([]string{"docs", "style", "wip", "fixup", "squash", "revert", "merge"}, kind) {
			continue
		}
		words := stems(subject)
		// Work that was restated after the commit is known to be unfinished.
		work := known().closest(words, func(e *Entry) bool { return e.Kind.Work() && !e.Closed && e.Touched() <= dates.Day(c.Time, c.Time) })
		switch {
		case work != nil && !claimed[work]:
			gaps, claimed[work] = append(gaps, Gap{c, work}), true
		case decides(subject) && decided().closest(words, func(*Entry) bool { return true }) == nil:
			gaps = append(gaps, Gap{Commit: c})
		}
	}
	return gaps
}

// splitSubject takes off a prefix such as "feat(api):", and returns it or else
// the first word.
func splitSubject(subject string) (kind, rest string) {
	subject = strings.ToLower(subject)
	if prefix, rest, ok := strings.Cut(subject, ": "); ok && !strings.Contains(prefix, " ") && !strings.HasPrefix(prefix, "deci") && prefix != "adr" {
		kind, _, _ = strings.Cut(prefix, "(")
		return kind, rest
	}
	kind, _, _ = strings.Cut(subject, " ")
	return strings.TrimRight(kind, "!"), subject
}

func decides(subject string) bool {
	words := strings.Fields(wording.Words(subject))
	if len(words) < 2 {
		return false
	}
	has := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(subject+" ", " "+p+" ") })
	}
	switch stem(words[0]) {
	case "decid", "decision", "adr", "adopt", "choos", "chos", "standardis", "standardiz", "deprecat":
		return true
	case "switch", "migrat":
		return has("to", "from")
	case "replac", "swap":
		return has("with", "for", "by")
	case "mov":
		return has("from") && has("to") && !strings.Contains(subject, "/")
	case "drop", "remov":
		return has("support")
	}
	return has("instead of", "in favor of", "in favour of", "rather than")
}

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
			smaller := min(len(words), ix.size[e])
			// For a decision, a doubt counts as recorded; for work, as unfinished.
			enough := shared[e] >= 2 && 10*shared[e] >= 6*smaller || e.Kind == entry.Decision && 2*shared[e] >= smaller
			if enough && (best == nil || shared[e] > shared[best]) {
				best = e
			}
		}
	}
	return best
}
