package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/vocab"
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
		b.headLines = wrappedLen(lines)
		b.head = readHead(strings.Join(lines[:b.headLines], "\n"), shape, kind, opts)
	}
	b.Entry, b.text = b.head.Entry, b.head
	if shape != entry.Headed && len(lines) > 1 && b.readRecord(opts) {
		return b
	}
	bareHeading := shape == entry.Headed && b.head.saysOnlyDecision()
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

// saysOnlyDecision reports whether a heading is a bare "Decision", with the text below it.
func (h *head) saysOnlyDecision() bool {
	if h.Kind != entry.Decision || h.lead != nil || h.trail != nil {
		return false
	}
	return FieldClass(h.line) == vocab.FieldDecision
}

// readRecord reads an entry that starts with a field such as "Date:", and has
// its text in a later one.
func (b *body) readRecord(opts entry.Options) bool {
	title := titleClass(b.Kind)
	if title == noTitleField || b.head.has(annotationPart) {
		return false
	}
	class := FieldClass(b.lines[0])
	besideOthers := markerLen(b.lines[1]) > 0 && Indent(b.lines[1]) == Indent(b.lines[0])
	isField := class != "" || besideOthers && markerLen(b.lines[0]) > 0 && anyLabel(b.lines[0]) != ""
	if !isField || class == title || CountFields(b.lines, title) == 0 {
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
	standsOut := len(bare) < len(line) || allCaps(word)
	return standsOut && vocab.Status.Class(word) == vocab.StatusDone && FieldClass(line) == ""
}

// titleFromBody takes the text from the "Decision" field, or else from the
// first line of prose, when the heading has none.
func (b *body) titleFromBody(opts entry.Options) {
	first, from, lines := b.headLines, 0, b.lines[b.headLines:]
	b.title = b.field(titleClass(b.Kind))
	if b.title != nil {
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
	b.text = readHead(strings.Join(lines[at:at+wrappedLen(lines[at:])], "\n"), entry.Bullet, b.Kind, opts)
	b.textLine, b.textFrom = first+at, from
	heading := b.Entry
	b.Entry = b.text.Entry
	b.Date, b.Label = cmp.Or(b.Date, heading.Date), cmp.Or(b.Label, heading.Label)
	b.Closed, b.Superseded = b.Closed || heading.Closed, b.Superseded || heading.Superseded
}

// applyFields stores the fields in the entry. Each line that they do not express
// in full becomes detail.
func (b *body) applyFields(opts entry.Options) {
	if why, context := b.field(vocab.FieldWhy), b.field(vocab.FieldContext); why == nil && context != nil {
		context.class = vocab.FieldWhy
	}
	for i, f := range b.fields {
		if f.class == vocab.FieldDate && isOccasion(f.label.of(b.lines[f.start]), f.text) {
			b.fields[i].class = vocab.FieldOther
		}
	}
	// Several fields may share a line, so it can be both used and left over.
	used, leftOver := make([]bool, len(b.lines)), make([]bool, len(b.lines))
	// Statuses go last: a date field outranks a date that a status happens to hold.
	for _, statusPass := range []bool{false, true} {
		for i := range b.fields {
			f := &b.fields[i]
			if (f.class == vocab.FieldStatus) != statusPass {
				continue
			}
			shortTitle := f == b.title && f.end-f.start < 4
			whole := shortTitle || applyField(&b.Entry, f.class, f.text, opts)
			for n := f.start; n < f.end; n++ {
				used[n] = true
				leftOver[n] = leftOver[n] || !whole
			}
		}
	}
	if b.text != b.head && b.title == nil {
		for n := range strings.Count(b.text.line, "\n") + 1 {
			used[b.textLine+n] = true
		}
	}
	var detail []string
	for n := b.headLines; n < len(b.lines); n++ {
		line := b.lines[n]
		if used[n] && !leftOver[n] || IsRule(line) {
			continue
		}
		if tie, end := tieAt(b.lines, n); end > 0 {
			detail, n = append(detail, Clean(tie)), end-1
		} else if text := Clean(strings.TrimLeft(line[markerLen(line):], "#")); text != "" {
			detail = append(detail, text)
		}
	}
	b.Detail = strings.Join(detail, "\n")
}

// field returns the first field of the class, or nil.
func (b *body) field(class vocab.Class) *field {
	for i := range b.fields {
		if b.fields[i].class == class {
			return &b.fields[i]
		}
	}
	return nil
}
