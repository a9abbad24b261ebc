package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
)

// noOptions serves where only the form of a line matters, not its dates.
var noOptions entry.Options

// HeadingEntry reads a heading alone: its text, label and date. announced is set
// if it opens with the name of its kind, as in "Decision: use a queue".
func HeadingEntry(title string, kind entry.Kind, opts entry.Options) (e entry.Entry, announced bool) {
	h := readHead(title, entry.Headed, kind, opts)
	return h.Entry, slices.ContainsFunc(h.lead, func(p part) bool { return p.class == fixed && p.value.to > p.value.from })
}

// Marked reports whether a heading carries a number, a date or a status, which
// a section's name does not.
func Marked(title string) bool {
	h := readHead(title, entry.Headed, entry.Blocker, noOptions)
	return h.Closed || h.Date != "" || startsWithLetter(h.Label)
}

// Annotated reports whether a line ends as only an entry that daybook wrote or
// edited does. Such a line is never a section's name or a placeholder.
func Annotated(line string) bool {
	if !strings.Contains(line, ")*") && !strings.Contains(line, ")_") && !strings.Contains(line, lineage) {
		return false
	}
	h := readHead(line, entry.Headed, entry.Thread, noOptions)
	return h.has(lineagePart) || slices.ContainsFunc(h.marks, mark.isDaybooks)
}

// isDaybooks reports whether the mark is spelled as daybook writes an entry's history.
func (m mark) isDaybooks() bool {
	switch word, _, _ := strings.Cut(m.text, " "); word {
	case "created", "decided", "reopened", "unblocked", "closed":
		return true
	case "completed":
		return m.date.Len > 0
	}
	return false
}

// AnnotatedBlock is Annotated for a paragraph or a list item, which may be wrapped.
func (d *Doc) AnnotatedBlock(b Block) bool {
	lines := d.Lines[b.Start:b.End]
	return Annotated(strings.Join(lines[:wrappedLen(lines)], " "))
}

// HeadingLine returns the heading of the given level.
func HeadingLine(level int, title string) string {
	return strings.Repeat("#", min(level, 6)) + " " + title
}

func headingTitle(line string) string {
	title := strings.TrimSpace(strings.TrimLeft(line, "#"))
	if bare := strings.TrimRight(title, "#"); strings.HasSuffix(bare, " ") {
		return strings.TrimSpace(bare)
	}
	return title
}

// Created reports whether an item's annotation says that daybook added it.
func (d *Doc) Created(it *Item) bool {
	b := readBody(d.Lines[it.Start:it.End], it.Shape, it.Entry.Kind, d.Opts)
	return slices.ContainsFunc(b.head.marks, func(m mark) bool { return strings.HasPrefix(m.text, "created ") })
}
