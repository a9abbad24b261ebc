package markdown

import (
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/vocab"
)

// token is a number, date or status word at the start of a line.
type token struct {
	class  partClass
	value  span
	status vocab.Class
	date   dates.Date
	due    bool // the date is labelled as a deadline
	// firm is set when the token counts even with only a space after it.
	firm bool
}

// takeLead takes one piece off the front of the core.
func (h *head) takeLead() bool {
	s := h.core.of(h.line)
	if n := tickLen(s); n > 0 && n < len(s) {
		h.setStatus(vocab.StatusDone)
		h.addLead(statusPart, n, span{})
		return true
	}
	if n := h.authorLen(s); n > 0 {
		h.addLead(decoration, n, span{})
		return true
	}
	icon := iconLen(s)
	open := 0
	for opensEmphasis(s[icon+open:]) {
		open += 2
	}
	s = s[icon+open:]
	t, n, closes := h.token(s, open > 0)
	if n == 0 || n == len(s) && !h.mayStandAlone(t) {
		return false
	}
	h.applyToken(t, s, open > 0 || strings.ContainsAny(s[t.value.to:n], ":—–-"))
	if icon > 0 {
		h.addLead(decoration, icon, span{})
	}
	if open > 0 && !closes {
		h.addLead(opening, open, span{})
		open = 0
	}
	if t.class == datePart && h.Date == "" {
		t.class = duePart
	}
	h.addLead(t.class, open+n, span{open + t.value.from, open + t.value.to})
	return true
}

// authorLen measures the "[alice] " of "[2026-03-01] [alice] DECISION: …".
func (h *head) authorLen(s string) int {
	if h.Kind != entry.Decision || !strings.HasPrefix(s, "[") || !h.has(datePart) {
		return 0
	}
	if i := strings.Index(s, "] "); i > 0 && i < 30 && announcesDecision(s[i+2:]) {
		return i + 2
	}
	return 0
}

// mayStandAlone reports whether a token counts even if it leaves the line no text.
func (h *head) mayStandAlone(t token) bool {
	if t.class == statusPart {
		return h.namedElsewhere()
	}
	return t.class == datePart || t.class == labelPart
}

// token reads a token with its brackets and the separator after it. n is their
// length, or 0 if there is no token. closes says that they end the emphasis that
// the token stands in.
func (h *head) token(s string, emphasised bool) (t token, n int, closes bool) {
	closer := closingBracket(s)
	n = len(closer) // the opening bracket is as wide
	t, ok := h.bareToken(s[n:])
	if !ok {
		return t, 0, false
	}
	t.value = span{n + t.value.from, n + t.value.to}
	n = t.value.to
	isLinkText := closer == "]" && strings.HasPrefix(s[n:], "](")
	if isLinkText || !strings.HasPrefix(s[n:], closer) {
		return t, 0, false
	}
	n += len(closer)
	separator := separatorLen(s[n:])
	n += separator
	if emphasised && opensEmphasis(s[n:]) && !isSpace(s[n-1]) {
		closes = true
		n += 2 + separatorLen(s[n+2:])
	}
	delimited := separator > 0 || closes || closer != ""
	if !delimited && !t.endsAt(s[n:]) {
		return t, 0, false
	}
	return t, len(s) - len(strings.TrimLeft(s[n:], " \t\n")), closes
}

// endsAt reports whether a token with no bracket or separator may have rest after it.
func (t token) endsAt(rest string) bool { return rest == "" || t.firm && isSpace(rest[0]) }

// closingBracket returns what closes the bracket or backtick that s starts with, or "".
func closingBracket(s string) string {
	if s == "" {
		return ""
	}
	switch s[0] {
	case '[':
		return "]"
	case '(':
		return ")"
	case '`':
		return "`"
	}
	return ""
}

// bareToken reads the date, deadline, number or word that s starts with.
func (h *head) bareToken(s string) (token, bool) {
	if d, ok := dates.Prefix(s); ok && !h.has(datePart) && !h.has(duePart) {
		ambiguous := d.Loose && d.Len < 5 // 1/2
		return token{class: datePart, value: span{0, d.Len}, date: d, firm: !d.Loose && s[0] <= '9'}, !ambiguous
	}
	if class, at, d := markedDate(s); class == vocab.MarkDue && h.Due == "" {
		return token{class: duePart, value: span{at, at + d.Len}, date: d, due: true}, true
	}
	if n, firm := h.labelLen(s); n > 0 && h.Label == "" {
		return token{class: labelPart, value: span{0, n}, firm: firm}, true
	}
	return h.wordToken(s)
}

