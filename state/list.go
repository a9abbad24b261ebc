package state

import (
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// readList reads section s, which is the list's own or a group inside it.
func (p *parsed) readList(l *list, s *markdown.Section) {
	if l.Kind == entry.Blocker {
		p.splitAtStatuses(s)
	}
	p.take(l, s)
	for _, child := range s.Children {
		switch r := p.childRole(l, child); {
		case p.doc.Ignored(child):
			p.doc.ExplainIgnored(child)
		case r == context:
			p.doc.ExplainSection(child)
		case r.listed() && !l.takes(r):
			p.readList(p.newList(child, r, r.kind()), child)
		case r.listed():
			p.readList(l, child)
		default:
			p.readChild(l, child)
		}
	}
}

// take puts the entries of a section's own body into the list. Under a mere label,
// a blocker that daybook wrote is as open as its annotation says.
func (p *parsed) take(l *list, s *markdown.Section) {
	for _, it := range p.collect(l, s) {
		closed := it.Entry.Closed
		l.take(s, it)
		if l.role == unblocked && s.Labelled() && p.doc.Created(it) {
			it.Entry.Closed = closed
		}
	}
}

// hasStructure reports whether a section has a list, a table or sub-headings.
func hasStructure(s *markdown.Section) bool {
	return len(s.Children) > 0 || s.Has(markdown.ListItem) || s.Has(markdown.Table)
}

// takes reports whether a heading of the role, inside the list, only groups it.
func (l *list) takes(r role) bool { return r == l.role || r == plans && l.role == priorities }

// readChild reads a heading inside a list as a group or as an entry.
func (p *parsed) readChild(l *list, s *markdown.Section) {
	if p.isGroup(l, s) {
		p.readList(l, s)
	} else {
		l.take(s.Parent, p.doc.Headed(s, l.Kind))
	}
}

// collect reads the entries in a section's own body: bullets, rows, and the
// paragraphs that the list takes, each with the fields listed below it.
func (p *parsed) collect(l *list, s *markdown.Section) []*markdown.Item {
	var items []*markdown.Item
	body, rest := s.Body, &markdown.Section{Body: make([]markdown.Block, 0, len(s.Body))}
	if l.Kind == entry.Blocker {
		items, body = p.doc.Records(body, l.Kind)
	}
	for i := 0; i < len(body); i++ {
		b := body[i]
		if b.Type != markdown.Text || !p.isStatement(l, p.doc.Lines[b.Start]) && !p.doc.AnnotatedBlock(b) {
			rest.Body = append(rest.Body, b)
			continue
		}
		for i+1 < len(body) && p.doc.IsField(body[i+1]) && p.doc.Trim(body[i].Start, body[i+1].Start) == body[i].End {
			i++
		}
		if it := p.doc.Read(b.Start, body[i].End, entry.Plain, l.Kind); it != nil {
			items = append(items, it)
		}
	}
	if len(items) == 0 {
		return p.doc.Collect(rest, l.Kind)
	}
	return slices.SortedFunc(slices.Values(append(items, p.doc.Collect(rest, l.Kind)...)), byLine)
}

func byLine(a, b *markdown.Item) int { return a.Start - b.Start }

// isStatement reports whether the paragraph that line starts is an entry. A
// blocker's starts with a date, a number, "BLOCKER:" or a sentence in bold.
func (p *parsed) isStatement(l *list, line string) bool {
	if l.Kind != entry.Blocker {
		return l.prose && !markdown.Remark(line) && !markdown.IsRow(line)
	}
	e, announced := markdown.HeadingEntry(line, l.Kind, p.doc.Opts)
	if announced || e.Label != "" {
		return true
	}
	return markdown.LeadsWithDate(line) || markdown.BoldStatement(line)
}

// childRole returns the role of a heading inside a list. Under blockers,
// "Resolved" means unblocked and "Open" means blockers.
func (p *parsed) childRole(l *list, s *markdown.Section) role {
	if l.Kind == entry.Blocker {
		return p.blockerRole(s)
	}
	return p.roleOf(s, false)
}

// isGroup reports whether a heading inside a list only sorts the entries below
// it, rather than being one.
func (p *parsed) isGroup(l *list, s *markdown.Section) bool {
	e, announced := markdown.HeadingEntry(s.Heading.Title, l.Kind, p.doc.Opts)
	fielded := p.doc.Fielded(s) || len(s.Children) > 0 && vocab.Field.Class(s.Children[0].Name()) != ""
	switch {
	case markdown.Template(s.Heading.Title) || markdown.Annotated(s.Heading.Title):
		return false
	case !fielded && p.isNameless(s, e), !e.Closed && e.Date == "" && markdown.GroupName(e.Text):
		return true
	case markdown.Marked(s.Heading.Title) || announced || fielded:
		return false
	case l.Kind == entry.Priority:
		return false
	case l.Kind == entry.Blocker: // bullets under a blocker's heading describe it
		onlyHeadings := len(s.Children) > 0 && len(s.Body) == 0
		return onlyHeadings || s.Has(markdown.Table) && !p.doc.HasProse(s)
	}
	return !p.doc.HasProse(s) && hasStructure(s)
}

// isNameless reports whether a heading, which reads as e, is only a date or a number,
// and has no lone prose under it to serve as an entry's text.
func (p *parsed) isNameless(s *markdown.Section, e Entry) bool {
	if e.Text != "" || e.Closed {
		return false
	}
	if e.Label != "" && p.doc.AllLabelled(s) { // the bullets are the fields of one entry
		return false
	}
	return !p.doc.HasProse(s) || s.Has(markdown.ListItem) || len(s.Children) > 0
}
