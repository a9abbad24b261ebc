package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/vocab"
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

// readField reads the label that a line starts with.
func readField(line string) (f field, ok bool) {
	at := markerLen(line)
	body := strings.TrimLeft(line[at:], " \t>")
	if hashes := strings.TrimLeft(body, "#"); len(hashes) < len(body) && strings.HasPrefix(hashes, " ") {
		f.heading, body = true, strings.TrimLeft(hashes, " ")
	}
	body = body[iconLen(body):]
	bold := strings.HasPrefix(body, "**") || strings.HasPrefix(body, "__")
	body = strings.TrimLeft(body, "*_")
	f.label.from = len(line) - len(body)
	window := body[:min(len(body), 64)]
	colon := strings.IndexFunc(window, func(r rune) bool { return r == ':' || r == '：' })
	switch {
	case colon > 0 && window[colon-1] != '\\':
		rest := strings.TrimPrefix(body[colon+1:], "\xbc\x9a") // the rest of a full-width colon
		if bold || f.label.from > 0 && strings.IndexByte("*_", line[f.label.from-1]) >= 0 {
			if !strings.ContainsAny(window[:colon], "*_") {
				rest = strings.TrimLeft(rest[:min(2, len(rest))], "*_") + rest[min(2, len(rest)):]
			}
		}
		f.value = len(line) - len(strings.TrimLeft(rest, " \t"))
		window = window[:colon]
	case len(window) == len(body) && (f.heading || bold && strings.HasSuffix(strings.TrimSpace(body), "**")):
		f.value = len(line)
	default:
		return f, false
	}
	if window = strings.TrimRight(window, "*_ "); escaped(window) {
		return f, false
	}
	f.label.to = f.label.from + len(window)
	name, _, _ := strings.Cut(window, " (")
	f.class = vocab.Field.Class(name)
	return f, f.class != "" || bold || f.heading
}

// FieldClass returns the class of the known label that a line starts with, or "".
func FieldClass(line string) vocab.Class {
	f, _ := readField(line)
	return f.class
}

// Labelled reports whether a line starts with any label that is bold or known.
func Labelled(line string) bool {
	f, ok := readField(line)
	return ok && f.value < len(line)
}

// readFields finds the fields in an entry's lines, from line first on.
func readFields(lines []string, first int) []field {
	var fields []field
	open, fenced := -1, false
	for i := first; i < len(lines); i++ {
		line, bare := lines[i], strings.TrimSpace(lines[i])
		if strings.HasPrefix(bare, "```") || strings.HasPrefix(bare, "~~~") {
			fenced = !fenced
		}
		if bare == "" {
			continue
		}
		f, labelled := readField(line)
		labelled = labelled && !fenced
		if open >= 0 && (fenced || fields[open].continues(lines, i, f, labelled)) {
			fields[open].end = i + 1
			continue
		}
		if open = -1; labelled {
			f.start, f.end = i, i+1
			fields, open = append(fields, f), len(fields)
		}
	}
	all := make([]field, 0, len(fields))
	for _, f := range fields {
		line := lines[f.start]
		for range maxParts {
			next, ok := f.neighbour(line)
			if !ok {
				break
			}
			f.to = f.value + len(strings.TrimRight(line[f.value:next.from], " ·|•"))
			f.text, f.end = line[f.value:f.to], f.start+1
			all, f = append(all, f), next
		}
		if f.class == vocab.FieldSupersedes {
			f.end = f.citationEnd(lines)
		}
		if f.text = line[f.value:]; f.end > f.start+1 {
			f.text = joinLines(f.text, lines[f.start+1:f.end])
		}
		all = append(all, f)
	}
	return all
}

// neighbour finds the next field in a line of short facts, such as
// "**Date:** 2026-03-01 · **Status:** accepted".
func (f field) neighbour(line string) (field, bool) {
	if f.heading || !slices.Contains([]vocab.Class{"", vocab.FieldOther, vocab.FieldDate, vocab.FieldStatus, vocab.FieldClosed, vocab.FieldDue}, f.class) {
		return f, false
	}
	for at := f.value + 1; at < min(len(line), f.value+120); at++ {
		before := line[:at]
		apart := strings.HasSuffix(before, "· ") || strings.HasSuffix(before, "| ") || strings.HasSuffix(before, "• ")
		if !apart && (line[at-1] != ' ' || !strings.HasPrefix(line[at:], "**")) {
			continue
		}
		if next, ok := readField(line[at:]); ok && next.class != "" && !next.heading && next.value < len(line)-at {
			next.start, next.end, next.from, next.value = f.start, f.end, at, at+next.value
			next.label = span{at + next.label.from, at + next.label.to}
			return next, true
		}
	}
	return f, false
}

// continues reports whether line i still belongs to the field.
func (f field) continues(lines []string, i int, next field, labelled bool) bool {
	first, line := lines[f.start], lines[i]
	switch {
	case IsRule(line) || labelled && next.heading:
		return false
	case markerLen(first) > 0:
		return Indent(line) > Indent(first) || i == f.end && markerLen(line) == 0 && !labelled
	case labelled && (markerLen(line) == 0 || next.class != "" && (f.class == "" || f.value < len(first))):
		return f.heading && f.class != "" && next.class == ""
	}
	return f.heading || f.value == len(first) || i == f.end
}

// joinLines runs a field's lines together, with semicolons between list items.
func joinLines(text string, lines []string) string {
	var out strings.Builder
	out.WriteString(strings.TrimSpace(text))
	for _, line := range lines {
		at := markerLen(line)
		if line = strings.TrimSpace(line[at:]); line == "" {
			continue
		}
		if so := out.String(); at > 0 && so != "" && !strings.HasSuffix(so, ".") && !strings.HasSuffix(so, ":") {
			out.WriteByte(';')
		}
		if out.Len() > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(line)
	}
	return out.String()
}
