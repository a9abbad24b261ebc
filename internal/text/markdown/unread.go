package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/text/dates"
)

// ReportContent reports the first thing in a section's body, or failing that
// under its sub-headings, that looks like an entry. With prose set, a paragraph
// does too.
func (d *Doc) ReportContent(s *Section, prose bool, reason string) bool {
	return !d.Ignored(s) && (d.ReportBody(s, prose, reason) ||
		slices.ContainsFunc(s.Children, func(c *Section) bool { return d.ReportContent(c, true, reason) }))
}

// ReportBody is ReportContent without the sub-headings.
func (d *Doc) ReportBody(s *Section, prose bool, reason string) bool {
	for _, b := range s.Body {
		if d.holdsContent(b, prose) {
			d.Report(b.Start, reason)
			return true
		}
	}
	return false
}

func (d *Doc) holdsContent(b Block, prose bool) bool {
	first := strings.TrimSpace(d.Lines[b.Start])
	switch b.Type {
	case ListItem:
		return !Placeholder(first) && !isStampLine(first)
	case Table:
		return slices.ContainsFunc(d.Lines[b.Start+2:b.End], func(row string) bool { return !emptyRow(row) })
	case Text, Quote:
		return IsRow(first) || prose && !Remark(first)
	}
	return false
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

// ReportBlock reports a list item or a table, unless it is a placeholder.
func (d *Doc) ReportBlock(b Block, reason string) bool {
	return d.ReportBody(&Section{Body: []Block{b}}, false, reason)
}

// ReportProse reports what follows the introduction of a file in which no entry
// was found. It reports nothing if the file says it has none, or shows an empty form.
func (d *Doc) ReportProse(title *Section, reason string) {
	if slices.ContainsFunc(title.Body, d.awaitsEntries) {
		return
	}
	introduced := title.Heading.Level == 0
	for _, b := range title.Body {
		lines := d.Lines[b.Start:b.End]
		prose := d.isProse(b)
		dated := (prose || b.Type == Code) && slices.ContainsFunc(lines, hasDate)
		if prose && introduced || dated {
			d.Report(b.Start, reason)
			return
		}
		introduced = introduced || b.Type == Text && !isStampLine(lines[0])
	}
}

// isProse reports whether a block is a paragraph that is neither a remark nor an entry.
func (d *Doc) isProse(b Block) bool {
	first := d.Lines[b.Start]
	if b.Type != Text || IsRow(first) {
		return false
	}
	return !Remark(first) && !d.AnnotatedBlock(b)
}

// awaitsEntries reports whether a block says "None yet", or is a form to fill in.
func (d *Doc) awaitsEntries(b Block) bool {
	lines := d.Lines[b.Start:b.End]
	switch b.Type {
	case Table:
		return true
	case Code:
		return slices.ContainsFunc(lines, Template)
	case Text, ListItem:
		return Placeholder(lines[0])
	}
	return false
}

// hasDate reports whether a line holds a full date and is not a stamp.
func hasDate(line string) bool {
	_, _, ok := dates.Find(line)
	return ok && !isStampLine(line)
}

// Introduced reports whether the first list in a body follows a line that
// ends in a colon, as the rules at the top of a file do.
func (d *Doc) Introduced(body []Block) bool {
	i := slices.IndexFunc(body, func(b Block) bool { return b.Type == ListItem })
	return i > 0 && strings.HasSuffix(strings.TrimRight(d.Lines[body[i-1].End-1], "*_ "), ":")
}
