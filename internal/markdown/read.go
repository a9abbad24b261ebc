package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/vocab"
)

// body is an entry that is not a row, taken apart.
type body struct {
	entry.Entry
	head      *head
	lines     []string
	headLines int
	fields    []field
	// title is the field that gives the text when the heading is only "Decision".
	title *field
	// text is the head that gives the text, at offset textFrom of line textLine.
	text               *head
	textLine, textFrom int
}

func readBody(lines []string, shape entry.Shape, kind entry.Kind, opts entry.Options) *body {
	b := &body{lines: lines, headLines: 1}
	if shape == entry.Headed {
		if len(lines) > 1 && !strings.HasPrefix(strings.TrimSpace(lines[0]), "#") {
			b.headLines = 2 // underlined
		}
		b.head = readHead(lines[0], shape, kind, opts)
	} else {
		b.headLines = wrapped(lines)
		b.head = readHead(strings.Join(lines[:b.headLines], "\n"), shape, kind, opts)
	}
	b.Entry, b.text = b.head.Entry, b.head
	if shape != entry.Headed && len(lines) > 1 && b.readRecord(opts) {
		return b
	}
	bareHeading := shape == entry.Headed && kind == entry.Decision && b.head.lead == nil && b.head.trail == nil && FieldClass(lines[0]) == vocab.FieldDecision
	if b.headLines == len(lines) && !bareHeading {
		return b
	}
	if bareHeading {
		b.fields = readFields(lines, 0)
	} else {
		b.fields = readFields(lines, b.headLines)
	}
	if bareHeading || b.Text == "" {
		b.titleFromBody(opts)
	}
	b.applyFields(opts)
	if shape == entry.Headed {
		b.readByline(opts)
	}
	return b
}

// readRecord reads an entry that starts with a field such as "Date:", and has
// its text in a later one.
func (b *body) readRecord(opts entry.Options) bool {
	title := titleClass(b.Kind)
	if title == noTitleField || b.head.has(annotationPart) {
		return false
	}
	if class := FieldClass(b.lines[0]); class == "" || class == title || CountFields(b.lines, title) == 0 {
		return false
	}
	b.Entry, b.headLines = entry.Entry{Kind: b.Kind}, 0
	b.fields = append(readFields(b.lines[:1], 0), readFields(b.lines, 1)...)
	b.titleFromBody(opts)
	b.applyFields(opts)
	return true
}

// readByline reads what stands under a heading without being a field: a date on
// its own line, a bold "Resolved", or a table of facts.
func (b *body) readByline(opts entry.Options) {
	first := true
	for _, line := range b.lines[b.headLines:] {
		line = strings.TrimLeft(line, "> ")
		bare := strings.TrimLeft(line, "*_")
		switch cells := splitCells(line[:min(len(line), 200)], false); {
		case line == "":
			continue
		case strings.HasPrefix(line, "#"):
			return
		case IsRow(line) && len(cells) == 2:
			if class := vocab.Field.Class(cellText(line, cells[0])); class == vocab.FieldDate || class == vocab.FieldStatus && b.Reopened == "" {
				applyField(&b.Entry, class, cellText(line, cells[1]), opts)
			}
		case markerLen(line) > 0:
		case first && LeadsWithDate(bare):
			applyField(&b.Entry, vocab.FieldDate, bare, opts)
		case b.Kind == entry.Blocker && b.Reopened == "" && announcesDone(line):
			applyField(&b.Entry, vocab.FieldStatus, bare, opts)
		}
		first = false
	}
}

// announcesDone reports whether a paragraph opens with "**Resolved", "RESOLVED"
// or the like, and not as the label of a field.
func announcesDone(line string) bool {
	line = line[iconLen(line):]
	bare := strings.TrimLeft(line, "*_")
	word := bare[:wordLen(bare)]
	return (len(bare) < len(line) || shouted(word)) && vocab.Status.Class(word) == vocab.StatusDone && FieldClass(line) == ""
}

// titleFromBody takes the text from the "Decision" field, or else from the
// first line of prose, when the heading has none.
func (b *body) titleFromBody(opts entry.Options) {
	first, from, lines := b.headLines, 0, b.lines[b.headLines:]
	if b.title = b.field(titleClass(b.Kind)); b.title != nil {
		first, from = b.title.start, b.title.value
		lines = append([]string{b.lines[first][from:]}, b.lines[first+1:b.title.end]...)
	}
	b.Text = ""
	at := slices.IndexFunc(lines, func(line string) bool {
		return strings.TrimSpace(line) != "" && FieldClass(line) != vocab.FieldDate && FieldClass(line) != vocab.FieldStatus
	})
	if at < 0 || Placeholder(lines[at]) {
		return
	}
	if at > 0 {
		from = 0
	}
	b.text = readHead(strings.Join(lines[at:at+wrapped(lines[at:])], "\n"), entry.Bullet, b.Kind, opts)
	b.textLine, b.textFrom = first+at, from
	heading := b.Entry
	b.Entry = b.text.Entry
	b.Date, b.Label = cmp.Or(b.Date, heading.Date), cmp.Or(b.Label, heading.Label)
	b.Closed, b.Superseded = b.Closed || heading.Closed, b.Superseded || heading.Superseded
}

