package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/vocab"
)

// Amend returns the lines of an item, changed only where now differs from the
// item's entry.
func (d *Doc) Amend(it *Item, now entry.Entry) []string {
	lines := slices.Clone(d.Lines[it.Start:it.End])
	was := it.Entry
	if it.Shape == entry.Row {
		c, _ := ReadColumns(it.Columns, was.Kind)
		return []string{amendRow(lines[0], c, was, now, d.Opts)}
	}
	style := d.StyleOf(it)
	b := style.model
	style.flat = slices.ContainsFunc(lines[1:], func(line string) bool { return markerLen(line) > 0 && Indent(line) <= Indent(lines[0]) })
	said := was
	var added []string
	values := map[*field]string{}
	for _, f := range changedFields(was, now) {
		if have := b.field(f.class); have != nil && f.class != vocab.FieldSupersedes {
			values[have] = f.text
		} else if f.text != "" {
			added = append(added, style.fieldLine(f, true)...)
		}
	}
	for _, class := range []vocab.Class{vocab.FieldDue, vocab.FieldExpires} {
		if f, day := b.field(class), *dayField(&now, class); f != nil && day != *dayField(&was, class) {
			values[f], *dayField(&said, class) = day, day
		}
	}
	if f := b.field(vocab.FieldStatus); f != nil && now.Closed != was.Closed {
		values[f] = restated(f.text, now)
	}
	// Later lines change first, so that the places of earlier ones hold.
	setFields := func(where func(field) bool) {
		for i, f := range slices.Backward(b.fields) {
			if text, ok := values[&b.fields[i]]; ok && where(f) {
				lines = f.set(lines, text)
			}
		}
	}
	setFields(func(f field) bool { return f.start > b.textLine })
	lines = b.setText(lines, it.Shape, said, now)
	setFields(func(f field) bool { return f.start < b.textLine })
	if len(added) > 0 && it.Shape == entry.Headed {
		return append(lines[:1:1], withFields(lines[1:], added)...)
	}
	return append(lines, added...)
}

// setText amends the lines that give the entry its text.
func (b *body) setText(lines []string, shape entry.Shape, was, now entry.Entry) []string {
	if b.text != b.head {
		if shape == entry.Headed && was.Closed && !now.Closed { // the status may be in the heading
			heading := b.head.Entry
			heading.Closed, heading.Superseded = false, false
			lines[0] = b.head.amend(entry.Headed, b.head.Entry, heading)
		}
		shape = entry.Bullet
	}
	text := strings.Split(lines[b.textLine][:b.textFrom]+b.text.amend(shape, was, now), "\n")
	return slices.Replace(lines, b.textLine, b.textLine+strings.Count(b.text.line, "\n")+1, text...)
}

// withFields adds fields to the body of a headed entry, above any sub-heading
// that would claim them.
func withFields(body, added []string) []string {
	d := Parse([]byte(strings.Join(body, "\n")), noOptions)
	headed := slices.ContainsFunc(added, func(line string) bool { return strings.HasPrefix(line, "#") })
	for _, b := range d.Blocks {
		if b.Type == Heading && !headed {
			at := b.Start
			for at > 0 && d.Blank(at-1) {
				at--
			}
			return slices.Concat(body[:at], added, []string{""}, body[b.Start:])
		}
	}
	if len(body) == 0 && added[0] != "" {
		body = []string{""}
	}
	return append(body, added...)
}

// changedFields returns the fields of now that differ from those of was.
func changedFields(was, now entry.Entry) []labelled {
	var changed []labelled
	for _, f := range []labelled{{vocab.FieldWhy, "Why", now.Why}, {vocab.FieldRejected, "Rejected", now.Rejected}, {vocab.FieldNext, "Next", now.Next}} {
		if f.text != *textField(&was, f.class) {
			changed = append(changed, f)
		}
	}
	for _, cite := range now.Supersedes {
		if !slices.Contains(was.Supersedes, cite) {
			changed = append(changed, labelled{vocab.FieldSupersedes, "Supersedes", cite})
		}
	}
	return changed
}

