package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/vocab"
)

// StampLine locates a "Last Updated" label and its value in a line.
type StampLine struct {
	// Class is that of the label, in the vocab.Stamp group.
	Class vocab.Class
	// From and To bound the value.
	From, To int
	// Shared is set when the line says something else too.
	Shared bool
}

// FindStamp finds a stamp's label at the start of a line, in a heading, or
// after another field. Prose that quotes the label is none of these.
func FindStamp(line string) (StampLine, bool) {
	body := strings.TrimLeft(line, " \t>")
	body = body[markerLen(body):]
	heading := strings.HasPrefix(body, "#")
	body = strings.TrimLeft(body, "# ")
	start := len(line) - len(body)
	if s, ok := stampAt(line, start); ok {
		return s, true
	}
	if colon := strings.IndexAny(body[:min(len(body), 32)], ":："); !heading && colon < 0 || len(line) > 400 {
		return StampLine{}, false
	}
	for at := start + 1; at < len(line); at++ {
		if !startsField(line[start:at], line[at:], heading) {
			continue
		}
		if s, ok := stampAt(line, at); ok && s.Class == vocab.StampLabel {
			if end := strings.LastIndexByte(line[s.From:s.To], ')'); line[at-1] == '(' && end >= 0 {
				s.To = s.From + end
			}
			s.Shared = true
			return s, true
		}
	}
	return StampLine{}, false
}

// startsField reports whether another field may start between two halves of a line.
func startsField(before, after string, heading bool) bool {
	if endsInSeparator(before) {
		return true
	}
	if heading && slices.ContainsFunc([]string{"(", "— ", "– ", "- "}, func(sep string) bool { return strings.HasSuffix(before, sep) }) {
		return true
	}
	boldLabelNext := strings.HasSuffix(before, " ") && strings.HasPrefix(after, "**")
	return boldLabelNext && strings.HasPrefix(before, "**") && strings.Count(before, " ") < 8
}

// FindTitleDate finds the date that ends a title after a dash: "# Status — Mar 3, 2026".
// It has no label, so it is as weak as "Date:".
func FindTitleDate(line string) (StampLine, bool) {
	line = strings.TrimRight(line, " \t")
	for _, dash := range [...]string{" — ", " – ", " - "} {
		at := strings.LastIndex(line, dash)
		if at < 0 {
			continue
		}
		if d, ok := dates.Whole(line[at+len(dash):]); ok && !d.Loose {
			return StampLine{Class: vocab.StampWeak, From: at + len(dash), To: len(line), Shared: true}, true
		}
	}
	return StampLine{}, false
}

// FindStampRow finds a stamp in a table of facts: | Last updated | date |.
func FindStampRow(row string) (StampLine, bool) {
	cells := splitCells(row, false)
	if len(cells) != 2 || vocab.Stamp.Class(cellText(row, cells[0])) != vocab.StampLabel {
		return StampLine{}, false
	}
	value := cells[1].of(row)
	from := cells[1].to - len(strings.TrimLeft(value, " "))
	return StampLine{Class: vocab.StampLabel, From: from, To: from + len(strings.Trim(value, " ")), Shared: true}, true
}

// FindStampComment finds a stamp that is all of an HTML comment.
func FindStampComment(line string) (StampLine, bool) {
	body, closed := strings.CutSuffix(strings.TrimRight(line, " "), "-->")
	if !closed || !strings.HasPrefix(body, "<!-- ") {
		return StampLine{}, false
	}
	s, ok := stampAt(body, len("<!-- "))
	s.Shared = true
	return s, ok && s.Class == vocab.StampLabel
}

// stampLabel measures the label that s starts with, up to its colon or its date.
func stampLabel(s string) (n int, class vocab.Class) {
	n = strings.IndexFunc(s[:min(len(s), 48)], endsStampLabel)
	if n < 0 && len(s) < 48 {
		n = len(s)
	}
	if n <= 0 || !startsWithLetter(s) {
		return 0, ""
	}
	name, _, _ := strings.Cut(s[:n], " (") // a zone or a format: "Last updated (UTC)"
	class = vocab.Stamp.Class(name)
	if class != "" || n == len(s) || !isDigit(s[n]) {
		return n, class
	}
	// In "Updated March 3" the label ends before the month.
	if month := strings.LastIndexByte(strings.TrimRight(s[:n], " "), ' ') + 1; month > 0 && vocab.Month.Class(s[month:n]) != "" {
		return month, vocab.Stamp.Class(s[:month])
	}
	return 0, ""
}

