package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/daybook/daybook/internal/text/vocab"
)

// maxLabelBytes bounds the search for a label's colon.
const maxLabelBytes = 64

// readField reads the label that a line starts with. A label that daybook does not
// know counts only in bold or as a heading.
func readField(line string) (f field, ok bool) {
	body := strings.TrimLeft(line[markerLen(line):], " \t>")
	if hashes := strings.TrimLeft(body, "#"); len(hashes) < len(body) && strings.HasPrefix(hashes, " ") {
		f.heading, body = true, strings.TrimLeft(hashes, " ")
	}
	body = body[iconLen(body):]
	bold := strings.HasPrefix(body, "**") || strings.HasPrefix(body, "__")
	unmarked := strings.TrimLeft(body, "*_")
	emphasised := len(unmarked) < len(body)
	body = unmarked
	f.label.from = len(line) - len(body)
	label := body[:min(len(body), maxLabelBytes)]
	colon := strings.IndexFunc(label, func(r rune) bool { return r == ':' || r == '：' })
	switch {
	case colon > 0 && label[colon-1] != '\\':
		label = label[:colon]
		_, colonWidth := utf8.DecodeRuneInString(body[colon:])
		rest := body[colon+colonWidth:]
		if emphasised && !strings.ContainsAny(label, "*_") { // "**Why:**" closes after the colon
			rest = rest[closerLen(rest):]
		}
		f.value = len(line) - len(strings.TrimLeft(rest, " \t"))
	case len(label) < len(body):
		return f, false
	case f.heading || bold && strings.HasSuffix(strings.TrimSpace(body), "**"): // the value is on the next line
		f.value = len(line)
	default:
		return f, false
	}
	label = strings.TrimRight(label, "*_ ")
	if escaped(label) {
		return f, false
	}
	f.label.to = f.label.from + len(label)
	name, _, _ := strings.Cut(label, " (")
	f.class = vocab.Field.Class(name)
	return f, f.class != "" || bold || f.heading
}

// closerLen measures the one or two marks of emphasis that s starts with.
func closerLen(s string) int {
	start := s[:min(2, len(s))]
	return len(start) - len(strings.TrimLeft(start, "*_"))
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

// CountFields returns how many of the lines start with a label of the class.
func CountFields(lines []string, class vocab.Class) int {
	n := 0
	for _, line := range lines {
		if FieldClass(line) == class {
			n++
		}
	}
	return n
}

// anyLabel returns the few words before a line's colon, folded, whether or not
// daybook knows them. It returns "" for a line with no label.
func anyLabel(line string) string {
	const mostWords = 4
	text := line[markerLen(line):]
	colon := strings.IndexAny(text[:min(len(text), maxLabelBytes)], ":：")
	if colon < 1 || isInnerColon(text[colon:]) || escaped(text[:colon]) {
		return ""
	}
	label := vocab.Fold(text[:colon])
	if strings.Count(label, " ") >= mostWords || strings.ContainsAny(label, "0123456789") {
		return ""
	}
	return label
}
