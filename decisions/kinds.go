package decisions

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// headingKind says what a heading in the log is.
type headingKind int

const (
	unmarkedHeading headingKind = iota // nothing marks it: a decision, or a topic
	decisionHeading                    // a decision with a number, a date or "Decision:"
	fieldedHeading                     // a decision with fields under it
	bareHeading                        // "## Decision", with the text below
	fieldHeading                       // "## Rationale", a field of the decision above
	dayHeading                         // a date that groups the decisions below
	groupHeading                       // "## Decisions"
	retiredHeading                     // "## Superseded"
	otherHeading                       // "## Open questions"
	asideHeading                       // "## Summary"
	ignoredHeading                     // "## Format", which real decisions may follow
	templateHeading                    // "### ADR-NNN: [Title]"
)

// marked reports whether the heading is plainly that of a decision.
func (k headingKind) marked() bool { return k == decisionHeading || k == fieldedHeading }

// heading is what a heading says by itself.
type heading struct {
	kind        headingKind
	label, date string
}

// heading reads a section's heading, once.
func (l *log) heading(s *markdown.Section) heading {
	h, ok := l.headings[s]
	if !ok {
		e, announced := markdown.HeadingEntry(s.Heading.Title, entry.Decision, l.doc.Opts)
		e.Date = cmp.Or(e.Date, l.dateIn(e.Text))
		h = heading{decisionHeading, e.Label, e.Date}
		if !markdown.Annotated(s.Heading.Title) {
			h.kind = l.kindOf(s, e, announced)
		}
		l.headings[s] = h
	}
	return h
}

func (l *log) kindOf(s *markdown.Section, e Entry, announced bool) headingKind {
	numbered := e.Label != "" && !counted(e.Label)
	switch class := vocab.Field.Class(s.Name()); {
	case l.doc.Ignored(s):
		return ignoredHeading
	case isBlank(s, e) || e.Date == "" && l.doc.IsForm(s):
		return templateHeading
	case l.doc.Configured(s) == "decisions" || e.Date == "" && vocab.Log.Class(s.Name()) == vocab.LogDecisions:
		return groupHeading
	case e.Date != "" && !numbered && l.groups(s, e):
		return dayHeading
	case numbered || e.Date != "" || announced:
		return decisionHeading
	case class == vocab.FieldDecision:
		return bareHeading
	case class != "":
		return fieldHeading
	}
	switch class := vocab.Log.Class(s.Name()); {
	case class == vocab.LogSuperseded:
		return retiredHeading
	case class == vocab.LogOther || undecided(s.Name()):
		return otherHeading
	case l.hasField(s, vocab.FieldDecision, vocab.FieldWhy, vocab.FieldDate, vocab.FieldRejected):
		return fieldedHeading
	case startsWithDecisions(s.Name()):
		return groupHeading
	case markdown.Aside(s.Name()) || vocab.Section.Class(s.Name()) == vocab.SectionContext:
		return asideHeading
	}
	return unmarkedHeading
}

// startsWithDecisions accepts "Active decisions and considerations".
func startsWithDecisions(name string) bool {
	first, _, joined := strings.Cut(name, " and ")
	return joined && strings.HasSuffix(first, "decisions") && vocab.Log.Class(first) == vocab.LogDecisions
}

// isBlank reports whether a heading is a form to fill in.
func isBlank(s *markdown.Section, e Entry) bool {
	escaped := strings.Contains(s.Heading.Title, `\`) // daybook escapes text that only looks like a blank
	blankText := markdown.Template(e.Text) && !escaped
	return blankText || markdown.Template(s.Heading.Title) || vocab.Log.Class(s.Name()) == vocab.LogBlank
}

// counted reports whether a label is a bare number, which any heading may have.
func counted(label string) bool { return label != "" && label[0] <= '9' }

// undecided accepts "Open configuration decisions".
func undecided(name string) bool {
	first, _, _ := strings.Cut(name, " ")
	return vocab.Log.Class(first+" decisions") == vocab.LogOther && strings.HasSuffix(name, " decisions")
}

// groups reports whether a dated heading, such as "2026-03-01 — Sprint 4", has
// decisions of their own under it and none in it.
func (l *log) groups(s *markdown.Section, e Entry) bool {
	if markdown.CountFields(l.doc.Lines[s.Heading.End:s.BodyEnd()], vocab.FieldDecision) > 1 {
		return true
	}
	if e.Text == "" {
		return !l.hasField(s, vocab.FieldDecision)
	}
	if l.doc.Fielded(s) || slices.ContainsFunc(s.Children, func(c *markdown.Section) bool { return vocab.Field.Class(c.Name()) != "" }) {
		return false
	}
	return isPeriod(e.Text) || slices.ContainsFunc(s.Children, func(c *markdown.Section) bool { return l.heading(c).kind.marked() })
}

// isPeriod accepts "Session 4", and not "Session tokens last an hour".
func isPeriod(text string) bool {
	return vocab.Log.Class(strings.TrimRight(vocab.Fold(text), "0123456789 ")) == vocab.LogPeriod
}

// dateIn returns the day that brackets or punctuation set off in text, or "".
func (l *log) dateIn(text string) string {
	d, at, ok := dates.Find(text[:min(len(text), 200)])
	if before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text[:at], " ")); !ok || !strings.ContainsRune("(（[,—–·|", before) {
		return ""
	}
	return d.Past(l.doc.Opts.Now)
}

// hasField reports whether a section has a field of one of the classes, as a
// line of its own or as a sub-heading. Fields below a dated line are that line's.
func (l *log) hasField(s *markdown.Section, classes ...vocab.Class) bool {
	is := func(line string) bool { return slices.Contains(classes, markdown.FieldClass(line)) }
	for _, b := range s.Body {
		lines := l.doc.Lines[b.Start:b.End]
		if b.Type == markdown.Text && (isDatedLine(lines[0]) || l.doc.AnnotatedBlock(b)) {
			break
		}
		if b.Type == markdown.ListItem && is(lines[0]) {
			return true
		}
		if b.Type == markdown.Text && slices.ContainsFunc(lines, is) {
			return true
		}
	}
	return slices.ContainsFunc(s.Children, func(c *markdown.Section) bool { return slices.Contains(classes, vocab.Field.Class(c.Name())) })
}

// anyHeaded reports whether someone has marked a heading below s as a decision.
func (l *log) anyHeaded(s *markdown.Section) bool {
	return l.anyBelow(s, func(_ *markdown.Section, h heading) bool { return h.kind.marked() })
}

// anyDated is anyHeaded for the headings that have a number or a date.
func (l *log) anyDated(s *markdown.Section) bool {
	return l.anyBelow(s, func(c *markdown.Section, h heading) bool {
		return h.kind == decisionHeading || h.kind == fieldedHeading && l.hasField(c, vocab.FieldDate)
	})
}

// anyBelow searches the headings that people wrote below s, outside templates.
func (l *log) anyBelow(s *markdown.Section, is func(*markdown.Section, heading) bool) bool {
	return slices.ContainsFunc(s.Children, func(c *markdown.Section) bool {
		h := l.heading(c)
		if h.kind == templateHeading || markdown.Annotated(c.Heading.Title) {
			return false
		}
		return is(c, h) || l.anyBelow(c, is)
	})
}
