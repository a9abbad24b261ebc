package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/vocab"
)

// tickedInside reports whether a check mark in mid-line says that a thread is
// finished: "Login bug ✅ fixed in 2.1". daybook's annotation and a checkbox both
// outrank it.
func (h *head) tickedInside() bool {
	if h.Kind != entry.Thread && h.Kind != entry.Priority || h.box > 0 {
		return false
	}
	before, after, found := strings.Cut(h.core.of(h.line), "✅")
	if !found || slices.ContainsFunc(h.marks, mark.isDaybooks) {
		return false
	}
	inCode := strings.Count(before, "`")%2 == 1
	if inCode || leavesWorkOpen(after) {
		return false
	}
	after = strings.TrimLeft(after, "\ufe0f *")
	word := after[:wordLen(after)]
	setOff := strings.TrimRight(before, "—–-:*() ") != strings.TrimRight(before, " ")
	reportsOutcome := vocab.Status.Class(word) == vocab.StatusDone || strings.HasSuffix(word, "ed")
	continuesSentence := word != "" && isLower(word[0])
	return setOff || reportsOutcome || !continuesSentence
}

// leavesWorkOpen reports whether what follows a check mark goes on to other parts,
// as "API ✅, client pending" does.
func leavesWorkOpen(rest string) bool {
	if strings.HasPrefix(rest, ",") || strings.ContainsAny(rest, "✅❌⏳🔄🚧⬜") {
		return true
	}
	return vocab.Status.Mentions(rest, vocab.StatusOpen) || vocab.Wording.Mentions(rest, vocab.WordingUnfinished)
}