// wordToken reads a status, or the name of the entry's kind, as in "DECISION:".
func (h *head) wordToken(s string) (token, bool) {
	const longestWord = 16
	word := s[:wordLen(s)]
	end := len(word) + datedLen(s[len(word):])
	if len(word) > longestWord || h.partOfText(s[end:]) {
		return token{}, false
	}
	if class := vocab.Status.Class(word); h.isLeadingStatus(word, class) {
		return token{class: statusPart, value: span{0, end}, status: class}, true
	}
	return token{class: fixed, value: span{0, len(word)}}, h.namesKind(word)
}

// partOfText reports whether a leading word belongs to the text, going by the rest
// of the line: it is all the text there is, or it begins a sentence.
func (h *head) partOfText(rest string) bool {
	if rest == "" {
		return !h.namedElsewhere()
	}
	return rest[0] == ' ' && separatorLen(rest) == 0
}

// isLeadingStatus accepts "Done" before work, and any other status only in capitals.
func (h *head) isLeadingStatus(word string, class vocab.Class) bool {
	if class == "" || class == vocab.StatusPartly {
		return false
	}
	return class == vocab.StatusDone && h.Kind.Work() || allCaps(word)
}

func (h *head) namesKind(word string) bool {
	if h.Kind == entry.Decision {
		return vocab.Field.Class(word) == vocab.FieldDecision
	}
	return h.Kind == entry.Blocker && strings.EqualFold(word, "blocker")
}

// namedElsewhere reports whether a blocker's heading has a date or a number, so
// that a status may be all the rest of it.
func (h *head) namedElsewhere() bool {
	named := h.Date != "" || h.Label != ""
	return named && h.isBlockerHeading() && !h.has(annotationPart)
}

func (h *head) isBlockerHeading() bool { return h.heading && h.Kind == entry.Blocker }

// datedLen measures the date that may follow a status word, bare or in brackets.
func datedLen(s string) int {
	rest, spaced := strings.CutPrefix(s, " ")
	rest, bracketed := strings.CutPrefix(rest, "(")
	if !spaced || rest == "" || rest[0] > '9' {
		return 0
	}
	d, ok := dates.Prefix(rest)
	switch n := len(s) - len(rest) + d.Len; {
	case !ok || d.Loose || bracketed != strings.HasPrefix(s[n:], ")"):
		return 0
	case bracketed:
		return n + 1
	default:
		return n
	}
}

// applyToken stores what a token of s says. setOff says that emphasis or a separator
// sets it off from the text.
func (h *head) applyToken(t token, s string, setOff bool) {
	switch t.class {
	case labelPart:
		h.Label = t.value.of(s)
	case statusPart:
		h.setStatus(t.status)
	case datePart, duePart:
		field := &h.Date
		scheduled := h.Kind == entry.Task || h.Kind == entry.Weekly
		leadingDeadline := scheduled && setOff && s[0] != '[' // "**2027-01-05** — renew"
		if t.due || leadingDeadline {
			field = &h.Due
		}
		h.setDay(field, t.date, t.value.of(s))
	}
}

// announcesDecision reports whether s starts with "DECISION:".
func announcesDecision(s string) bool {
	n := wordLen(s)
	return vocab.Field.Class(s[:n]) == vocab.FieldDecision && strings.HasPrefix(s[n:], ":")
}

// separatorLen measures the colon, dash or dot that s starts with, if any.
func separatorLen(s string) int {
	rest := strings.TrimLeft(s, " ")
	for _, sep := range [...]string{":", "：", "—", "–", "-- ", "- ", "| ", "· ", ". ", ") "} {
		if strings.HasPrefix(rest, sep) && !isInnerColon(rest) {
			return len(s) - len(rest) + len(sep)
		}
	}
	return 0
}

// isInnerColon reports whether s starts with a colon inside a word, as in "host:80".
func isInnerColon(s string) bool {
	return len(s) > 1 && s[0] == ':' && strings.IndexByte(" *~\n", s[1]) < 0
}
