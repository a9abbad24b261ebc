package decisions

import (
	"cmp"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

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
		dated := slices.IndexFunc(s.Body, l.interrupts)
		isField := i > 0 && l.heading(s).kind != bareHeading
		afterOwnText := dated > 0 && l.heading(s).kind == bareHeading && s.Body[dated].Type == markdown.Text
		if dated >= 0 && isField || afterOwnText {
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

// interrupts reports whether a block under a field's heading starts another
// decision: it is a line with a date in brackets, or a bullet that daybook wrote.
func (l *log) interrupts(b markdown.Block) bool {
	if b.Type == markdown.ListItem {
		return l.doc.AnnotatedBlock(b)
	}
	return b.Type == markdown.Text && markdown.LeadsWithBracketedDate(l.doc.Lines[b.Start])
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
	l.shared = s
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
