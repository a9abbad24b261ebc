package decisions

import (
	"cmp"
	"slices"
	"strings"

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
	// home takes the first decision of a log that has none.
	home *markdown.Section
	// table is the line after the first table of decisions, or 0.
	table int
	// headed is set when some headings are marked as decisions. Undated lists outside
	// them are then not decisions.
	headed bool
	// dates is set when those headings carry numbers or dates. A heading with neither
	// is then not a decision.
	dates    bool
	headings map[*markdown.Section]heading
}

const notADecision = "text that is not written as a decision"

// scope is what the headings above a section say about its decisions.
type scope struct {
	date    string
	section string
	// named is set under a heading such as "Decisions".
	named bool
	// beside is set when some headings at this level are marked as decisions.
	beside bool
	// alike is set when the unmarked headings at this level are decisions too.
	alike bool
}

func read(src []byte, opts Options) *log {
	l := &log{doc: markdown.Parse(src, opts), headings: map[*markdown.Section]heading{}}
	root, in := l.doc.Outline(), scope{section: current}
	title := root.Title()
	if title != root && recordNumber(l.heading(title).label) && !l.anyHeaded(title) {
		title = root // the file is one record
	}
	l.home, l.headed, l.dates = title, l.anyHeaded(title), l.anyDated(title)
	if title != root {
		l.readBody(root, in)
	}
	l.readBody(title, in)
	l.readChildren(title, in)
	slices.SortFunc(l.items, func(a, b *markdown.Item) int { return a.Start - b.Start })
	l.dropRules(title)
	if !slices.ContainsFunc(l.items, l.byHand) {
		l.doc.ReportProse(title, notADecision)
	}
	return l
}

func (l *log) byHand(it *markdown.Item) bool {
	return !l.doc.AnnotatedBlock(markdown.Block{Start: it.Start, End: it.End})
}

// dropRules drops the undated bullets that introduce a table of decisions. They say
// how to keep the log.
func (l *log) dropRules(title *markdown.Section) {
	first := slices.IndexFunc(l.items, func(it *markdown.Item) bool {
		return it.Shape != entry.Bullet || it.Entry.Date != "" || it.Start >= title.BodyEnd()
	})
	if first < 0 && l.tableFollowsItems() {
		l.items = nil
	} else if first > 0 && l.items[first].Shape == entry.Row && l.items[first].Section == current {
		l.items = l.items[first:]
	}
}

func (l *log) tableFollowsItems() bool {
	return len(l.items) > 0 && l.items[len(l.items)-1].Start < l.table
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
	listed, statements := l.inBullets(s, in), l.inStatements(s)
	startsDecision := func(b markdown.Block, line string) bool {
		boldStatement := statements && markdown.BoldStatement(line)
		return boldStatement || l.startsEntry(line) || l.doc.AnnotatedBlock(b)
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
		case b.Type != markdown.ListItem || isLink(line):
		case listed || l.dated(b):
			l.add(in, l.doc.Bullet(b, entry.Decision))
		}
	}
}

// inBullets reports whether every bullet of a section is a decision, dated or not.
func (l *log) inBullets(s *markdown.Section, in scope) bool {
	if !l.headed || in.named || in.date != "" {
		return true
	}
	return slices.ContainsFunc(s.Body, func(b markdown.Block) bool {
		return b.Type == markdown.ListItem && !l.doc.AnnotatedBlock(b) && l.dated(b)
	})
}

// inStatements reports whether a section's decisions are paragraphs that open in bold.
func (l *log) inStatements(s *markdown.Section) bool {
	if l.headed || len(s.Children) > 0 || s.Has(markdown.Table) {
		return false
	}
	n := 0
	for _, b := range s.Body {
		if b.Type == markdown.Text && markdown.BoldStatement(l.doc.Lines[b.Start]) {
			n++
		}
	}
	return n > 1
}

// dated reports whether a bullet is marked as a decision: by a date, a number,
// "DECISION:" or daybook's annotation.
func (l *log) dated(b markdown.Block) bool {
	line := l.doc.Lines[b.Start]
	return markdown.FieldClass(line) == "" && (l.startsEntry(line[len(markdown.Marker(line)):]) || l.doc.AnnotatedBlock(b))
}

// isLink reports whether a bullet is a line of a table of contents.
func isLink(line string) bool {
	text := strings.TrimSpace(line[len(markdown.Marker(line)):])
	return strings.HasPrefix(text, "[") && strings.Contains(text, "](#") && strings.HasSuffix(text, ")")
}

// readTable reads a table that has a column for the decision. Beside headed
// decisions, one that repeats them is an index.
func (l *log) readTable(s *markdown.Section, b markdown.Block, in scope) markdown.Columns {
	columns, named := markdown.ReadColumns(markdown.Header(l.doc.Lines[b.Start]), entry.Decision)
	isIndex := l.headed && (!namesDecision(columns) || columns.Has(vocab.ColumnLabel))
	fitsDecisions := named || columns.Has(vocab.FieldDate) || columns.Has(vocab.FieldWhy)
	switch {
	case columns.Legend() || isIndex:
		return markdown.Columns{}
	case columns.Usable() && fitsDecisions:
		l.add(in, l.doc.Rows(b, columns, entry.Decision)...)
		if l.table == 0 && named && in.section == current {
			l.home, l.table = s, b.End
		}
		return columns
	}
	l.doc.ReportBlock(b, "a table with no column for the decision")
	return markdown.Columns{}
}

func namesDecision(c markdown.Columns) bool {
	return c.Usable() && vocab.Field.Leading(c.TextName()) == vocab.FieldDecision
}
