package decisions

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/vocab"
)

// The values of a span's Section.
const (
	current = "decisions"
	retired = "superseded" // under a heading for superseded decisions
	nested  = "nested"     // inside a template or another decision
)

type log struct {
	doc   *markdown.Doc
	items []*markdown.Item
	// home takes the first decision of a log that has none.
	home *markdown.Section
	// table is the line after the first table of decisions, or 0.
	table int
	// headed is set when headings are marked as decisions. Lists beside them are
	// then something else.
	headed bool
	// dates is set when those carry numbers or dates. Headings without are then
	// something else too.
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
	// beside is set when some headings at this level are marked as decisions, and
	// alike when the unmarked ones are decisions too.
	beside, alike bool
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

// dropRules drops the undated bullets that introduce a table of decisions.
func (l *log) dropRules(title *markdown.Section) {
	first := slices.IndexFunc(l.items, func(it *markdown.Item) bool {
		return it.Shape != entry.Bullet || it.Entry.Date != "" || it.Start >= title.BodyEnd()
	})
	if first < 0 && l.table > 0 && len(l.items) > 0 && l.items[len(l.items)-1].Start < l.table {
		l.items = nil
	} else if first > 0 && l.items[first].Shape == entry.Row && l.items[first].Section == current {
		l.items = l.items[first:]
	}
}

func (l *log) add(in scope, items ...*markdown.Item) {
	for _, it := range items {
		if it == nil {
			continue
		}
		if it.Section = in.section; it.Entry.Date == "" {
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
	listed := !l.headed || in.named || in.date != "" ||
		slices.ContainsFunc(s.Body, func(b markdown.Block) bool {
			return b.Type == markdown.ListItem && !l.doc.AnnotatedBlock(b) && l.dated(b)
		})
	statements := l.inStatements(s)
	records, body := l.doc.Records(s.Body, entry.Decision)
	l.add(in, records...)
	for i := 0; i < len(body); i++ {
		switch b, line := body[i], l.doc.Lines[body[i].Start]; {
		case b.Type == markdown.Table:
			columns = l.readTable(s, b, in)
		case b.Type == markdown.Text && markdown.IsRow(line):
			l.add(in, l.doc.StrayRows(b, columns, entry.Decision)...)
		case b.Type == markdown.Text && (l.startsEntry(line) || l.doc.AnnotatedBlock(b) || statements && markdown.BoldStatement(line)):
			i += l.readLines(body[i:], in) - 1
		case b.Type != markdown.ListItem || isLink(line):
		case listed || l.dated(b):
			l.add(in, l.doc.Bullet(b, entry.Decision))
		}
	}
}

// inStatements reports whether a section's decisions are paragraphs that open in bold.
func (l *log) inStatements(s *markdown.Section) bool {
	n := 0
	for _, b := range s.Body {
		if b.Type == markdown.Text && markdown.BoldStatement(l.doc.Lines[b.Start]) {
			n++
		}
	}
	return n > 1 && !l.headed && len(s.Children) == 0 && !s.Has(markdown.Table)
}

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
	switch {
	case columns.Legend() || l.headed && (!namesDecision(columns) || columns.Has(vocab.ColumnLabel)):
		return markdown.Columns{}
	case columns.Usable() && (named || columns.Has(vocab.FieldDate) || columns.Has(vocab.FieldWhy)):
		if l.add(in, l.doc.Rows(b, columns, entry.Decision)...); l.table == 0 && named && in.section == current {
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

// startsEntry reports whether a bare line opens as a decision does, or is one
// that daybook wrote.
func (l *log) startsEntry(line string) bool {
	return markdown.LeadsWithDate(line) && !dateAlone(line) || markdown.Annotated(line) || l.opensAsDecision(line)
}

// opensAsDecision reports whether a line opens with a number or "DECISION:".
func (l *log) opensAsDecision(line string) bool {
	e, announced := markdown.HeadingEntry(line, entry.Decision, l.doc.Opts)
	return announced || recordNumber(e.Label) && !strings.HasPrefix(line, "#")
}

// readLines reads the bare-line decisions of a paragraph. The last one takes
// the fields and lists that follow. It returns how many blocks it used.
func (l *log) readLines(blocks []markdown.Block, in scope) int {
	used := 1
	for ; used < len(blocks); used++ {
		b, line := blocks[used], l.doc.Lines[blocks[used].Start]
		if l.doc.Trim(blocks[used-1].Start, b.Start) != blocks[used-1].End { // a record stands between
			break
		}
		field := markdown.FieldClass(line) != "" && !l.startsEntry(line)
		list := b.Type == markdown.ListItem && !l.dated(b) && (b.Start == blocks[used-1].End || blocks[used-1].Type == markdown.ListItem)
		if !list && (!field || b.Type != markdown.Text && b.Type != markdown.ListItem) {
			break
		}
	}
	start, end := blocks[0].Start, blocks[used-1].End
	for i := start + 1; i <= end; i++ {
		if i == end || l.startsNext(l.doc.Lines[start], l.doc.Lines[i]) {
			l.add(in, l.doc.Read(start, l.doc.Trim(start, i), entry.Plain, entry.Decision))
			start = i
		}
	}
	return used
}

// startsNext reports whether line starts a decision below the one that first
// starts. It must open in the same way: a wrapped line may start with anything.
func (l *log) startsNext(first, line string) bool {
	switch {
	case markdown.Marker(line) != "":
		return false
	case markdown.LeadsWithDate(line):
		return markdown.LeadsWithDate(first) && (first[0] == '[') == (line[0] == '[')
	case markdown.FieldClass(line) != "":
		return markdown.FieldClass(first) == vocab.FieldDecision && l.opensAsDecision(line)
	}
	return l.opensAsDecision(line)
}

// dateAlone reports whether a line is a byline in italics.
func dateAlone(line string) bool {
	_, ok := dates.Whole(strings.Trim(line, "*_ "))
	return ok && markdown.Remark(line)
}
