package state

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// readPlain reads a file that holds one kind of entry under any headings.
func (p *parsed) readPlain(kind Kind) {
	title := p.root.Title()
	r := plainReader{p: p, list: p.newList(title, plain, kind)}
	r.list.finished = map[*markdown.Item]bool{}
	r.read(p.root, false, false)
	p.dropIndex()
}

type plainReader struct {
	p    *parsed
	list *list
}

func (r plainReader) isBox(b markdown.Block) bool {
	return b.Type == markdown.ListItem && slices.ContainsFunc(r.p.doc.Lines[b.Start:b.End], markdown.HasBox)
}

// read reads a section and those below it. done and urgent say that a heading above
// has marked its entries so.
func (r plainReader) read(s *markdown.Section, done, urgent bool) {
	doc, kind := r.p.doc, r.list.Kind
	if doc.Ignored(s) {
		doc.ExplainIgnored(s)
		return
	}
	if s != r.list.Section && s != r.p.root {
		done = done || kind.Work() && r.p.roleOf(s, true) == completed
		urgent = urgent || vocab.Urgent.Within(s.Name()) != ""
		if r.isEntry(s) {
			r.take(s.Parent, done, urgent, doc.Headed(s, kind))
			return
		}
	}
	r.take(s, done, urgent, doc.Collect(r.flatten(s), kind)...)
	if kind.Work() && r.p.roleOf(s, false) == context {
		doc.Explain(s.Heading.Start, s.BodyEnd())
	}
	for _, b := range s.Body {
		if b.Type == markdown.Text && r.list.boxed && s.Heading.End == b.Start {
			doc.Explain(b.Start, b.End) // a caption, right under the heading of some checkboxes
		} else if b.Type == markdown.ListItem && r.list.boxed {
			doc.Leave(b.Start, b.End, "a bullet without a checkbox among entries that have one")
		}
	}
	for _, child := range s.Children {
		r.read(child, done, urgent)
	}
}

// isRemark reports whether an item is a bullet among checkboxes that neither a
// box, a date nor a status marks as work.
func (r plainReader) isRemark(it *markdown.Item) bool {
	if !r.list.boxed || it.Shape != entry.Bullet || markdown.HasBox(r.p.doc.Lines[it.Start]) {
		return false
	}
	e := it.Entry
	return !e.Closed && e.Touched() == "" && e.Due == ""
}

// isEntry reports whether a heading is an entry rather than a group of them.
func (r plainReader) isEntry(s *markdown.Section) bool {
	doc := r.p.doc
	if len(s.Children) > 0 || slices.ContainsFunc(s.Body, r.isBox) || markdown.GroupName(s.Name()) {
		return false
	}
	if markdown.Annotated(s.Heading.Title) || markdown.HasBox("- "+s.Heading.Title) {
		return true
	}
	if r.list.boxed || r.list.Kind.Work() && (r.p.roleOf(s, true) != "" || markdown.Aside(s.Name())) {
		return false
	}
	return doc.Fielded(s) || doc.HasProse(s) && !hasStructure(s)
}

// flatten makes each nested checkbox a task of its own.
func (r plainReader) flatten(s *markdown.Section) *markdown.Section {
	if !r.list.Kind.Work() {
		return s
	}
	flat := &markdown.Section{}
	for _, b := range s.Body {
		if b.Type != markdown.ListItem {
			flat.Body = append(flat.Body, b)
			continue
		}
		nested := r.p.doc.Nested(b)
		if len(nested) > 1 && !markdown.HasBox(r.p.doc.Lines[b.Start]) {
			r.p.doc.Explain(nested[0].Start, nested[0].End)
			nested = nested[1:] // a bullet that only names the tasks under it
		}
		flat.Body = append(flat.Body, nested...)
	}
	return flat
}

func (r plainReader) take(s *markdown.Section, done, urgent bool, items ...*markdown.Item) {
	for _, it := range items {
		if it == nil {
			continue
		}
		e, line := &it.Entry, r.p.doc.Lines[it.Start]
		if done && !markdown.HasBox(line) && e.Reopened == "" { // a checkbox outranks the heading
			e.Closed = true
		}
		if len(r.list.Items) == 0 {
			r.list.boxed = e.Kind.Work() && markdown.HasBox(line)
		}
		if r.isRemark(it) {
			continue
		}
		pressing := e.Kind == entry.Task && (urgent || flaggedUrgent(line, e.Text))
		if pressing && !slices.Contains(e.Tags, "urgent") {
			e.Tags = append(e.Tags, "urgent")
		}
		r.list.take(s, it)
		if done {
			r.list.finished[it] = true
		}
	}
}

// flaggedUrgent accepts "URGENT", Obsidian's high priorities and todo.txt's "(A)".
func flaggedUrgent(line, text string) bool {
	return strings.Contains(line, "URGENT") || strings.ContainsAny(line, "⏫🔺") || strings.HasPrefix(text, "(A) ")
}
