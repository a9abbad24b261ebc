package drift

import (
	"slices"
	"strings"
	"sync"

	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/text/terms"
	"github.com/daybook/daybook/internal/text/wording"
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
	var work []*Entry
	for i := range open {
		if e := &open[i]; e.Kind.Work() && !e.Closed {
			work = append(work, e)
		}
	}
	guess, claimed := match.NewWork(work), map[int]bool{}
	decided := sync.OnceValue(func() (subjects []match.Subject) {
		for _, e := range decisions() {
			subjects = append(subjects, match.SubjectOf(e.Text).Content())
		}
		return subjects
	})
	var gaps []Gap
	for _, c := range commits {
		if c.Session != "" {
			continue
		}
		// Work that was restated after the commit is known to be unfinished.
		found, finishes := guess.FinishedBy(c.Subject, "", func(i int) bool { return work[i].Touched() <= dates.Day(c.Time, c.Time) })
		kind, subject := match.SplitSubject(strings.ToLower(c.Subject))
		isChore := slices.Contains([]string{"docs", "style", "wip", "fixup", "squash", "revert", "merge"}, kind)
		switch {
		case finishes && !claimed[found.Index]:
			gaps, claimed[found.Index] = append(gaps, Gap{c, work[found.Index]}), true
		case !isChore && decides(subject) && !isRecorded(subject, decided()):
			gaps = append(gaps, Gap{Commit: c})
		}
	}
	return gaps
}

// decides reports whether a lower-case subject reads like a decision.
func decides(subject string) bool {
	words := strings.Fields(wording.Words(subject))
	if len(words) < 2 {
		return false
	}
	has := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(subject+" ", " "+p+" ") })
	}
	switch terms.Stem(words[0]) {
	case "decid", "decis", "adr", "adopt", "choos", "chosen", "standardis", "standard", "deprec":
		return true
	case "switch", "migrat":
		return has("to", "from")
	case "replac", "swap":
		return has("with", "for", "by")
	case "move":
		return has("from") && has("to") && !strings.Contains(subject, "/")
	case "drop", "remov":
		return has("support")
	}
	return has("instead of", "in favor of", "in favour of", "rather than")
}

// isRecorded errs towards reporting no gap: half of the shorter text's stems are enough.
func isRecorded(subject string, decisions []match.Subject) bool {
	said := match.SubjectOf(subject).Content().Without(match.SubjectOf("switch replace"))
	return slices.ContainsFunc(decisions, func(decided match.Subject) bool {
		shared := said.Common(decided)
		return shared > 0 && 2*shared >= min(len(said), len(decided))
	})
}
