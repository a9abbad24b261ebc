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
	if r := namedRole(s.Name()); r != "" || s.Name() == "" {
		return r
	}
	at := strings.IndexAny(s.Heading.Title, "—–:")
	if at < 0 || p.doc.Fielded(s) {
		return ""
	}
	name := strings.TrimLeft(vocab.Fold(s.Heading.Title[:at]), "0123456789 ")
	likeOtherSections := p.sectioned && !p.doc.HasProse(s)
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
		p.doc.ReportBody(p.root, false, "a list above the title")
	}
	top := &list{List: markdown.List{Section: title, Kind: entry.Blocker}, role: blockers}
	p.sectioned = slices.ContainsFunc(title.Children, func(s *markdown.Section) bool { return p.blockerRole(s) == blockers })
	numbered := slices.ContainsFunc(title.Children, func(s *markdown.Section) bool { return p.label(s) != "" && p.blockerRole(s) == "" })
	own := p.collect(top, title)
	if p.sectioned && p.doc.Introduced(title.Body) { // bullets that say how to keep the file
		own = slices.DeleteFunc(own, func(it *markdown.Item) bool { return it.Shape == entry.Bullet && it.Entry.Date == "" })
	}
	top.take(title, own...)
	if len(own) == 0 && len(title.Children) == 0 {
		p.doc.ReportProse(title, "a paragraph where a list is expected")
	}
	for _, s := range title.Children {
		switch r := p.blockerRole(s); {
		case p.doc.Ignored(s) || vocab.Stamp.Class(s.Name()) != "" || role(vocab.Section.Class(s.Name())) == context:
		case r != "":
			p.readList(p.newList(s, r, entry.Blocker), s)
		case p.isStray(s, numbered):
			p.reportSection(s)
		default:
			p.readChild(top, s)
		}
	}
	if len(top.Items) > 0 || !p.sectioned {
		p.lists = append(p.lists, top)
	}
	p.dropIndex()
}

// isStray reports whether a heading that names no section is no blocker either.
// numbered says that some of the file's blockers have numbers.
func (p *parsed) isStray(s *markdown.Section, numbered bool) bool {
	if p.statesStatus(s) {
		return false
	}
	if p.sectioned || aside(s.Name()) {
		return true
	}
	return numbered && p.unmarked(s)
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

// dropIndex drops the rows that only list blockers which have a heading of their
// own. A row's status holds for its blocker.
func (p *parsed) dropIndex() {
	headed := map[string]*Entry{}
	for _, it := range p.items() {
		if it.Shape == entry.Headed && it.Entry.Label != "" {
			headed[it.Entry.Label] = &it.Entry
		}
	}
	indexes := func(it *markdown.Item) bool {
		e := headed[it.Entry.Label]
		if e == nil || it.Shape != entry.Row {
			return false
		}
		p.index = append(p.index, it)
		e.Closed = e.Closed || it.Entry.Closed && e.Reopened == ""
		return true
	}
	for _, l := range p.lists {
		l.Items = slices.DeleteFunc(l.Items, indexes)
		l.direct = slices.DeleteFunc(l.direct, func(it *markdown.Item) bool { return it.Shape == entry.Row && headed[it.Entry.Label] != nil })
	}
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
