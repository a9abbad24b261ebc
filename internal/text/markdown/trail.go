package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/vocab"
	"github.com/daybook/daybook/internal/text/wording"
)

// trailWidth bounds how far back a trailing piece can start.
const trailWidth = 400

// takeTrail takes one piece off the end of the core. Some text always stays.
func (h *head) takeTrail() bool {
	s := h.core.of(h.line)
	if s == "" {
		return false
	}
	if h.takeDatedTag(s) || h.takeTag(s) || h.takeAnnotation(s) || h.takeDateToken(s) {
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

// takeDatedTag takes "#added:2026-03-01" or "#done:2026-03-01-140500" off a line
// that has a checkbox.
func (h *head) takeDatedTag(s string) bool {
	if h.box == 0 || h.draft {
		return false
	}
	i := strings.LastIndexAny(s, " \n")
	name, value, _ := strings.Cut(s[i+1:], ":")
	if i < 1 || !strings.HasPrefix(name, "#") || value == "" {
		return false
	}
	d, dated := dates.Whole(value)
	switch class := vocab.Mark.Class(name); {
	case dated && class == vocab.MarkCreated && h.Date == "":
		h.setDay(&h.Date, d, value)
	case dated && class == vocab.MarkClosed && h.Closed && h.ClosedOn == "":
		h.setDay(&h.ClosedOn, d, value)
	case dated && class == vocab.MarkDue:
		return false
	case !dated && name != "#priority":
		return false
	}
	h.addTrail(decoration, len(s)-i-1, span{})
	return true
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
	case !h.draft && h.isDecoration(word):
		h.addTrail(decoration, len(word), span{})
	default:
		return false
	}
	return true
}

// isDecoration accepts Obsidian's block ids and priorities, and a heading's closing hashes.
func (h *head) isDecoration(word string) bool {
	blockID := len(word) > 4 && word[0] == '^' && !strings.ContainsAny(word, ".*`")
	closingHashes := h.heading && strings.Trim(word, "#") == ""
	return blockID || closingHashes || strings.Trim(word, "⏫🔼🔽🔺⏬") == ""
}

// lineage opens the comment that lists an entry's earlier ids.
const lineage = "<!-- was "

// reclosedMark opens the comment that holds an entry's Reclosed day.
const reclosedMark = "<!-- reclosed "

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
	if day, ok := strings.CutPrefix(s[i:len(s)-3], reclosedMark); ok {
		class, h.Reclosed = lineagePart, strings.TrimSpace(day)
	}
	h.addTrail(class, len(s)-i, span{})
	return true
}

// takeDateToken takes due:D, cr:D, cm:D and the dates of Obsidian's tasks.
func (h *head) takeDateToken(s string) bool {
	const dayLen = len("2026-12-25")
	quoted := len(s) - len(strings.TrimSuffix(s, "`"))
	end := len(s) - quoted
	if end < dayLen+2 || !isDigit(s[end-1]) {
		return false
	}
	d, ok := dates.Whole(s[end-dayLen : end])
	if !ok {
		return false
	}
	before := strings.TrimRight(s[:end-dayLen], " \ufe0f")
	start := strings.LastIndexAny(before, " \n") + 1
	label, fenced := strings.CutPrefix(before[start:], "`")
	if start == 0 || fenced != (quoted > 0) {
		return false
	}
	class, field := decoration, new(string)
	switch strings.ToLower(label) {
	case "due:", "📅", "📆", "🗓":
		class = duePart
		if !strings.Contains(s, "\n") {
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
		h.setStatus(vocab.StatusDone)
	}
	h.setDay(field, d, s[end-dayLen:end])
	h.addTrail(class, len(s)-start, span{end - dayLen - start, end - start})
	return true
}
