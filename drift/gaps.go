package drift

import (
	"slices"
	"strings"
	"sync"

	"github.com/daybook/daybook/internal/text/dates"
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
			gaps = append(gaps, Gap{c, work})
			claimed[work] = true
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
	if prefix, rest, ok := strings.Cut(subject, ": "); ok && isCommitType(prefix) {
		kind, _, _ = strings.Cut(prefix, "(")
		return kind, rest
	}
	kind, _, _ = strings.Cut(subject, " ")
	return strings.TrimRight(kind, "!"), subject
}

// isCommitType accepts "feat(api)", but not "decision" or "adr", which say what the
// subject is and so stay part of it.
func isCommitType(prefix string) bool {
	return !strings.Contains(prefix, " ") && !strings.HasPrefix(prefix, "deci") && prefix != "adr"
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
