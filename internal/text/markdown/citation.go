package markdown

import (
	"strings"
	"unicode"
)

// citationEnd returns the line after the last that belongs to the value of a
// Supersedes field. Any other field runs on through labels that daybook does not
// know; here that would replace the D-1 of a following "Depends on: D-1".
func (f field) citationEnd(lines []string) int {
	hasValue := f.value < len(lines[f.start])
	for i := f.start + 1; i < f.end; i++ {
		line := lines[i]
		if strings.TrimSpace(line) == "" {
			continue
		}
		// The text of a cited entry may itself start as a label does: "Auth: use JWT".
		startsValue := !hasValue && (f.heading || markerLen(line) > 0)
		if !startsValue && startsWithLabel(line) && !wrapsCitation(lines[i-1], line) {
			return i
		}
		hasValue = true
	}
	return f.end
}

// startsWithLabel reports whether a line starts with a few words and a colon. A
// number, as in "ADR-1: Use a queue", is not a label.
func startsWithLabel(line string) bool {
	const maxWords = 5
	text := line[markerLen(line):]
	text = text[:min(len(text), maxLabelBytes)]
	colon := strings.IndexAny(text, ":：")
	if colon < 1 || text[colon-1] == '\\' || strings.HasPrefix(text[colon:], "://") {
		return false
	}
	label := text[:colon]
	return !strings.ContainsFunc(label, unicode.IsDigit) && len(strings.Fields(label)) <= maxWords
}

// wrapsCitation reports whether a formatter may have broken one citation into
// these two lines. A closing bracket ends the date that a citation ends with.
func wrapsCitation(above, line string) bool {
	return markerLen(line) == 0 && lineIsFull(above, line) && !strings.HasSuffix(above, ")")
}
