package decisions

import (
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// startsEntry reports whether a bare line opens as a decision does, or is one
// that daybook wrote.
func (l *log) startsEntry(line string) bool {
	return isDatedLine(line) || markdown.Annotated(line) || l.opensAsDecision(line)
}

// opensAsDecision reports whether a line opens with a number or "DECISION:".
func (l *log) opensAsDecision(line string) bool {
	e, announced := markdown.HeadingEntry(line, entry.Decision, l.doc.Opts)
	return announced || recordNumber(e.Label) && !strings.HasPrefix(line, "#")
}

// readLines reads the bare-line decisions of a paragraph. The last one takes
// the fields and lists that follow. It returns how many blocks it used.
func (l *log) readLines(blocks []markdown.Block, in scope) int {
	used := 1
	for used < len(blocks) && l.continuesDecision(blocks[used-1], blocks[used]) {
		used++
	}
	start, end := blocks[0].Start, blocks[used-1].End
	for i := start + 1; i <= end; i++ {
		if i == end || l.startsNext(l.doc.Lines[start], l.doc.Lines[i]) {
			l.add(in, l.doc.Read(start, l.doc.Trim(start, i), entry.Plain, entry.Decision))
			start = i
		}
	}
	return used
}

// continuesDecision reports whether block b is a field or a list of the bare-line
// decision that ends with the block above.
func (l *log) continuesDecision(above, b markdown.Block) bool {
	if l.doc.Trim(above.Start, b.Start) != above.End { // a record stands between
		return false
	}
	if b.Type != markdown.Text && b.Type != markdown.ListItem {
		return false
	}
	line := l.doc.Lines[b.Start]
	if markdown.FieldClass(line) != "" && !l.startsEntry(line) {
		return true
	}
	attached := b.Start == above.End || above.Type == markdown.ListItem
	return b.Type == markdown.ListItem && attached && !l.dated(b)
}

// startsNext reports whether line starts a decision below the one that first
// starts. It must open in the same way: a wrapped line may start with anything.
func (l *log) startsNext(first, line string) bool {
	switch {
	case markdown.Marker(line) != "":
		return false
	case markdown.LeadsWithDate(line):
		return markdown.LeadsWithDate(first) && (first[0] == '[') == (line[0] == '[')
	case markdown.FieldClass(line) != "":
		return markdown.FieldClass(first) == vocab.FieldDecision && l.opensAsDecision(line)
	}
	return l.opensAsDecision(line)
}

// isDatedLine reports whether a line starts with a date, and is more than a byline in italics.
func isDatedLine(line string) bool {
	if !markdown.LeadsWithDate(line) {
		return false
	}
	_, alone := dates.Whole(strings.Trim(line, "*_ "))
	return !alone || !markdown.Remark(line)
}
