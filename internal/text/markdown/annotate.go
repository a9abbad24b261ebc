package markdown

import (
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/vocab"
)

// annotate returns the marks that turn an entry which reads as was, and has
// the marks old, into now. Marks that still hold keep their spelling.
func annotate(old []mark, was, now entry.Entry) string {
	texts := make([]string, 0, len(old)+1)
	done := map[vocab.Class]bool{}
	for _, m := range old {
		if text := markText(now, m.class); text == markText(was, m.class) {
			texts = append(texts, m.text)
		} else if text != "" && !done[m.class] {
			texts = append(texts, text)
		}
		done[m.class] = true
	}
	for _, class := range markClasses() {
		if text := markText(now, class); text != "" && !done[class] && text != markText(was, class) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ", ")
}

// markClasses lists the marks in the order in which they are written.
func markClasses() []vocab.Class {
	return []vocab.Class{
		markPriority, vocab.MarkCreated, vocab.MarkUpdated, vocab.MarkConfirmed, vocab.MarkReopened,
		vocab.MarkDue, vocab.MarkExpires, vocab.MarkClosed, vocab.MarkSuperseded, markPinned, markConflict,
	}
}

// markText returns the mark of the class that e needs, or "" if it needs none.
func markText(e entry.Entry, class vocab.Class) string {
	word := string(class)
	switch class {
	case markPriority: // the completed list does not say which entries were priorities
		return textIf(e.Kind == entry.Priority && e.Closed, word)
	case markPinned:
		return textIf(e.Pinned, word)
	case markConflict:
		return textIf(e.Conflict != "", "conflict "+e.Conflict)
	case vocab.MarkSuperseded:
		return textIf(e.Superseded, strings.TrimSpace(word+" "+e.ClosedOn))
	case vocab.MarkClosed:
		return textIf(e.Closed && !e.Superseded, strings.TrimSpace(closedWord(e.Kind)+" "+e.ClosedOn))
	case vocab.MarkCreated:
		if e.Kind == entry.Decision {
			word = "decided"
		}
	}
	if day := dayField(&e, class); day != nil && *day != "" {
		return word + " " + *day
	}
	return ""
}

func textIf(needed bool, text string) string {
	if needed {
		return text
	}
	return ""
}

func closedWord(kind entry.Kind) string {
	switch {
	case kind == entry.Blocker:
		return "unblocked"
	case kind.Work():
		return "completed"
	}
	return "closed"
}
