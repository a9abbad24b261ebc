package decisions

import (
	"cmp"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// The values of a span's Section.
const (
	current = "decisions"
	retired = "superseded" // under a heading for superseded decisions
	nested  = "nested"     // inside a template or another decision
)

// log is a decision log as it is being read.
type log struct {
	doc   *markdown.Doc
	items []*markdown.Item
	// title heads the log, and home takes the first decision of a log that has none.
	title, home *markdown.Section
	// table is the line after the first table of decisions, or 0.
	table int
	// shared is the last "Decision" heading that lists several decisions, or nil.
	shared *markdown.Section
	// marked counts the decisions with a marked heading that have been read so far.
	marked   int
	headings map[*markdown.Section]heading
	// cycles holds, for each parent that was asked about, its headings that recur.
	cycles map[*markdown.Section]map[*markdown.Section]bool
}

const notADecision = "text that is not written as a decision"

// scope is what the headings above a section say about its decisions. Apart from
// that, a section is read by what it holds; only followsRun and recurs look further.
type scope struct {
	date    string
	section string
	// markedOnly is set where only a date, a number or a label makes a decision.
	markedOnly bool
}

func read(src []byte, opts Options) *log {
	l := &log{doc: markdown.Parse(src, opts), headings: map[*markdown.Section]heading{}}
	l.cycles = map[*markdown.Section]map[*markdown.Section]bool{}
	root, in := l.doc.Outline(), scope{section: current}
	title := root.Title()
	if title != root && recordNumber(l.heading(title).label) && !l.anyHeaded(title) {
		title = root // the file is one record
	}
	isNamed := func(s *markdown.Section) bool { return s.Name() == opts.DecisionsUnder }
	if i := slices.IndexFunc(title.Children, isNamed); i >= 0 && opts.DecisionsUnder != "" {
		root, title = title.Children[i], title.Children[i]
		l.doc.Explain(0, title.Heading.End)
		l.doc.Explain(title.End, len(l.doc.Lines))
	}
	l.title, l.home = title, title
	l.doc.ExplainFrame(title)
	if title != root {
		l.readBody(root, in)
	}
	l.readBody(title, scope{section: current, markedOnly: l.opensWithRules(title)})
	l.readChildren(title, in)
	slices.SortFunc(l.items, func(a, b *markdown.Item) int { return a.Start - b.Start })
	l.items, _ = l.doc.WithoutIndex(l.items)
	l.doc.Leave(0, len(l.doc.Lines), notADecision)
	return l
}

// opensWithRules reports whether the undated bullets under the title say how to keep
// the log, going by the first of them and the line that introduces it.
func (l *log) opensWithRules(title *markdown.Section) bool {
	i := slices.IndexFunc(title.Body, func(b markdown.Block) bool { return b.Type == markdown.ListItem && !l.dated(b) })
	if i < 0 {
		return false
	}
	announced := false
	if i > 0 && l.doc.Introduced(title.Body[i-1:]) {
		lead := l.doc.Lines[title.Body[i-1].End-1]
		announced = markdown.AboutTheFile(lead) || l.doc.Ignored(markdown.NewSection(markdown.Block{Title: lead}, nil))
	}
	first := l.doc.Lines[title.Body[i].Start]
	isFact := slices.Contains([]vocab.Class{vocab.FieldStatus, vocab.FieldUpdated}, markdown.FieldClass(first))
	if !announced && !isFact && !markdown.AboutTheFile(first) {
		return false
	}
	for _, b := range title.Body[i:] {
		if b.Type == markdown.ListItem && (announced || l.doc.AboutTheFile(b)) {
			l.doc.Explain(b.Start, b.End)
		}
	}
	return true
}

// add takes items into the log, with the date and status that their headings give
// them. It skips nil, which stands for a placeholder.
func (l *log) add(in scope, items ...*markdown.Item) {
	for _, it := range items {
		if it == nil {
			continue
		}
		it.Section = in.section
		if it.Entry.Date == "" {
			it.Entry.Date = cmp.Or(in.date, l.dateIn(it.Entry.Text))
		}
		if in.section == retired {
			it.Entry.Closed, it.Entry.Superseded = true, true
		}
		l.items = append(l.items, it)
	}
}

// readBody reads the tables, bullets and dated lines directly under a heading.
func (l *log) readBody(s *markdown.Section, in scope) {
	var columns markdown.Columns
	startsDecision := func(b markdown.Block, line string) bool {
		statement := !in.markedOnly && markdown.BoldStatement(line) && !l.doc.AboutTheFile(b)
		return statement || l.startsEntry(line) && !recordsCreation(line) || l.doc.AnnotatedBlock(b)
	}
	records, body := l.doc.Records(s.Body, entry.Decision)
	l.add(in, records...)
	for i := 0; i < len(body); i++ {
		switch b, line := body[i], l.doc.Lines[body[i].Start]; {
		case b.Type == markdown.Table:
			columns = l.readTable(s, b, in)
		case b.Type == markdown.Text && markdown.IsRow(line):
			l.add(in, l.doc.StrayRows(b, columns, entry.Decision)...)
		case b.Type == markdown.Text && startsDecision(b, line):
			i += l.readLines(body[i:], in) - 1
		case b.Type == markdown.Text && recordsCreation(line):
			l.doc.Explain(b.Start, b.End)
		case b.Type != markdown.ListItem || markdown.LinksToHeading(line):
		case !in.markedOnly || l.dated(b):
			l.add(in, l.doc.Bullet(b, entry.Decision))
		}
	}
}

// recordsCreation reports whether a dated line only says when the file was made.
func recordsCreation(line string) bool {
	return len(line) < 80 && vocab.Log.Mentions(line, vocab.LogMade)
}

// dated reports whether a bullet is marked as a decision: by a date, a number,
// "DECISION:" or daybook's annotation.
func (l *log) dated(b markdown.Block) bool {
	line := l.doc.Lines[b.Start]
	return markdown.FieldClass(line) == "" && (l.startsEntry(line[len(markdown.Marker(line)):]) || l.doc.AnnotatedBlock(b))
}

// readTable reads a table that has a column for the decision.
func (l *log) readTable(s *markdown.Section, b markdown.Block, in scope) markdown.Columns {
	columns, named := markdown.ReadColumns(markdown.Header(l.doc.Lines[b.Start]), entry.Decision)
	fitsDecisions := named || columns.Has(vocab.FieldDate) || columns.Has(vocab.FieldWhy)
	if in.markedOnly && s != l.title {
		fitsDecisions = namesDecision(columns) && columns.Has(vocab.FieldDate)
	}
	switch {
	case columns.Legend() || l.doc.GeneratedIndex(b):
		l.doc.Explain(b.Start, b.End)
		return markdown.Columns{}
	case columns.Usable() && fitsDecisions:
		l.add(in, l.doc.Rows(b, columns, entry.Decision)...)
		if l.table == 0 && named && in.section == current {
			l.home, l.table = s, b.End
		}
		return columns
	case !in.markedOnly:
		l.doc.Leave(b.Start, b.End, "a table with no column for the decision")
	}
	return markdown.Columns{}
}

func namesDecision(c markdown.Columns) bool {
	return c.Usable() && vocab.Field.Leading(c.TextName()) == vocab.FieldDecision
}
