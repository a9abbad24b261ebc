package match

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/terms"
)

// Work finds the open entry that a commit seems to finish. Nobody has asked for its
// guesses, so it prefers missing one to making a wrong one.
type Work struct {
	entries []*entry.Entry
	ranker  *Ranker
}

// NewWork prepares open entries for any number of commits.
func NewWork(open []*entry.Entry) Work { return Work{open, NewRanker(open)} }

// leastFinishing is the score from which a guess is worth volunteering.
const leastFinishing = 0.34

// FinishedBy returns the entry that is closest to a commit's message, if it is close
// enough. Only those that could be finished, by index, take part.
func (w Work) FinishedBy(subject, body string, could func(int) bool) (Ranked, bool) {
	kind, rest := SplitSubject(subject)
	if slices.Contains([]string{"style", "wip", "fixup", "squash", "revert", "merge", "start", "begin", "reproduce"}, kind) || strings.Contains(subject, "failing test") {
		return Ranked{}, false
	}
	said := SubjectOf(subject)
	scores := slices.DeleteFunc(w.ranker.Scores(OfCommit(subject, body, nil)), func(r Ranked) bool {
		return r.Score < leastFinishing || !namesWork(kind, said, w.entries[r.Index]) || isSibling(rest, w.entries[r.Index].Text) || !could(r.Index)
	})
	if len(scores) == 0 {
		return Ranked{}, false
	}
	return Best(scores, 1)[0], true
}

// namesWork reports whether a commit's subject has enough of an entry's words. One that
// only documents something finishes only an entry about documents.
func namesWork(kind string, said Subject, e *entry.Entry) bool {
	work := SubjectOf(e.Text + " " + e.Next)
	if kind == "docs" && work.Common(SubjectOf("doc docs document documentation readme guide manual")) == 0 {
		return false
	}
	return said.Common(work) >= min(2, len(work)) && said.Content().Common(work) >= min(1, len(work.Content()))
}

// isSibling reports whether a subject is an entry's text with one other thing in it: the
// same work, done somewhere else.
func isSibling(subject, text string) bool {
	a, b := SubjectOf(subject), SubjectOf(text)
	own, others := a.Without(b).Content(), b.Without(a).Content()
	inMiddle := func(p place) bool {
		return p.after != "" && slices.Contains(ownPlaces(terms.Of(text), terms.Of(subject)), p)
	}
	return len(own) == 1 && len(others) == 1 && slices.ContainsFunc(ownPlaces(terms.Of(subject), terms.Of(text)), inMiddle)
}

// SplitSubject takes a prefix such as "feat(api):" off a commit's subject. kind is its
// first word, or else the subject's, in lower case.
func SplitSubject(subject string) (kind, rest string) {
	if prefix, rest, ok := strings.Cut(subject, ": "); ok && isCommitType(strings.ToLower(prefix)) {
		kind, _, _ = strings.Cut(prefix, "(")
		return strings.ToLower(kind), rest
	}
	kind, _, _ = strings.Cut(subject, " ")
	return strings.ToLower(strings.TrimRight(kind, "!")), subject
}

// isCommitType accepts "feat(api)", but not "decision" or "adr", which say what the
// subject is and so stay part of it.
func isCommitType(prefix string) bool {
	return !strings.Contains(prefix, " ") && !strings.HasPrefix(prefix, "deci") && prefix != "adr"
}
