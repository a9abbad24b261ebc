package markdown

import (
	"strings"

	"github.com/daybook/daybook/internal/text/vocab"
)

// field is a labelled part of an entry's body: "Why: …", or a heading such as
// "### Context" with what is under it.
type field struct {
	class      vocab.Class // "" for a label that daybook does not know
	start, end int         // lines, counted from the entry's first
	label      span        // in the first line
	value      int         // where the value starts in the first line
	// from and to bound the field in a line that it shares. to is 0 for the last.
	from, to int
	heading  bool
	text     string // the value, as markdown
}

// hasMeaning reports whether daybook does more with the field than keep it as detail.
func (f field) hasMeaning() bool { return f.class != "" && f.class != vocab.FieldOther }

// readFields finds the fields in an entry's lines, from line first on.
func readFields(lines []string, first int) []field {
	labelled := labelledLines(lines, first)
	fields := make([]field, 0, len(labelled))
	for _, f := range labelled {
		line := lines[f.start]
		for range maxParts {
			next, ok := f.neighbour(line)
			if !ok {
				break
			}
			f.to = f.value + len(strings.TrimRight(line[f.value:next.from], " ·|•"))
			f.text, f.end = line[f.value:f.to], f.start+1
			fields = append(fields, f)
			f = next
		}
		if f.class == vocab.FieldSupersedes {
			f.end = f.citationEnd(lines)
		}
		f.text = line[f.value:]
		if f.end > f.start+1 {
			f.text = joinLines(f.text, lines[f.start+1:f.end])
		}
		fields = append(fields, f)
	}
	return fields
}

// labelledLines returns the field that each labelled line starts, with the lines
// that continue it and without its text.
func labelledLines(lines []string, first int) []field {
	var fields []field
	inField, fenced := false, false
	for i := first; i < len(lines); i++ {
		bare := strings.TrimSpace(lines[i])
		if bare == "" {
			continue
		}
		if isFence(bare) {
			fenced = !fenced
		}
		f, labelled := readField(lines[i])
		labelled = labelled && !fenced
		if last := len(fields) - 1; inField && (fenced || fields[last].continues(lines, i, f, labelled)) {
			fields[last].end = i + 1
			continue
		}
		inField = labelled
		if labelled {
			f.start, f.end = i, i+1
			fields = append(fields, f)
		}
	}
	return fields
}

// neighbour finds the next field in a line of short facts, such as
// "**Date:** 2026-03-01 · **Status:** accepted".
func (f field) neighbour(line string) (field, bool) {
	if f.heading || !isShortFact(f.class) {
		return f, false
	}
	for at := f.value + 1; at < min(len(line), f.value+120); at++ {
		if !endsInSeparator(line[:at]) && (line[at-1] != ' ' || !strings.HasPrefix(line[at:], "**")) {
			continue
		}
		if next, ok := readField(line[at:]); ok && next.isKnownWithValue(line[at:]) {
			next.start, next.end = f.start, f.end
			next.from, next.value = at, at+next.value
			next.label = span{at + next.label.from, at + next.label.to}
			return next, true
		}
	}
	return f, false
}

// isShortFact reports whether a field of the class may share its line with the next.
func isShortFact(class vocab.Class) bool {
	switch class {
	case "", vocab.FieldOther, vocab.FieldDate, vocab.FieldStatus, vocab.FieldClosed, vocab.FieldDue:
		return true
	}
	return false
}

// endsInSeparator reports whether s ends in what stands between two facts on a line.
func endsInSeparator(s string) bool {
	return strings.HasSuffix(s, "· ") || strings.HasSuffix(s, "| ") || strings.HasSuffix(s, "• ")
}

func (f field) isKnownWithValue(line string) bool {
	return f.class != "" && !f.heading && f.value < len(line)
}

// continues reports whether line i still belongs to the field. If that line is
// labelled, next is the field that it would start.
func (f field) continues(lines []string, i int, next field, labelled bool) bool {
	first, line := lines[f.start], lines[i]
	adjacent, bulleted := i == f.end, markerLen(line) > 0
	switch {
	case IsRule(line) || labelled && next.heading:
		return false
	case markerLen(first) > 0:
		runsOn := adjacent && !bulleted && !labelled
		return runsOn || Indent(line) > Indent(first)
	case labelled && (!bulleted || f.yieldsToBullet(first, next)):
		return f.heading && f.class != "" && next.class == ""
	}
	return f.heading || f.value == len(first) || adjacent
}

// yieldsToBullet reports whether a labelled bullet below the field is a field of its
// own. Under a known label that has no value on its line, the bullets are the value.
func (f field) yieldsToBullet(line string, bullet field) bool {
	return bullet.class != "" && (f.class == "" || f.value < len(line))
}

// joinLines runs a field's lines together, with semicolons between list items.
func joinLines(text string, lines []string) string {
	var out strings.Builder
	out.WriteString(strings.TrimSpace(text))
	for _, line := range lines {
		at := markerLen(line)
		line = strings.TrimSpace(line[at:])
		if line == "" {
			continue
		}
		if at > 0 && needsSemicolon(out.String()) {
			out.WriteByte(';')
		}
		if out.Len() > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(line)
	}
	return out.String()
}

func needsSemicolon(s string) bool {
	return s != "" && !strings.HasSuffix(s, ".") && !strings.HasSuffix(s, ":")
}
