package markdown

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/vocab"
	"github.com/daybook/daybook/internal/wording"
)

// trailWidth bounds how far back a trailing piece can start.
const trailWidth = 400

// takeTrail takes one piece off the end of the core. Some text always stays.
func (h *head) takeTrail() bool {
	s := h.core.of(h.line)
	if s == "" {
		return false
	}
	if h.takeTag(s) || h.takeAnnotation(s) || h.takeDateToken(s) {
		return true
	}
	return !h.draft && h.takeComment(s)
}

// lastIndex finds the last sep in the tail of s that has text before it.
func lastIndex(s, sep string) int {
	from := max(1, len(s)-trailWidth)
	if i := strings.LastIndex(s[min(from, len(s)):], sep); i >= 0 {
		return from + i
	}
	return -1
}

func (h *head) takeTag(s string) bool {
	i := strings.LastIndexAny(s, " \n")
	switch word := s[i+1:]; {
	case i < 1:
		return false
	case wording.TagLen(word) == len(word):
		if !slices.Contains(h.Tags, word[1:]) {
			h.Tags = append(h.Tags, word[1:])
		}
		h.addTrail(tagPart, len(word), span{1, len(word)})
	case !h.draft && h.decorates(word):
		h.addTrail(decoration, len(word), span{})
	default:
		return false
	}
	return true
}

// decorates takes Obsidian's block ids and priorities, and a heading's closing hashes.
func (h *head) decorates(word string) bool {
	blockID := len(word) > 4 && word[0] == '^' && !strings.ContainsAny(word, ".*`")
	return blockID || strings.Trim(word, "⏫🔼🔽🔺⏬") == "" || h.heading && strings.Trim(word, "#") == ""
}

// lineage opens the comment that lists an entry's earlier ids.
const lineage = "<!-- was "

// exactMark is the comment on an entry whose signs count towards its identity.
const exactMark = "<!-- exact -->"

func (h *head) takeComment(s string) bool {
	if !strings.HasSuffix(s, "-->") {
		return false
	}
	i := strings.LastIndex(s, "<!--")
	if i < 1 || s[i-1] == '\\' || i+4 > len(s)-3 {
		return false
	}
	class := decoration
	h.Exact = h.Exact || s[i:] == exactMark
	if ids, ok := strings.CutPrefix(s[i:len(s)-3], lineage); ok && h.Was == nil {
		class, h.Was = lineagePart, strings.Fields(ids)
	}
	h.addTrail(class, len(s)-i, span{})
	return true
}

// takeDateToken takes due:D, cr:D, cm:D and the dates of Obsidian's tasks.
func (h *head) takeDateToken(s string) bool {
	quoted := len(s) - len(strings.TrimSuffix(s, "`"))
	end := len(s) - quoted
	if end < 12 || s[end-1] < '0' || s[end-1] > '9' {
		return false
	}
	d, ok := dates.Whole(s[end-10 : end])
	if !ok {
		return false
	}
	before := strings.TrimRight(s[:end-10], " \ufe0f")
	start := strings.LastIndexAny(before, " \n") + 1
	label, fenced := strings.CutPrefix(before[start:], "`")
	if start == 0 || fenced != (quoted > 0) {
		return false
	}
	class, field := decoration, new(string)
	switch strings.ToLower(label) {
	case "due:", "📅", "📆", "🗓":
		if class = duePart; !strings.Contains(s, "\n") {
			field = &h.Due
		}
	case "cr:", "➕":
		field = &h.Date
	case "cm:", "✅", "❌":
		class, field = statusPart, &h.ClosedOn
	case "⏳", "🛫":
	default:
		return false
	}
	if h.draft && class != duePart {
		return false
	}
	if class == statusPart {
		h.close(vocab.StatusDone)
	}
	h.setDay(field, d, s[end-10:end])
	h.addTrail(class, len(s)-start, span{end - 10 - start, end - start})
	return true
}

// takeSuffix takes a closing check mark, and a status or date that a dash or
// brackets set off.
func (h *head) takeSuffix(s string) bool {
	bare := strings.TrimSuffix(s, "\ufe0f")
	unticked := h.box > 0 && h.line[h.box] == ' ' // an empty checkbox says more than a check mark
	if r, size := utf8.DecodeLastRuneInString(bare); !unticked && size > 1 && size < len(bare) && strings.ContainsRune(ticks, r) {
		h.close(vocab.StatusDone)
		h.addTrail(statusPart, len(s)-len(bare)+size, span{})
		return true
	}
	// Wrapping may have put a line break for any of the spaces.
	tail := max(1, len(s)-suffixWidth)
	for i := len(s) - 2; i >= tail; i-- {
		if isSpace(s[i]) && !isWordByte(s[i+1]) && h.takeSetOff(s[i+1:]) {
			return true
		}
	}
	if i := strings.LastIndexByte(s, ' '); h.heading && h.Kind == entry.Blocker && i > 0 && shoutsDone(s[:i], s[i+1:]) {
		h.close(vocab.StatusDone)
		h.addTrail(statusPart, len(s)-i-1, span{})
		return true
	}
	return false
}

