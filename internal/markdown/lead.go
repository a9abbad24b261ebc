package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/vocab"
)

// token is a number, date or status word at the start of a line.
type token struct {
	class  partClass
	value  span
	status vocab.Class
	date   dates.Date
	due    bool // the date is labelled as a deadline
	// firm is set when the token needs no separator after it to be believed.
	firm bool
}

// takeLead takes one piece off the front of the core.
func (h *head) takeLead() bool {
	s := h.core.of(h.line)
	if n := tickLen(s); n > 0 && n < len(s) {
		h.close(vocab.StatusDone)
		h.addLead(statusPart, n, span{})
		return true
	}
	if h.has(datePart) && h.Kind == entry.Decision && strings.HasPrefix(s, "[") {
		if i := strings.Index(s, "] "); i > 0 && i < 30 && leadWord(s[i+2:]) > 0 { // who decided
			h.addLead(decoration, i+2, span{})
			return true
		}
	}
	icon := iconLen(s)
	open := 0
	for strings.HasPrefix(s[icon+open:], "**") || strings.HasPrefix(s[icon+open:], "~~") {
		open += 2
	}
	s = s[icon+open:]
	t, n, closes := h.token(s, open > 0)
	mayStandAlone := t.class == datePart || t.class == labelPart || t.class == statusPart && h.namedElsewhere()
	if n == 0 || n == len(s) && !mayStandAlone {
		return false
	}
	h.record(t, s, open > 0 || strings.ContainsAny(s[t.value.to:n], ":—–-"))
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

// token reads a token with its brackets and the separator after it. closes
// says that it ends the emphasis it stands in.
func (h *head) token(s string, emphasised bool) (t token, n int, closes bool) {
	closer := ""
	if s != "" && strings.IndexByte("[(`", s[0]) >= 0 {
		i := strings.IndexByte("[(`", s[0])
		closer, n = "])`"[i:i+1], 1
	}
	t, ok := h.bareToken(s[n:])
	if !ok {
		return t, 0, false
	}
	t.value = span{n + t.value.from, n + t.value.to}
	if n = t.value.to; !strings.HasPrefix(s[n:], closer) || closer == "]" && strings.HasPrefix(s[n:], "](") {
		return t, 0, false
	}
	n += len(closer)
	sep := separatorLen(s[n:])
	if n += sep; emphasised && (strings.HasPrefix(s[n:], "**") || strings.HasPrefix(s[n:], "~~")) && !isSpace(s[n-1]) {
		closes = true
		n += 2 + separatorLen(s[n+2:])
	}
	if sep == 0 && !closes && closer == "" && n < len(s) && (!t.firm || !isSpace(s[n])) {
		return t, 0, false
	}
	return t, len(s) - len(strings.TrimLeft(s[n:], " \t\n")), closes
}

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
	word := s[:wordLen(s)]
	end := len(word) + datedLen(s[len(word):])
	if len(word) > 16 || end == len(s) && !h.namedElsewhere() || end < len(s) && s[end] == ' ' && separatorLen(s[end:]) == 0 {
		return token{}, false
	}
	if class := vocab.Status.Class(word); class == vocab.StatusDone && h.Kind.Work() || class != "" && class != vocab.StatusPartly && shouted(word) {
		return token{class: statusPart, value: span{0, end}, status: class}, true
	}
	own := h.Kind == entry.Decision && vocab.Field.Class(word) == vocab.FieldDecision || h.Kind == entry.Blocker && strings.EqualFold(word, "blocker")
	return token{class: fixed, value: span{0, len(word)}}, own
}

// namedElsewhere reports whether a blocker's heading has a date or a number, so
// that a status may be all the rest of it.
func (h *head) namedElsewhere() bool {
	return h.heading && h.Kind == entry.Blocker && (h.Date != "" || h.Label != "") && !h.has(annotationPart)
}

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

// shouted reports whether text is free of lower-case letters.
func shouted(s string) bool { return s == strings.ToUpper(s) }