func endsStampLabel(r rune) bool {
	digit := '0' <= r && r <= '9'
	return digit || r == ':' || r == '：'
}

// stampAt reads a label and its value at the given offset.
func stampAt(line string, at int) (StampLine, bool) {
	rest := line[at:]
	rest = rest[iconLen(rest):]
	label := strings.TrimLeft(rest, "*_(")
	open := rest[:len(rest)-len(label)] // emphasis or a bracket that is still to be closed
	n, class := stampLabel(label)
	s := StampLine{Class: class}
	if class == "" {
		return s, false
	}
	value := strings.TrimLeft(label[n:], ":：")
	colon := len(value) < len(label[n:])
	if strings.ContainsAny(label[:n], "*_") {
		open = ""
	} else if closed := strings.TrimLeft(value, "*_"); open != "" && len(closed) < len(value) {
		open, value = "", closed
	}
	s.From = len(line) - len(strings.TrimLeft(value, " \t"))
	s.To = max(s.From, len(strings.TrimRight(line, " \t")))
	if end := nextField(line[s.From:s.To]); end >= 0 {
		s.To, s.Shared = s.From+end, true
	}
	if open != "" {
		s.endBeforeCloser(line, open)
	}
	if colon || s.From == len(line) {
		return s, true
	}
	// Without a colon, "Updated 3 March files" is a sentence.
	return s, markerLen(line) == 0 && statesDate(line[s.From:s.To])
}

// endBeforeCloser leaves out of the value whatever closes the emphasis or bracket
// that opened before the label.
func (s *StampLine) endBeforeCloser(line, open string) {
	closer := strings.ReplaceAll(open, "(", "")
	if end := strings.LastIndex(line[s.From:s.To], closer); closer != "" && end >= 0 {
		s.Shared = s.Shared || strings.Trim(line[s.From+end:s.To], "*_. ") != ""
		s.To = s.From + end
	}
	if strings.Contains(open, "(") && s.To > s.From && line[s.To-1] == ')' {
		s.To--
	}
}

// statesDate reports whether value starts with a full date, or is nothing but a date.
func statesDate(value string) bool {
	d, ok := dates.Prefix(value)
	return ok && (!d.Loose || d.Len == len(value))
}

// nextField returns where another "Label: value" follows in a line, or -1.
func nextField(value string) int {
	for _, sep := range [...]string{" | ", " · ", " • ", "  **"} {
		if i := strings.Index(value, sep); i >= 0 && startsOtherFact(value[i+len(sep):]) {
			return i
		}
	}
	return -1
}

// startsOtherFact reports whether s starts with a label, other than that of a
// chained stamp such as "Previously:".
func startsOtherFact(s string) bool {
	colon := strings.IndexAny(s, ":：")
	if colon < 1 || colon >= 30 {
		return false
	}
	return s[colon-1] != '\\' && vocab.Stamp.Class(s[:colon]) != vocab.StampEarlier
}

// isStampLine reports whether a line is a stamp and nothing more.
func isStampLine(line string) bool {
	body := strings.TrimLeft(line, " \t>")
	s, ok := stampAt(line, len(line)-len(body)+markerLen(body))
	if !ok || s.Class == vocab.StampWeak {
		return false
	}
	_, dated := dates.Prefix(strings.TrimLeft(line[s.From:s.To], "[*_`"))
	return dated || s.To > s.From && Placeholder(line[s.From:s.To])
}

// WrappedStamp reports whether line carries on the summary of the stamp above,
// as it does after a formatter has wrapped it.
func WrappedStamp(above, line string) bool {
	_, stamped := FindStamp(line)
	if strings.HasPrefix(above, ">") {
		line = strings.TrimLeft(line, "> ")
	}
	first, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	if stamped || strings.HasSuffix(first, ":") || LeadsWithDate(line) {
		return false
	}
	return lineIsFull(above, line) && Wraps(above, line)
}
