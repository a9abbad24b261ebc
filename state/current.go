package state

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

const aboveTitle = "text above the title"

func (p *parsed) readCurrent() {
	title := p.root.Title()
	if title != p.root {
		p.doc.Leave(0, title.Heading.Start, aboveTitle)
	}
	p.splitAtLabels(title)
	p.hasPriorities = slices.ContainsFunc(title.Children, func(s *markdown.Section) bool {
		return p.roleOf(s, true) == priorities && !p.isRanked(s, false) && !p.doc.Ignored(s)
	})
	p.readTitle(title)
}

// splitAtLabels lets bold lines such as "**Next steps:**" serve as headings.
func (p *parsed) splitAtLabels(s *markdown.Section) {
	p.doc.SplitAtLabels(s, func(part *markdown.Section) bool { return p.roleOf(part, false).listed() })
}

// readTitle reads all that is under a title. A title such as "Active Context"
// gives its role only to the lists directly under it, not to its sections.
func (p *parsed) readTitle(title *markdown.Section) {
	r := p.roleOf(title, true)
	var top *list
	if r.listed() && (title.Has(markdown.ListItem) || title.Has(markdown.Table)) {
		top = p.newList(title, r, r.kind())
		top.take(title, p.doc.Collect(title, top.Kind)...)
	} else {
		p.explainFacts(title)
	}
	for _, s := range title.Children {
		switch {
		case s.Heading.Level == 1 && p.hasSections(s):
			p.readTitle(s)
		case p.isRanked(s, r == priorities):
			if top == nil || top.Kind != entry.Priority {
				top = p.newList(title, priorities, entry.Priority)
			}
			p.readChild(top, s)
		default:
			p.readSection(s)
		}
	}
}

// isRanked reports whether a heading is a priority in itself: "P0: Ship", or
// any numbered one in a file of priorities.
func (p *parsed) isRanked(s *markdown.Section, numbered bool) bool {
	e, _ := markdown.HeadingEntry(s.Heading.Title, entry.Priority, p.doc.Opts)
	if e.Label == "" || p.roleOf(s, false) != "" && e.Text != "" {
		return markdown.Annotated(s.Heading.Title)
	}
	return e.Label[0] == 'P' || numbered && e.Label[0] <= '9'
}

func (p *parsed) hasSections(s *markdown.Section) bool {
	return slices.ContainsFunc(s.Children, func(c *markdown.Section) bool { return p.roleOf(c, true).listed() })
}

// explainFacts marks as prose the labelled bullets under a title, such as
// "- **Branch:** main". "**Focus:** …" is no such fact.
func (p *parsed) explainFacts(s *markdown.Section) {
	for _, b := range s.Body {
		line := p.doc.Lines[b.Start]
		label, _, _ := strings.Cut(line, ":")
		switch {
		case !markdown.Labelled(line):
		case role(vocab.Section.Class(label)).kind() == entry.Priority:
			p.doc.Report(b.Start, "a priority under no heading")
		default:
			p.doc.Explain(b.Start, b.End)
		}
	}
}

// passOver reports whether a section is a template, a stamp or the like, and if so
// accounts for it.
func (p *parsed) passOver(s *markdown.Section) bool {
	switch {
	case p.doc.Ignored(s):
		p.doc.ExplainIgnored(s)
	case vocab.Stamp.Class(s.Name()) != "":
		p.doc.Explain(s.Heading.Start, s.BodyEnd())
	default:
		return false
	}
	return true
}

func (p *parsed) readSection(s *markdown.Section) {
	if p.passOver(s) {
		return
	}
	r := p.roleOf(s, true)
	if r.listed() {
		p.readList(p.newList(s, r, r.kind()), s)
		return
	}
	p.splitAtLabels(s)
	switch {
	case r == context:
		for _, child := range s.Children {
			if p.roleOf(child, false).listed() {
				p.readSection(child)
			} else {
				p.doc.ExplainSection(child)
			}
		}
		p.doc.Explain(s.Heading.Start, s.BodyEnd())
	case p.hasSections(s):
		p.doc.Leave(s.Heading.Start, s.BodyEnd(), unknownHeading(s))
		for _, child := range s.Children {
			p.readSection(child)
		}
	default:
		p.doc.LeaveSection(s, unknownHeading(s))
	}
}

func unknownHeading(s *markdown.Section) string {
	return "the heading \"" + markdown.Clean(s.Heading.Title) + "\" is not known"
}
