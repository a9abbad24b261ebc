package markdown

import (
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/vocab"
)

// mark is one comma-separated piece of an annotation: *(created D, pinned)*.
type mark struct {
	class vocab.Class // "" for one that is only kept
	text  string
	date  dates.Date
}

// The marks that only daybook writes, and that words.txt therefore does not list.
const (
	markPriority vocab.Class = "priority"
	markPinned   vocab.Class = "pinned"
	markConflict vocab.Class = "conflict"
)

// markClasses lists the marks in the order in which they are written.
func markClasses() []vocab.Class {
	return []vocab.Class{
		markPriority, vocab.MarkCreated, vocab.MarkUpdated, vocab.MarkConfirmed, vocab.MarkReopened,
		vocab.MarkDue, vocab.MarkExpires, vocab.MarkClosed, vocab.MarkSuperseded, markPinned, markConflict,
	}
}

func (h *head) takeAnnotation(s string) bool {
	wrap := 0
	if last := s[len(s)-1]; last == '*' || last == '_' {
		wrap = 1
	}
	if h.marks != nil || !strings.HasSuffix(s[:len(s)-wrap], ")") {
		return false
	}
	i := lastIndex(s, s[len(s)-wrap:]+"(")
	if i < 0 || !isSpace(s[i-1]) || i+wrap+1 > len(s)-wrap-1 {
		return false
	}
	marks := readMarks(s[i+wrap+1 : len(s)-wrap-1])
	if !h.believes(marks, wrap > 0) {
		return false
	}
	h.marks = marks
	for _, m := range marks {
		h.applyMark(m)
	}
	h.addTrail(annotationPart, len(s)-i, span{wrap + 1, len(s) - i - wrap - 1})
	return true
}

// believes reports whether what stands in a closing parenthesis is an annotation
// rather than part of the text. In italics, one known mark is enough.
func (h *head) believes(marks []mark, italic bool) bool {
	var known, unknown, dated, history bool
	for _, m := range marks {
		known, unknown, dated = known || m.class != "", unknown || m.class == "", dated || m.date.Len > 0
		history = history || m.class != vocab.MarkDue && m.class != vocab.MarkExpires && m.class != markPinned
	}
	switch {
	case !known:
		return false
	case h.draft && history: // typed text has a history only if it was copied from a file
		return italic && !unknown
	case italic:
		return true
	}
	onlyDate := len(marks) == 1 && marks[0].date.Len == len(marks[0].text) && !marks[0].date.Loose // takeSuffix reads that
	return dated && !unknown && !onlyDate
}

func readMarks(s string) []mark {
	marks := make([]mark, 0, 2)
	for s != "" {
		var m mark
		n := 0
		if d, ok := dates.Prefix(s); ok && d.Len > 4 {
			m.class, m.date, n = vocab.MarkCreated, d, d.Len
		} else if class, at, d := markedDate(s); class != "" {
			m.class, m.date, n = class, d, at+d.Len
		}
		end := len(s)
		if i := strings.IndexAny(s[n:], ",;"); i >= 0 {
			end = n + i
		}
		m.text = OneLine(s[:end])
		switch word, _, _ := strings.Cut(m.text, " "); {
		case n > 0 && strings.TrimSpace(s[n:end]) != "":
			m = mark{text: m.text} // "(2/18 done)"
		case m.text == "pinned" || m.text == "priority" || m.text == "superseded" || word == "conflict" && len(m.text) == len("conflict 1234"):
			m.class = vocab.Class(word)
		case n == 0 && vocab.Mark.Class(m.text) == vocab.MarkClosed:
			m.class = vocab.MarkClosed
		}
		marks = append(marks, m)
		s = strings.TrimLeft(s[end:], ",; \n")
	}
	return marks
}

func (h *head) applyMark(m mark) {
	switch m.class {
	case markPinned:
		h.Pinned = true
	case markPriority:
		if h.Kind == entry.Thread {
			h.Kind = entry.Priority
		}
	case markConflict:
		h.Conflict = strings.TrimPrefix(m.text, "conflict ")
	case vocab.MarkSuperseded:
		h.Closed, h.Superseded = true, true
	case vocab.MarkClosed:
		h.Closed = true
	}
	if field := dayField(&h.Entry, m.class); field != nil && m.date.Len > 0 {
		h.setDay(field, m.date, m.text)
	}
}

// dayField returns the day that a mark or a field of the class sets.
func dayField(e *entry.Entry, class vocab.Class) *string {
	switch class {
	case vocab.MarkCreated, vocab.FieldDate:
		return &e.Date
	case vocab.MarkUpdated:
		return &e.Updated
	case vocab.MarkConfirmed:
		return &e.Confirmed
	case vocab.MarkReopened:
		return &e.Reopened
	case vocab.MarkDue:
		return &e.Due
	case vocab.MarkExpires:
		return &e.Expires
	case vocab.MarkClosed, vocab.MarkSuperseded:
		return &e.ClosedOn
	}
	return nil
}

// markText returns the mark of the class that says so much of e, or "".
func markText(e entry.Entry, class vocab.Class) string {
	word := string(class)
	switch {
	case class == markPriority && e.Kind == entry.Priority && e.Closed, class == markPinned && e.Pinned:
		return word
	case class == markConflict && e.Conflict != "":
		return "conflict " + e.Conflict
	case class == vocab.MarkSuperseded && e.Superseded, class == vocab.MarkClosed && e.Closed && !e.Superseded:
		if class == vocab.MarkClosed && e.Kind == entry.Blocker {
			word = "unblocked"
		} else if class == vocab.MarkClosed && e.Kind.Work() {
			word = "completed"
		}
		return strings.TrimSpace(word + " " + e.ClosedOn)
	case class == vocab.MarkClosed || class == vocab.MarkSuperseded:
		return ""
	case class == vocab.MarkCreated && e.Kind == entry.Decision:
		word = "decided"
	}
	if day := dayField(&e, class); day != nil && *day != "" {
		return word + " " + *day
	}
	return ""
}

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
