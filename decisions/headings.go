package decisions

import (
	"cmp"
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

// readHeaded reads the decision at the first of some sibling headings, with the
// field headings after it. It returns how many headings that is.
func (l *log) readHeaded(siblings []*markdown.Section, kind headingKind, in scope) int {
	l.marked++
	used, decided := 1, kind == bareHeading
	for ; used < len(siblings); used++ {
		next := l.heading(siblings[used]).kind
		unknownField := next == unmarkedHeading && kind == bareHeading && l.isUnknownField(siblings[used])
		belongs := next == fieldHeading || next == bareHeading && !decided || unknownField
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
	for i, s := range siblings[:used] {
		dated := slices.IndexFunc(s.Body, func(b markdown.Block) bool {
			return b.Type == markdown.Text && markdown.LeadsWithBracketedDate(l.doc.Lines[b.Start])
		})
		isField := i > 0 && l.heading(s).kind != bareHeading
		if dated >= 0 && isField || dated > 0 && l.heading(s).kind == bareHeading {
			l.readBody(&markdown.Section{Body: s.Body[dated:]}, in)
		}
	}
	for _, it := range l.items[before:] {
		end = min(end, l.doc.Trim(first.Heading.Start, it.Start))
	}
	it := l.doc.Read(first.Heading.Start, end, entry.Headed, entry.Decision)
	if kind == bareHeading && l.listsSeveral(first) {
		l.readSeveral(first, it, in)
		l.doc.Explain(first.End, end) // fields that the decisions share
	} else {
		l.add(in, it)
	}
	return used
}

// listsSeveral reports whether stamped bullets were added to the list under a
// "Decision" heading.
func (l *log) listsSeveral(s *markdown.Section) bool {
	if len(s.Body) < 2 || s.Body[0].Type != markdown.ListItem {
		return false
	}
	return slices.ContainsFunc(s.Body[1:], func(b markdown.Block) bool { return b.Type == markdown.ListItem && l.stamped(b) })
}

// readSeveral reads such a list. Its first decision keeps the reason that it has
// in whole, which is the heading and its fields read as one.
func (l *log) readSeveral(s *markdown.Section, whole *markdown.Item, in scope) {
	first := l.doc.Bullet(s.Body[0], entry.Decision)
	if first != nil && whole != nil {
		first.Entry.Why = cmp.Or(first.Entry.Why, whole.Entry.Why)
	}
	l.add(in, first)
	for _, b := range s.Body[1:] {
		if b.Type == markdown.ListItem && l.stamped(b) {
			l.add(in, l.doc.Bullet(b, entry.Decision))
		}
	}
}

// stamped reports whether a bullet opens with a date in brackets, or is daybook's.
func (l *log) stamped(b markdown.Block) bool {
	line := l.doc.Lines[b.Start]
	return markdown.LeadsWithBracketedDate(line[len(markdown.Marker(line)):]) || l.doc.AnnotatedBlock(b)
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
