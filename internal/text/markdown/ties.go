package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/ties"
)

// This file reads and writes the fields of package ties, which are lines of an entry's detail.

// tieAt returns the Files or When field that starts at line n, with the lines that a
// formatter has wrapped it onto. end is 0 if none starts there.
func tieAt(lines []string, n int) (text string, end int) {
	text = lines[n][markerLen(lines[n]):]
	if _, _, ok := ties.Cut(Clean(text)); !ok {
		return "", 0
	}
	for end = n + 1; end < len(lines) && runsOn(lines[end]); end++ {
		text += " " + lines[end]
	}
	return OneLine(text), end
}

// runsOn reports whether a line can only be more of the paragraph above it.
func runsOn(line string) bool {
	bare := strings.TrimSpace(line)
	return bare != "" && markerLen(line) == 0 && !startsBlock(bare) && !IsRule(line) && anyLabel(line) == "" && !strings.HasPrefix(bare, "<")
}

// isOccasion reports whether a field's label and value are a "When" that gives no date.
func isOccasion(label, value string) bool {
	_, dated := dateIn(Clean(value))
	return strings.EqualFold(label, ties.WhenLabel) && value != "" && !dated && !Template(value)
}

// dropsTie reports whether a line is a Files or When field that an entry no longer has.
func dropsTie(was, now entry.Entry, line string) bool {
	line = Clean(line)
	_, _, isTie := ties.Cut(line)
	return isTie && slices.Contains(detailsOf(was), line) && !slices.Contains(detailsOf(now), line)
}

// withoutDroppedTies takes such fields out of an entry's lines.
func withoutDroppedTies(lines []string, was, now entry.Entry) []string {
	for n := len(lines) - 1; n > 0 && was.Detail != now.Detail; n-- {
		text, end := tieAt(lines, n)
		if end == 0 || !dropsTie(was, now, text) {
			continue
		}
		if strings.TrimSpace(lines[n-1]) == "" && end < len(lines) && strings.TrimSpace(lines[end]) == "" {
			end++
		}
		lines = slices.Delete(lines, n, end)
	}
	return lines
}

// detailField returns a line of detail as a field, for a style whose fields are paragraphs.
func (s Style) detailField(detail string) labelled {
	f := labelled{"details", "Details", detail}
	like := s.modelField(&f)
	if label, value, ok := ties.Cut(detail); ok && (like == nil || !s.model.labelStandsAlone(like)) {
		return labelled{f.class, label, value}
	}
	return f
}
