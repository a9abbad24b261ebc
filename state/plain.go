package state

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/vocab"
)

// readPlain reads a file that holds one kind of entry under any headings.
func (p *parsed) readPlain(kind Kind) {
	title := p.root.Title()
	r := plainReader{p: p, list: p.newList(title, plain, kind)}
	r.list.boxed = kind.Work() && slices.ContainsFunc(p.doc.Blocks, r.isBox)
	r.list.finished = map[*markdown.Item]bool{}
	r.read(p.root, false, false)
}

type plainReader struct {
	p    *parsed
	list *list
}

func (r plainReader) isBox(b markdown.Block) bool {
	return b.Type == markdown.ListItem && slices.ContainsFunc(r.p.doc.Lines[b.Start:b.End], markdown.HasBox)
}

func (r plainReader) read(s *markdown.Section, done, urgent bool) {
	doc, kind := r.p.doc, r.list.Kind
	if doc.Ignored(s) {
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
	if r.list.boxed && kind == entry.Weekly && !slices.ContainsFunc(s.Body, r.isBox) && s.Has(markdown.ListItem) {
		if r.p.roleOf(s, false) != context {
			doc.ReportBody(s, false, "a list without checkboxes among goals that have them")
		}
	} else {
		r.take(s, done, urgent, doc.Collect(r.flatten(s), kind)...)
	}
	if !kind.Work() && len(s.Body) > 1 { // the first paragraph introduces the file
		doc.ReportBody(&markdown.Section{Body: slices.DeleteFunc(slices.Clone(s.Body[1:]), func(b markdown.Block) bool {
			return b.Type != markdown.Text || markdown.IsRow(doc.Lines[b.Start])
		})}, true, "a paragraph where a list is expected")
	}
	for _, child := range s.Children {
		r.read(child, done, urgent)
	}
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
	if r.list.boxed || r.list.Kind.Work() && r.p.roleOf(s, true) != "" {
		return false
	}
	return doc.Fielded(s) || doc.HasProse(s) && !s.Has(markdown.ListItem) && !s.Has(markdown.Table)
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
		e.Closed = e.Closed || done && !markdown.HasBox(line) && e.Reopened == ""
		flagged := urgent || strings.Contains(line, "URGENT") || strings.ContainsAny(line, "⏫🔺") || strings.HasPrefix(e.Text, "(A) ")
		if e.Kind == entry.Task && flagged && !slices.Contains(e.Tags, "urgent") {
			e.Tags = append(e.Tags, "urgent")
		}
		if r.list.take(s, it); done {
			r.list.finished[it] = true
		}
	}
}
