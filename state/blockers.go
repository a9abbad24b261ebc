package state

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// blockerRole returns the role of a heading that names a section. Where entries
// stand under it, it may go on: "Resolved — kept for reference".
func (p *parsed) blockerRole(s *markdown.Section) role {
	if r := role(p.doc.Configured(s)); r == blockers || r == unblocked {
		return r
	}
	if vocab.Blocked.Class(s.Name()) == vocab.BlockedSingular && p.label(s) != "" && p.doc.AllLabelled(s) { // "1. Blocker"
		return ""
	}
	if r := namedRole(s.Name()); r != "" || s.Name() == "" {
		return r
	}
	at := strings.IndexAny(s.Heading.Title, "—–:")
	if at < 0 || p.doc.Fielded(s) {
		return ""
	}
	name := strings.TrimLeft(vocab.Fold(s.Heading.Title[:at]), "0123456789 ")
	likeOtherSections := p.hasOpenSection && !p.doc.HasProse(s)
	if vocab.Blocked.Within(name) == vocab.BlockedPlural || likeOtherSections || p.holdsEntries(s) {
		return namedRole(name)
	}
	return ""
}

// namedRole returns the role of a name whose words all say that it is a
// section, so that "Open port 443" stays a blocker.
func namedRole(name string) role {
	var found role
	plural, unknown := false, 0
	for word := range strings.FieldsSeq(name) {
		switch class := vocab.Blocked.Class(word); class {
		case vocab.BlockedUnreal:
			return ""
		case vocab.BlockedResolved:
			found = unblocked
		case vocab.BlockedOpen, vocab.BlockedSingular, vocab.BlockedPlural:
			found = cmp.Or(found, blockers)
			plural = plural || class == vocab.BlockedPlural
		case "":
			if !markdown.GroupName(word) && strings.Trim(word, "0123456789") != "" {
				unknown++
			}
		}
	}
	// A plural vouches for one other word, or a number: "Release blockers 2026".
	specific := unknown == 1 || strings.ContainsAny(name, "0123456789")
	if unknown > 1 || specific && !plural {
		return ""
	}
	return found
}

// holdsEntries reports whether what stands under a heading is marked as entries.
func (p *parsed) holdsEntries(s *markdown.Section) bool {
	return slices.ContainsFunc(s.Children, p.statesStatus) ||
		slices.ContainsFunc(s.Body, func(b markdown.Block) bool { return p.doc.AnnotatedBlock(b) })
}

// readBlockers reads the blockers file, whose headings may be sections or blockers.
func (p *parsed) readBlockers() {
	title := p.root.Title()
	if p.namesBlocker(title) {
		title = p.root
	}
	if title != p.root {
		p.doc.Leave(0, title.Heading.Start, aboveTitle)
	}
	top := &list{List: markdown.List{Section: title, Kind: entry.Blocker}, role: blockers}
	p.hasOpenSection = slices.ContainsFunc(title.Children, func(s *markdown.Section) bool { return p.blockerRole(s) == blockers })
	p.splitAtStatuses(title)
	own := p.collect(top, title)
	if p.hasOpenSection && p.doc.Introduced(title.Body) {
		own = p.withoutRules(title, own)
	}
	top.take(title, own...)
	for _, s := range title.Children {
		switch r := p.blockerRole(s); {
		case p.passOver(s):
		case role(vocab.Section.Class(s.Name())) == context:
			p.doc.ExplainSection(s)
		case r != "":
			p.readList(p.newList(s, r, entry.Blocker), s)
		case saysAllClear(s):
			p.doc.Explain(s.Heading.Start, s.Heading.End)
		case p.isStray(s):
			p.doc.LeaveSection(s, unknownHeading(s))
		default:
			p.readChild(top, s)
		}
	}
	if len(top.Items) > 0 || !p.hasOpenSection {
		p.lists = append(p.lists, top)
	}
	p.dropIndex()
}

// splitAtStatuses lets lines such as "Resolved:" serve as headings.
func (p *parsed) splitAtStatuses(s *markdown.Section) {
	p.doc.SplitAtNames(s, func(name string) bool {
		return namedRole(name) != "" && vocab.Blocked.Class(name) != vocab.BlockedSingular
	})
}

// withoutRules drops the undated bullets above a file's sections, which say how to
// keep it. They are prose if the text around them says so too.
func (p *parsed) withoutRules(title *markdown.Section, items []*markdown.Item) []*markdown.Item {
	if slices.ContainsFunc(title.Body, p.doc.AboutTheFile) {
		p.doc.Explain(title.Heading.End, title.BodyEnd())
	}
	return slices.DeleteFunc(items, func(it *markdown.Item) bool { return it.Shape == entry.Bullet && it.Entry.Date == "" })
}

// isStray reports whether a heading that names no section is no blocker either.
func (p *parsed) isStray(s *markdown.Section) bool {
	if numbersDecision(p.label(s)) && !markdown.Annotated(s.Heading.Title) && !p.doc.Fielded(s) {
		return true
	}
	if p.statesStatus(s) {
		return false
	}
	return p.hasOpenSection || aside(s.Name()) || markdown.Aside(s.Name()) && p.unmarked(s)
}

// numbersDecision reports whether a label is of the kind of ADR-7 or DECISION-7.
func numbersDecision(label string) bool {
	return strings.HasPrefix(label, "ADR") || strings.HasPrefix(label, "DEC")
}

// saysAllClear accepts "Status: no active blockers".
func saysAllClear(s *markdown.Section) bool {
	_, verdict, _ := strings.Cut(s.Heading.Title, ": ")
	return vocab.Blocked.Mentions(verdict, vocab.BlockedPlural) && markdown.Nothing(verdict)
}

func (p *parsed) label(s *markdown.Section) string {
	e, _ := markdown.HeadingEntry(s.Heading.Title, entry.Blocker, p.doc.Opts)
	return e.Label
}

// aside accepts the headings that stand among blockers without being one: "Next
// Steps", "What I tried", "Potential Blockers".
func aside(name string) bool {
	first, rest, _ := strings.Cut(name, " ")
	r := role(vocab.Section.Class(name))
	if r == other || r == plans && !markdown.GroupName(name) {
		return true
	}
	return vocab.Field.Class(name) != "" || vocab.Blocked.Class(first) == vocab.BlockedUnreal && vocab.Blocked.Leading(rest) == vocab.BlockedPlural
}

// statesStatus reports whether a section has a number, a date or a status.
func (p *parsed) statesStatus(s *markdown.Section) bool {
	return markdown.Marked(strings.TrimLeft(s.Heading.Title, "✅ ")) || markdown.Annotated(s.Heading.Title) ||
		slices.ContainsFunc(p.doc.Lines[s.Heading.End:s.BodyEnd()], func(line string) bool { return markdown.FieldClass(line) == vocab.FieldStatus })
}

// namesBlocker reports whether a title is that of one blocker, not of a list.
func (p *parsed) namesBlocker(title *markdown.Section) bool {
	e, announced := markdown.HeadingEntry(title.Heading.Title, entry.Blocker, p.doc.Opts)
	marked := e.Text != "" && (announced || e.Label != "")
	return marked && p.blockerRole(title) == "" || markdown.Annotated(title.Heading.Title)
}

// unmarked reports whether nothing at or under a heading is marked as a blocker.
func (p *parsed) unmarked(s *markdown.Section) bool {
	plainHeading := p.label(s) == "" && !markdown.Marked(s.Heading.Title)
	return plainHeading && !p.doc.Fielded(s) && !p.holdsEntries(s)
}