// set gives the field another value in its entry's lines. With none, a field
// that has its lines to itself goes.
func (f field) set(lines []string, text string) []string {
	first := lines[f.start]
	var now []string
	switch {
	case f.to > 0:
		now = []string{first[:f.value] + spellValue(text) + first[f.to:]}
	case text == "" && f.from == 0:
	case f.heading:
		now = []string{first[:f.value], "", spellParagraph(text)}
	default:
		now = []string{strings.TrimRight(first[:f.value], " ") + " " + spellValue(text)}
	}
	return slices.Replace(lines, f.start, f.end, now...)
}

// amend rewrites the line for an entry that reads as was and should read as now.
func (h *head) amend(shape entry.Shape, was, now entry.Entry) string {
	reopened := was.Closed && !now.Closed
	respell := now.Text != was.Text || reopened && struck(h.opened()+h.core.of(h.line))
	said := was
	if reopened {
		said.Closed, said.Superseded = h.marked(vocab.MarkClosed) || h.marked(vocab.MarkSuperseded), h.marked(vocab.MarkSuperseded)
	}
	if respell && now.Closed && h.struckOnly() {
		said.Closed, said.Superseded = false, false
	}
	// A day that the old text held, and the new one does not, moves to the annotation.
	if _, inText := findDue(h.core.of(h.line)); respell && inText && !h.has(duePart) && !h.marked(vocab.MarkDue) {
		said.Due = ""
	}
	keep := func(parts []part) string {
		out := ""
		for _, p := range parts {
			switch {
			case p.class == annotationPart || p.class == lineagePart, p.class == opening && respell, p.class == statusPart && reopened:
			case p.class == statusPart && now.Closed && !was.Closed:
			case p.class == tagPart && !slices.Contains(now.Tags, p.value.of(h.line)):
			case p.class == duePart && now.Due != was.Due:
				if said.Due = now.Due; now.Due != "" {
					out += h.line[p.from:p.value.from] + now.Due + h.line[p.value.to:p.to]
				}
			default:
				out += p.of(h.line)
			}
		}
		return out
	}
	before, after := h.markerFor(now)+keep(h.lead), keep(h.trail)
	rest := now
	rest.Tags = slices.DeleteFunc(slices.Clone(now.Tags), func(tag string) bool {
		return slices.Contains(was.Tags, tag) && (!respell || !slices.Contains(inlineTags(was.Text, nil), tag))
	})
	marks := annotate(h.marks, said, now)
	trail := trailOf(rest, marks)
	for _, p := range h.trail {
		if p.class == annotationPart && marks != "" && (h.line[p.value.from-2] == '_' || marks == OneLine(p.value.of(h.line))) {
			own := strings.TrimLeft(h.line[p.from:p.value.from], " \t\n") + marks + h.line[p.value.to:p.to]
			trail = strings.Replace(trail, "*("+marks+")*", own, 1)
		}
	}
	after += trail + h.line[len(strings.TrimRight(h.line, " \t")):]
	if respell {
		return spellHead(before, after, shape, now, h.opts)
	}
	return before + h.core.of(h.line) + after
}

// struckOnly reports whether only strikethrough in the text closes the entry.
func (h *head) struckOnly() bool {
	return struck(h.opened()+h.core.of(h.line)) && !h.has(statusPart) && !h.marked(vocab.MarkClosed) && !h.marked(vocab.MarkSuperseded)
}

func (h *head) marked(class vocab.Class) bool {
	return slices.ContainsFunc(h.marks, func(m mark) bool { return m.class == class })
}

// markerFor returns the marker, with its checkbox set as now needs it.
func (h *head) markerFor(now entry.Entry) string {
	marker := h.line[:h.marker]
	if h.box == 0 || !now.Kind.Work() || now.Closed == (strings.IndexByte("xX-", marker[h.box]) >= 0) {
		return marker
	}
	mark := " "
	if now.Closed {
		mark = "x"
	}
	return marker[:h.box] + mark + marker[h.box+1:]
}
