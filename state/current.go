package state

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

func (p *parsed) readCurrent() {
	title := p.root.Title()
	if title != p.root {
		p.doc.ReportBody(p.root, false, "a list above the title")
	}
	p.splitAtLabels(title)
	p.ranked = slices.ContainsFunc(title.Children, func(s *markdown.Section) bool {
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
		p.reportStray(title)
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

// reportStray reports a list that no heading explains. Labelled facts under the
// title, such as "- **Branch:** main", are not entries, but "**Focus:** …" is.
func (p *parsed) reportStray(s *markdown.Section) {
	for _, b := range s.Body {
		line := p.doc.Lines[b.Start]
		label, _, _ := strings.Cut(line, ":")
		fact := markdown.Labelled(line)
		if fact && role(vocab.Section.Class(label)).kind() == entry.Priority {
			p.doc.Report(b.Start, "a priority under no heading")
			continue
		}
		listed := b.Type == markdown.Table || b.Type == markdown.ListItem && !fact
		if listed && p.doc.ReportBlock(b, "a list under no known heading") {
			return
		}
	}
}

func (p *parsed) readSection(s *markdown.Section) {
	if p.doc.Ignored(s) || vocab.Stamp.Class(s.Name()) != "" {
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
			}
		}
	case p.hasSections(s):
		p.doc.ReportBody(s, false, unknownHeading(s))
		for _, child := range s.Children {
			p.readSection(child)
		}
	default:
		p.reportSection(s)
	}
}

func (p *parsed) reportSection(s *markdown.Section) {
	p.doc.ReportContent(s, false, unknownHeading(s))
}

func unknownHeading(s *markdown.Section) string {
	return "the heading \"" + markdown.Clean(s.Heading.Title) + "\" is not known"
}