func (h *head) record(t token, s string, setOff bool) {
	switch t.class {
	case labelPart:
		h.Label = t.value.of(s)
	case statusPart:
		h.close(t.status)
	case datePart, duePart:
		field := &h.Date
		if t.due || setOff && s[0] != '[' && (h.Kind == entry.Task || h.Kind == entry.Weekly) {
			field = &h.Due
		}
		h.setDay(field, t.date, t.value.of(s))
	}
}

// labelLen measures an entry's number, such as ADR-012 or "Decision 3".
func (h *head) labelLen(s string) (n int, firm bool) {
	if !h.heading && h.Kind != entry.Decision && h.Kind != entry.Blocker {
		return 0, false
	}
	letters := len(s) - len(strings.TrimLeftFunc(s, func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }))
	prefix := s[:letters]
	known := slices.Contains([]string{"ADR", "AD", "DEC", "DR", "DL", "D", "B", "BL", "BLK", "BLOCK", "BLOCKER", "DECISION", "P", "PRIORITY"}, strings.ToUpper(prefix))
	n = letters
	hyphen := strings.HasPrefix(s[n:], "-")
	switch {
	case letters == 0 && h.heading:
		n += len(s) - len(strings.TrimPrefix(s, "#"))
	case known && letters > 2 && strings.HasPrefix(s[n:], " ") && !h.cell:
		n = len(s) - len(strings.TrimPrefix(s[n+1:], "#"))
	case known || hyphen && h.heading && letters < 7 && prefix == strings.ToUpper(prefix):
	default:
		return 0, false
	}
	digits := 0
	for i := n; i < len(s) && i < 32; i++ {
		if b := s[i]; '0' <= b && b <= '9' {
			digits, n = digits+1, i+1
		} else if b != '-' && (!hyphen || b < 'A' || b > 'Z') {
			break
		}
	}
	if digits == 0 || letters == 0 && digits > 4 {
		return 0, false
	}
	if letters == 0 && strings.HasPrefix(s[n:], ". ") {
		return n, true
	}
	if known && n < len(s) && 'a' <= s[n] && s[n] <= 'z' && wordLen(s[n:]) == 1 {
		n++
	}
	if n == len(s) && !h.heading {
		return 0, false
	}
	// "Decision 7 was wrong" is a sentence, unless it is a heading.
	return n, known && (hyphen || letters > 1 && h.heading)
}

// leadWord measures a leading "DECISION:".
func leadWord(s string) int {
	n := wordLen(s)
	if vocab.Field.Class(s[:n]) == vocab.FieldDecision && strings.HasPrefix(s[n:], ":") {
		return n + 1
	}
	return 0
}

// separatorLen measures the colon, dash or dot that s starts with, if any.
func separatorLen(s string) int {
	rest := strings.TrimLeft(s, " ")
	for _, sep := range [...]string{":", "：", "—", "–", "-- ", "- ", "| ", "· ", ". ", ") "} {
		if strings.HasPrefix(rest, sep) && (sep != ":" || len(rest) == 1 || strings.IndexByte(" *~\n", rest[1]) >= 0) {
			return len(s) - len(rest) + len(sep)
		}
	}
	return 0
}

func wordLen(s string) int {
	for i, r := range s {
		if (r < 'a' || r > 'z') && !unicode.IsLetter(r) {
			return i
		}
	}
	return len(s)
}

func startsWithLetter(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(r)
}

const ticks = "✅✔☑✓"

// tickLen measures a leading check mark with the space after it.
func tickLen(s string) int {
	if r, size := utf8.DecodeRuneInString(s); size > 1 && strings.ContainsRune(ticks, r) {
		return len(s) - len(strings.TrimLeft(s[size:], "\ufe0f "))
	}
	return 0
}

// iconLen measures leading emoji with the space after them.
func iconLen(s string) int {
	if s == "" || s[0] < utf8.RuneSelf {
		return 0
	}
	return len(s) - len(strings.TrimLeftFunc(s, func(r rune) bool {
		return r == ' ' || r == 0xfe0f || r == 0x200d || r >= utf8.RuneSelf && unicode.IsSymbol(r)
	}))
}
