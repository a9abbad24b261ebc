package markdown

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/vocab"
)

// suffixWidth bounds the length of a status or date after the text.
const suffixWidth = 80

// takeSuffix takes off the core, which is s, a closing check mark, or a status or
// date that a dash or brackets set off.
func (h *head) takeSuffix(s string) bool {
	unticked := h.box > 0 && h.line[h.box] == ' ' // an empty checkbox outranks a check mark
	if n := closingTickLen(s); n > 0 && !unticked {
		h.setStatus(vocab.StatusDone)
		h.addTrail(statusPart, n, span{})
		return true
	}
	// Wrapping may have put a line break for any of the spaces.
	tail := max(1, len(s)-suffixWidth)
	for i := len(s) - 2; i >= tail; i-- {
		if isSpace(s[i]) && !isWordByte(s[i+1]) && h.takeSetOff(s[i+1:]) {
			return true
		}
	}
	if i := strings.LastIndexByte(s, ' '); h.isBlockerHeading() && i > 0 && endsDoneInCaps(s[:i], s[i+1:]) {
		h.setStatus(vocab.StatusDone)
		h.addTrail(statusPart, len(s)-i-1, span{})
		return true
	}
	return false
}

// closingTickLen measures a check mark that ends s and has text before it.
func closingTickLen(s string) int {
	bare := strings.TrimSuffix(s, "\ufe0f")
	if r, size := utf8.DecodeLastRuneInString(bare); size > 1 && size < len(bare) && strings.ContainsRune(ticks, r) {
		return len(s) - len(bare) + size
	}
	return 0
}

// endsDoneInCaps accepts "Fonts RESOLVED", and not "Fonts NOT RESOLVED".
func endsDoneInCaps(text, last string) bool {
	if !allCaps(last) || !startsWithLetter(last) {
		return false
	}
	before := text[strings.LastIndexByte(text, ' ')+1:]
	return vocab.Status.Class(last) == vocab.StatusDone && vocab.Status.Class(before) != vocab.StatusPartly
}

// setOffForms are the ways to set a suffix off from the text. A form with no closer
// has a space after its opener. datesEntry says that a date so written is the entry's own.
var setOffForms = [...]struct {
	opener, closer string
	datesEntry     bool
}{
	{"[", "]", true}, {"(", ")", true}, {"—", "", true}, {"–", "", true}, {"-", "", true}, {"·", "", true},
	{"✅", "", false}, {"→", "", false}, {"**", "**", false},
}

// setOff returns the range of what one of setOffForms sets off in suffix.
func setOff(suffix string) (inner span, datesEntry, ok bool) {
	for i := range setOffForms {
		form := &setOffForms[i]
		rest, opens := strings.CutPrefix(suffix, form.opener)
		if !opens || rest == "" {
			continue
		}
		if strings.HasSuffix(rest, form.closer) && isSpace(rest[0]) == (form.closer == "") {
			from := len(suffix) - len(strings.TrimLeft(rest, " \n"))
			return span{from, max(from, len(strings.TrimRight(suffix, "])*")))}, form.datesEntry, true
		}
	}
	return span{}, false, false
}

// takeSetOff takes the end of the core if it is a date or a status.
func (h *head) takeSetOff(suffix string) bool {
	at, datesEntry, ok := setOff(suffix)
	if !ok {
		return false
	}
	if _, whole := dates.Whole(suffix[at.from:]); whole { // a time in brackets ends it
		at.to = len(suffix)
	}
	inner := OneLine(at.of(suffix))
	wantsDate := datesEntry && h.Date == "" && h.Kind != entry.Task
	if d, ok := dates.Whole(inner); ok && !d.Loose && wantsDate {
		h.setDay(&h.Date, d, inner)
		h.addTrail(datePart, len(suffix), at)
		return true
	}
	class, day := h.statusPhrase(inner)
	if !h.isTrailingStatus(inner, class) {
		return false
	}
	h.setStatus(class)
	if h.Closed && h.ClosedOn == "" {
		h.ClosedOn = day
	}
	h.addTrail(statusPart, len(suffix), span{})
	return true
}

// isTrailingStatus accepts "superseded" after any entry, "done" after work, and
// "OPEN" only in capitals.
func (h *head) isTrailingStatus(phrase string, class vocab.Class) bool {
	switch class {
	case vocab.StatusDone:
		return h.Kind.Work()
	case vocab.StatusOpen:
		return allCaps(phrase)
	}
	return class == vocab.StatusRetired
}

// statusPhrase reads "CLOSED", "resolved 2026-03-01" or "superseded by ADR-7".
// A blocker's may go on to say how: "fixed in 2.1".
func (h *head) statusPhrase(s string) (class vocab.Class, day string) {
	if escaped(s) {
		return "", ""
	}
	s = strings.TrimLeft(s[iconLen(s):], "*")
	phrase := s
	if d, at, ok := dates.Find(s); ok {
		day = d.Past(h.opts.Now)
		if rest := s[at+d.Len:]; rest == "" || strings.IndexByte(",;.)", rest[0]) >= 0 {
			phrase = strings.TrimSuffix(strings.TrimRight(s[:at], " (:"), " on")
		}
	}
	if class := vocab.Status.Class(phrase); class != "" {
		return class, day
	}
	word := s[:wordLen(s)]
	next, _, _ := strings.Cut(strings.TrimLeft(s[len(word):], " "), " ")
	switch class := vocab.Status.Class(word); {
	case class == vocab.StatusRetired && next == "by":
		return class, day
	case class == vocab.StatusDone && h.Kind == entry.Blocker && h.saysHow(word, next):
		return class, day
	}
	return "", ""
}

// saysHow reports whether a status word and the next one begin a note on how a blocker ended.
func (h *head) saysHow(status, next string) bool {
	return h.heading && allCaps(status) || slices.Contains([]string{"in", "by", "via", "with", "as"}, next)
}
