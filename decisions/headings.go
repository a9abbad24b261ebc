package decisions

import (
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// readChildren reads the decisions under the sub-headings of s.
func (l *log) readChildren(s *markdown.Section, in scope) {
	in.alike = l.mostlyUndated(s)
	in.beside = slices.ContainsFunc(s.Children, func(c *markdown.Section) bool { return l.heading(c).kind.marked() })
	for i := 0; i < len(s.Children); i++ {
		c := s.Children[i]
		switch h := l.heading(c); h.kind {
		case decisionHeading, fieldedHeading, bareHeading:
			i += l.readHeaded(s.Children[i:], h.kind, in) - 1
		case templateHeading:
			l.readNumbered(c, scope{date: in.date, section: nested})
		case otherHeading:
			l.readNumbered(c, in)
		case dayHeading, groupHeading, retiredHeading:
			l.readGroup(c, h, in)
		default:
			l.readUnmarked(c, h, in)
		}
	}
}

// readGroup reads the decisions under a heading that only sorts them. A day with
// none under it is read as one decision itself.
func (l *log) readGroup(s *markdown.Section, h heading, in scope) {
	inner := in
	inner.named = true
	switch {
	case h.kind == dayHeading:
		inner.date = h.date
	case h.kind == retiredHeading:
		inner.section = retired
	case len(l.items) == 0 && l.table == 0 && in.section == current:
		l.home = s
	}
	before := len(l.items)
	l.readBody(s, inner)
	l.readChildren(s, inner)
	if len(l.items) == before && h.kind == dayHeading {
		l.add(in, l.doc.Headed(s, entry.Decision))
	} else if len(l.items) == before {
		l.doc.ReportBody(s, true, notADecision)
	}
}

// readUnmarked reads a heading that nothing marks, as a decision or as a topic that
// holds some.
func (l *log) readUnmarked(s *markdown.Section, h heading, in scope) {
	background := vocab.Section.Class(s.Name()) == vocab.SectionContext || h.kind == fieldHeading && len(s.Children) == 0
	switch {
	case background && !l.anyHeaded(s):
	case !l.holdsDecisions(s) && l.passesForDecision(s, h, in):
		l.add(in, l.doc.Headed(s, entry.Decision))
	default:
		before := len(l.items)
		in.named = false
		l.readBody(s, in)
		l.readChildren(s, in)
		if len(l.items) == before && (s.Parent.Heading.Level < 2 || in.beside) {
			l.doc.ReportContent(s, true, "the heading \""+markdown.Clean(s.Heading.Title)+"\" has no date, number or fields")
		}
	}
}

// passesForDecision reports whether an unmarked heading is a decision, going by its
// neighbours, its number or its prose.
func (l *log) passesForDecision(s *markdown.Section, h heading, in scope) bool {
	switch {
	case in.alike || in.date != "":
		return true
	case len(s.Children) > 0:
		return false
	case counted(h.label):
		return true
	}
	return l.doc.HasProse(s) && (!l.dates || in.named)
}

// holdsDecisions reports whether what stands under a heading is marked as
// decisions of their own, or is nothing yet.
func (l *log) holdsDecisions(s *markdown.Section) bool {
	return len(s.Body)+len(s.Children) == 0 || l.anyHeaded(s) || slices.ContainsFunc(s.Body, func(b markdown.Block) bool {
		switch line := l.doc.Lines[b.Start]; b.Type {
		case markdown.Table:
			columns, _ := markdown.ReadColumns(markdown.Header(line), entry.Decision)
			return namesDecision(columns)
		case markdown.ListItem:
			return !l.doc.AnnotatedBlock(b) && l.dated(b)
		case markdown.Text:
			return l.startsEntry(line)
		}
		return false
	})
}

// readHeaded reads the decision at the first of some sibling headings, with the
// field headings after it. It returns how many headings that is.
func (l *log) readHeaded(siblings []*markdown.Section, kind headingKind, in scope) int {
	used, decided := 1, kind == bareHeading
	for ; used < len(siblings); used++ {
		next := l.heading(siblings[used]).kind
		belongs := next == fieldHeading || next == bareHeading && !decided
		if !belongs || siblings[used].Heading.Level != siblings[0].Heading.Level {
			break
		}
		decided = decided || next == bareHeading
	}
	first, last := siblings[0], siblings[used-1]
	end := last.End
	// A numbered heading, or a dated line after the fields, starts the next decision.
	before := len(l.items)
	for _, s := range siblings[:used] {
		l.readNumbered(s, scope{date: in.date, section: nested})
	}
	dated := slices.IndexFunc(last.Body, func(b markdown.Block) bool {
		return b.Type == markdown.Text && markdown.LeadsWithBracketedDate(l.doc.Lines[b.Start])
	})
	afterOwnText := used > 1 || kind == bareHeading && dated > 0
	if dated >= 0 && afterOwnText {
		l.readBody(&markdown.Section{Body: last.Body[dated:]}, in)
	}
	for _, it := range l.items[before:] {
		end = min(end, l.doc.Trim(first.Heading.Start, it.Start))
	}
	l.add(in, l.doc.Read(first.Heading.Start, end, entry.Headed, entry.Decision))
	return used
}

// readNumbered reads only the decisions below a heading that are plainly not
// part of it.
func (l *log) readNumbered(s *markdown.Section, in scope) {
	for i := 0; i < len(s.Children); i++ {
		if c := s.Children[i]; l.standsAlone(c) {
			i += l.readHeaded(s.Children[i:], l.heading(c).kind, in) - 1
		} else {
			l.readNumbered(c, in)
		}
	}
}

// standsAlone reports whether a heading has a record's number and its fields, or
// is "Decision" with a dated line, under a field of another.
func (l *log) standsAlone(s *markdown.Section) bool {
	h := l.heading(s)
	if h.kind == bareHeading && l.heading(s.Parent).kind == fieldHeading && len(s.Body) > 0 {
		line := l.doc.Lines[s.Body[0].Start]
		return markdown.LeadsWithDate(line[len(markdown.Marker(line)):])
	}
	return h.kind == decisionHeading && recordNumber(h.label) && l.hasField(s, vocab.FieldDate, vocab.FieldStatus)
}

// recordNumber reports whether a label is of the kind of ADR-7 or D12.
func recordNumber(label string) bool { return label != "" && (label[0] == 'A' || label[0] == 'D') }
