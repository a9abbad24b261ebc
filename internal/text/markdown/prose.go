package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/vocab"
)

// firstContent returns where some lines of the nth block start to say something.
// It reports false if their form alone shows that they hold no memory.
func (d *Doc) firstContent(n, from, to int) (line int, found bool) {
	for from < to && d.Blank(from) {
		from++
	}
	if from == to {
		return 0, false
	}
	b, lines := d.Blocks[n], d.Lines[from:to]
	switch b.Type {
	case Heading:
		return from, d.isLoneStatement(n)
	case ListItem:
		blankForm := Template(lines[0][markerLen(lines[0]):])
		return from, !blankForm && slices.ContainsFunc(lines, saysSomething)
	case Table:
		rows := d.Lines[min(max(from, b.Start+2), to):to]
		return from, slices.ContainsFunc(rows, func(row string) bool { return !emptyRow(row) })
	case Code:
		typed := Indent(lines[0]) >= 4
		return from, (typed || slices.ContainsFunc(lines, hasDate)) && !slices.ContainsFunc(lines, Template)
	case Text, Quote:
		return from, !onlyRemarks(lines)
	}
	return 0, false
}

// saysSomething reports whether a line of a list is more than a placeholder, a
// stamp or a link to a heading.
func saysSomething(line string) bool {
	return !Placeholder(line) && !isStampLine(line) && !LinksToHeading(line)
}

// onlyRemarks reports whether a paragraph is a remark, whole or line by line, and
// lays down no rule.
func onlyRemarks(lines []string) bool {
	text := strings.TrimSpace(strings.Join(lines, " "))
	if !slices.ContainsFunc(lines, func(line string) bool { return !isStampLine(line) && !Placeholder(line) }) {
		return true
	}
	if slices.ContainsFunc(lines, isAlert) || vocab.Wording.Mentions(text, vocab.WordingRule) && !AboutTheFile(text) {
		return false
	}
	wrapped := whollyItalic(text) || endsInColon(text)
	return wrapped || !slices.ContainsFunc(lines, func(line string) bool { return !Remark(line) })
}

// isLoneStatement reports whether the nth block is a heading that reads as a
// sentence and has nothing under it.
func (d *Doc) isLoneStatement(n int) bool {
	b := d.Blocks[n]
	if n+1 < len(d.Blocks) && (d.Blocks[n+1].Type != Heading || d.Blocks[n+1].Level > b.Level) {
		return false
	}
	if b.Level == 1 || Placeholder(b.Title) || hasDate(b.Title) {
		return false
	}
	name := sectionName(b.Title)
	named := vocab.Section.Within(name) != "" || vocab.Log.Within(name) != ""
	return isAlert(b.Title) || strings.Count(name, " ") >= 3 && !named
}

// firstAlert finds in known prose a line that must be seen even there: a warning,
// or an entry that daybook wrote.
func (d *Doc) firstAlert(t BlockType, from, to int) (line int, found bool) {
	if t != Text && t != ListItem && t != Quote {
		return 0, false
	}
	i := slices.IndexFunc(d.Lines[from:to], func(line string) bool { return isAlert(line) || Annotated(line) && hasDate(line) })
	return from + i, i >= 0
}

// isAlert reports whether a line opens as "IMPORTANT: …" does.
func isAlert(line string) bool {
	label, _, labelled := strings.Cut(line[:min(len(line), 32)], ":")
	return labelled && vocab.Common.Class(label) == vocab.CommonAlert && !AboutTheFile(line)
}

// AboutTheFile reports whether text says how the file is kept, as "Add new
// entries at the top" does.
func AboutTheFile(text string) bool {
	return vocab.Common.Mentions(text[:min(len(text), 400)], vocab.CommonUpkeep)
}

// LinksToHeading reports whether a bullet is a line of a table of contents.
func LinksToHeading(line string) bool {
	text := strings.TrimSpace(line[markerLen(line):])
	return strings.HasPrefix(text, "[") && strings.Contains(text, "](#") && strings.HasSuffix(text, ")")
}

// Remark reports whether a paragraph's first line only introduces, decorates
// or stands in for content.
func Remark(line string) bool {
	line = strings.TrimLeft(strings.TrimSpace(line), "> ")
	if whollyItalic(line) || endsInColon(strings.TrimRight(line, "*_ ")) {
		return true
	}
	return strings.HasPrefix(line, "<") || Placeholder(line) || isStampLine(line)
}

func whollyItalic(line string) bool {
	if len(line) < 3 || line[0] != '*' && line[0] != '_' {
		return false
	}
	return line[1] != line[0] && line[len(line)-1] == line[0]
}

// hasDate reports whether a line holds a full date and is not a stamp.
func hasDate(line string) bool {
	_, _, ok := dates.Find(line)
	return ok && !isStampLine(line)
}
