package markdown

import (
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/vocab"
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

// takeAnnotation takes a closing "*(created D, pinned)*" off the core, which is s.
func (h *head) takeAnnotation(s string) bool {
	wrap := 0 // the width of the emphasis on each side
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
	if !h.isAnnotation(marks, wrap > 0) {
		return false
	}
	h.marks = marks
	for _, m := range marks {
		h.applyMark(m)
	}
	h.addTrail(annotationPart, len(s)-i, span{wrap + 1, len(s) - i - wrap - 1})
	return true
}

// isAnnotation reports whether what stands in a closing parenthesis is an annotation
// rather than part of the text. In italics, one known mark is enough.
func (h *head) isAnnotation(marks []mark, italic bool) bool {
	var known, unknown, dated, history bool
	for _, m := range marks {
		known = known || m.class != ""
		unknown = unknown || m.class == ""
		dated = dated || m.date.Len > 0
		history = history || !m.isTyped()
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

// isTyped reports whether someone might type the mark with a new entry.
func (m mark) isTyped() bool {
	return m.class == vocab.MarkDue || m.class == vocab.MarkExpires || m.class == markPinned
}

// readMarks reads the inside of an annotation.
func readMarks(s string) []mark {
	marks := make([]mark, 0, 2)
	for s != "" {
		var m mark
		dateEnd := 0 // a date may hold a comma, so the mark ends after it
		if d, ok := dates.Prefix(s); ok && d.Len > 4 {
			m.class, m.date, dateEnd = vocab.MarkCreated, d, d.Len
		} else if class, at, d := markedDate(s); class != "" {
			m.class, m.date, dateEnd = class, d, at+d.Len
		}
		end := len(s)
		if i := strings.IndexAny(s[dateEnd:], ",;"); i >= 0 {
			end = dateEnd + i
		}
		m.text = OneLine(s[:end])
		if dateEnd == 0 {
			m.class = undatedClass(m.text)
		} else if strings.TrimSpace(s[dateEnd:end]) != "" {
			m = mark{text: m.text} // not a date after all: "(2/18 done)"
		}
		marks = append(marks, m)
		s = strings.TrimLeft(s[end:], ",; \n")
	}
	return marks
}

// undatedClass returns the class of a mark that has no date, or "".
func undatedClass(text string) vocab.Class {
	switch class := vocab.Class(text); class {
	case markPinned, markPriority, vocab.MarkSuperseded:
		return class
	}
	if strings.HasPrefix(text, "conflict ") && len(text) == len("conflict 1234") {
		return markConflict
	}
	if vocab.Mark.Class(text) == vocab.MarkClosed {
		return vocab.MarkClosed
	}
	return ""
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
