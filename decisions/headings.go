package decisions

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// readChildren reads the decisions under the sub-headings of s.
func (l *log) readChildren(s *markdown.Section, in scope) {
	for i := 0; i < len(s.Children); i++ {
		c := s.Children[i]
		h := l.heading(c)
		switch {
		case h.kind.marked() || h.kind == bareHeading && !in.markedOnly:
			i += l.readHeaded(s.Children[i:], h.kind, in) - 1
		case h.kind == templateHeading:
			l.readNumbered(c, scope{date: in.date, section: nested})
			l.doc.Explain(c.Heading.Start, c.BodyEnd())
			l.doc.ExplainIgnored(c)
		case h.kind == ignoredHeading:
			l.readIgnored(c, in)
		case h.kind == otherHeading:
			l.readNumbered(c, in)
			l.doc.ExplainSection(c)
		case h.kind == dayHeading || h.kind == groupHeading || h.kind == retiredHeading:
			l.readGroup(c, h, in)
		case h.kind == unmarkedHeading && !in.markedOnly && !l.recurs(c):
			l.readUnmarked(c, h, in)
		default:
			l.readAside(c, h, in)
		}
	}
}

// readIgnored reads the decisions that were added below a template or the like.
// Those under "Example" are reported instead.
func (l *log) readIgnored(s *markdown.Section, in scope) {
	if l.doc.Configured(s) != "" || strings.Contains(s.Name(), "example") {
		l.readNumbered(s, scope{date: in.date, section: nested})
	} else {
		in.markedOnly = true
		if !strings.Contains(s.Name(), "index") {
			l.readBody(s, in)
		}
		l.readChildren(s, in)
	}
	l.doc.ExplainIgnored(s)
}

// readAside reads only what is plainly marked as a decision under a heading that
// is for something else.
func (l *log) readAside(s *markdown.Section, h heading, in scope) {
	inner := in
	inner.markedOnly = true
	l.readBody(s, inner)
	if h.kind == fieldHeading && !in.markedOnly { // "Implementation" may be a topic
		inner = in
	}
	l.readChildren(s, inner)
	switch {
	case vocab.Section.Class(s.Name()) == vocab.SectionContext:
		l.doc.Explain(s.Heading.Start, s.BodyEnd())
	case !in.markedOnly:
		l.doc.Leave(s.Heading.Start, s.BodyEnd(), "the heading \""+markdown.Clean(s.Heading.Title)+"\" has no date, number or fields")
	}
}

// readGroup reads the decisions under a heading that only sorts them. A day with
// none under it is read as one decision itself.
func (l *log) readGroup(s *markdown.Section, h heading, in scope) {
	inner := in
	inner.markedOnly = false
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
	}
	for _, b := range s.Body {
		if b.Type == markdown.Text && l.doc.AboutTheFile(b) {
			l.doc.Explain(b.Start, b.End)
		}
	}
}

// readUnmarked reads a heading that nothing marks, as a decision or as a topic that
// holds some.
func (l *log) readUnmarked(s *markdown.Section, h heading, in scope) {
	if !l.holdsDecisions(s) && l.passesForDecision(s, h, in) {
		l.add(in, l.doc.Headed(s, entry.Decision))
		return
	}
	body := in
	body.markedOnly = l.followsRun(s)
	l.readBody(s, body)
	l.readChildren(s, in)
}

// followsRun reports whether a topic comes after a run of marked headings, and
// shows no decision by its name or its content. Its lists are then reported, not read.
func (l *log) followsRun(s *markdown.Section) bool {
	const shortestRun = 2
	lastWord := s.Name()[strings.LastIndexByte(s.Name(), ' ')+1:]
	return l.marked >= shortestRun && vocab.Log.Class(lastWord) != vocab.LogDecisions && !l.listsDecisions(s)
}

// passesForDecision reports whether an unmarked heading is a decision, going by the
// day that it is under, its number or its prose.
func (l *log) passesForDecision(s *markdown.Section, h heading, in scope) bool {
	if in.date != "" {
		return true
	}
	return len(s.Children) == 0 && (counted(h.label) || l.doc.HasProse(s))
}

// holdsDecisions reports whether what stands under a heading is marked as
// decisions of their own, or is nothing yet.
func (l *log) holdsDecisions(s *markdown.Section) bool {
	return len(s.Body)+len(s.Children) == 0 || l.anyHeaded(s) || l.listsDecisions(s)
}

// listsDecisions reports whether a section's own body has a line or a table that is
// marked as a decision.
func (l *log) listsDecisions(s *markdown.Section) bool {
	return slices.ContainsFunc(s.Body, func(b markdown.Block) bool {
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