func (b *body) applyFields(opts entry.Options) {
	hasWhy := slices.ContainsFunc(b.fields, func(f field) bool { return f.class == vocab.FieldWhy })
	said, unsaid := make([]bool, len(b.lines)), make([]bool, len(b.lines))
	// A date field comes before a date that a status field happens to hold.
	for _, statusPass := range []bool{false, true} {
		for i := range b.fields {
			f := &b.fields[i]
			if f.class == vocab.FieldContext && !hasWhy {
				f.class, hasWhy = vocab.FieldWhy, true
			}
			if (f.class == vocab.FieldStatus) != statusPass {
				continue
			}
			whole := f == b.title && f.end-f.start < 4 || applyField(&b.Entry, f.class, f.text, opts)
			for n := f.start; n < f.end; n++ {
				said[n], unsaid[n] = true, unsaid[n] || !whole
			}
		}
	}
	if b.text != b.head && b.title == nil {
		for n := range strings.Count(b.text.line, "\n") + 1 {
			said[b.textLine+n] = true
		}
	}
	var detail []string
	for i, line := range b.lines[b.headLines:] {
		if n := b.headLines + i; said[n] && !unsaid[n] || IsRule(line) {
			continue
		}
		if line = Clean(strings.TrimLeft(line[markerLen(line):], "#")); line != "" {
			detail = append(detail, line)
		}
	}
	b.Detail = strings.Join(detail, "\n")
}

// Read reads the lines from start to end as an entry. It returns nil for a
// placeholder or a template.
func (d *Doc) Read(start, end int, shape entry.Shape, kind entry.Kind) *Item {
	first := d.Lines[start]
	if shape == entry.Headed {
		first = headingTitle(strings.TrimSpace(first))
	}
	b := readBody(d.Lines[start:end], shape, kind, d.Opts)
	core := b.head.core.of(b.head.line)
	standsIn := (b.headLines <= 1 || Indent(d.Lines[start+1]) == 0) && Placeholder(first)
	blank := Template(b.head.line[b.head.marker:]) || b.head.lead != nil && Template(core)
	if b.Text == "" || standsIn || blank {
		return nil
	}
	return &Item{Entry: b.Entry, Shape: shape, Start: start, End: end}
}

// Bullet reads a list item as an entry. One that has no text of its own but
// holds other lines is reported as unread.
func (d *Doc) Bullet(b Block, kind entry.Kind) *Item {
	if isStampLine(d.Lines[b.Start]) {
		return nil
	}
	it := d.Read(b.Start, b.End, entry.Bullet, kind)
	if first := d.Lines[b.Start]; it == nil && !Template(first[markerLen(first):]) &&
		slices.ContainsFunc(d.Lines[b.Start+1:b.End], func(line string) bool { return !Placeholder(line) }) {
		d.Report(b.Start, "lines under a bullet that has no text")
	}
	return it
}

// Headed reads a section, with all that is under it, as an entry.
func (d *Doc) Headed(s *Section, kind entry.Kind) *Item {
	return d.Read(s.Heading.Start, s.End, entry.Headed, kind)
}

// Nested returns the checkboxes inside a list item as blocks of their own,
// after the item itself cut short before the first of them.
func (d *Doc) Nested(b Block) []Block {
	var blocks []Block
	start, fenced := b.Start, false
	for i := b.Start + 1; i < b.End; i++ {
		fenced = fenced != strings.HasPrefix(strings.TrimSpace(d.Lines[i]), "```")
		if !fenced && HasBox(d.Lines[i]) {
			blocks, start = append(blocks, Block{Type: ListItem, Start: start, End: d.Trim(start, i)}), i
		}
	}
	return append(blocks, Block{Type: ListItem, Start: start, End: b.End})
}

// HasBox reports whether a line is a list item with a checkbox.
func HasBox(line string) bool {
	h := head{line: line}
	h.readMarker(entry.Bullet)
	return h.box > 1
}

// HeadingEntry reads a heading alone: its text, label and date.
func HeadingEntry(title string, kind entry.Kind, opts entry.Options) (e entry.Entry, announced bool) {
	h := readHead(title, entry.Headed, kind, opts)
	return h.Entry, slices.ContainsFunc(h.lead, func(p part) bool { return p.class == fixed && p.value.to > p.value.from })
}