// shoutsDone takes "Fonts RESOLVED", and not "Fonts NOT RESOLVED".
func shoutsDone(text, last string) bool {
	before := text[strings.LastIndexByte(text, ' ')+1:]
	return shouted(last) && startsWithLetter(last) && vocab.Status.Class(last) == vocab.StatusDone && vocab.Status.Class(before) != vocab.StatusPartly
}

// suffixWidth bounds the length of a status or date after the text.
const suffixWidth = 80

func isWordByte(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' }

// setOff returns the range of what brackets, bold or a dash set off in suffix.
// dateable says that a date set off in this way is the entry's own.
func setOff(suffix string) (inner span, dateable, ok bool) {
	for i, pair := range [...][2]string{{"[", "]"}, {"(", ")"}, {"—", ""}, {"–", ""}, {"-", ""}, {"·", ""}, {"✅", ""}, {"→", ""}, {"**", "**"}} {
		rest, opens := strings.CutPrefix(suffix, pair[0])
		if opens && strings.HasSuffix(rest, pair[1]) && rest != "" && isSpace(rest[0]) == (pair[1] == "") {
			from := len(suffix) - len(strings.TrimLeft(rest, " \n"))
			return span{from, max(from, len(strings.TrimRight(suffix, "])*")))}, i < 6, true
		}
	}
	return span{}, false, false
}

// takeSetOff takes the end of the core if it is a date or a status.
func (h *head) takeSetOff(suffix string) bool {
	at, dateable, ok := setOff(suffix)
	if !ok {
		return false
	}
	inner := OneLine(at.of(suffix))
	if d, ok := dates.Whole(inner); ok && dateable && !d.Loose && h.Date == "" && h.Kind != entry.Task {
		h.setDay(&h.Date, d, inner)
		h.addTrail(datePart, len(suffix), at)
		return true
	}
	class, day := h.statusPhrase(inner)
	if class != vocab.StatusRetired && (class != vocab.StatusDone || !h.Kind.Work()) && (class != vocab.StatusOpen || !shouted(inner)) {
		return false
	}
	if h.close(class); h.Closed && h.ClosedOn == "" {
		h.ClosedOn = day
	}
	h.addTrail(statusPart, len(suffix), span{})
	return true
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
	if class = vocab.Status.Class(phrase); class != "" {
		return class, day
	}
	word := s[:wordLen(s)]
	next, _, _ := strings.Cut(strings.TrimLeft(s[len(word):], " "), " ")
	class = vocab.Status.Class(word)
	how := h.Kind == entry.Blocker && (h.heading && shouted(word) || slices.Contains([]string{"in", "by", "via", "with", "as"}, next))
	if class == vocab.StatusRetired && next == "by" || class == vocab.StatusDone && how {
		return class, day
	}
	return "", ""
}

// markedDate reads a word such as "due" and the date after it, at the start of s.
func markedDate(s string) (class vocab.Class, at int, d dates.Date) {
	label := ""
	for range 3 {
		n := wordLen(s[at:])
		if n == 0 {
			break
		}
		if at == 0 || vocab.Mark.Class(s[at:at+n]) != vocab.MarkWeekday {
			label = s[:at+n]
		} else if strings.HasPrefix(s[at+n:], ",") {
			n++
		}
		at = len(s) - len(strings.TrimLeftFunc(s[at+n:], func(r rune) bool { return r == ' ' || r < 'A' && strings.ContainsRune(":*(=\n", r) || r == '：' }))
		if d, ok := dates.Prefix(s[at:]); ok {
			if class = vocab.Mark.Class(label); class == "" {
				class = vocab.Mark.Class(strings.TrimSuffix(label, " on"))
			}
			if class == vocab.MarkWeekday {
				class = vocab.MarkCreated
			}
			return class, at, d
		}
	}
	return "", 0, d
}

// findDue finds a labelled deadline inside text.
func findDue(s string) (dates.Date, bool) {
	for i := range strings.LastIndexFunc(s, func(r rune) bool { return '0' <= r && r <= '9' }) {
		if i > 0 && (isWordByte(s[i-1]) || strings.IndexByte(" (*`[@", s[i-1]) < 0) {
			continue
		}
		for _, icon := range [...]string{"📅", "⏰"} {
			if rest, ok := strings.CutPrefix(s[i:], icon); ok {
				return dates.Prefix(strings.TrimLeft(rest, " \ufe0f"))
			}
		}
		if s[i] < utf8.RuneSelf && strings.IndexByte("dbfv", s[i]|0x20) < 0 {
			continue // no word for a deadline starts so
		}
		class, at, d := markedDate(s[i:min(len(s), i+80)])
		// "by" in a sentence counts only before a full date that ends it: not in
		// "caused by 2026-03-01's deploy".
		inSentence := s[i]|0x20 == 'b' && (i == 0 && d.Loose || i > 0 && s[i-1] == ' ')
		if class == vocab.MarkDue && (!inSentence || !d.Loose && i+at+d.Len >= len(strings.TrimRight(s, "."))) {
			return d, true
		}
	}
	return dates.Date{}, false
}
