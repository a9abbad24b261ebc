package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/vocab"
)

// Render writes a new entry in the style.
func (s Style) Render(e entry.Entry) []string {
	if s.Shape == entry.Row {
		return []string{s.row(e)}
	}
	if s.model != nil && s.model.title != nil && s.model.title.start == 0 && s.Shape == entry.Headed {
		return s.underBareHeading(e)
	}
	fields, said := s.fieldLines(e)
	lines := []string{s.headLine(e, said)}
	if s.Shape == entry.Headed && len(fields) > 0 && fields[0] != "" && (s.model == nil || len(s.model.lines) < 2 || strings.TrimSpace(s.model.lines[1]) == "") {
		lines = append(lines, "")
	}
	return append(lines, fields...)
}

// headLine writes the first line. said is what the fields or cells say already.
func (s Style) headLine(e, said entry.Entry) string {
	before, after := s.Marker, ""
	if s.Box && e.Closed && e.Kind.Work() {
		before += "[x] "
	} else if s.Box {
		before += "[ ] "
	}
	// "Release blockers" would head a section.
	s.Annotate = s.Annotate || s.Shape == entry.Headed && e.Kind == entry.Blocker && vocab.Blocked.Mentions(e.Text, vocab.BlockedPlural)
	if s.model != nil {
		before += s.copyParts(s.model.head.lead, e, &said)
		after = s.copyParts(slices.DeleteFunc(slices.Clone(s.model.head.trail), func(p part) bool { return s.Annotate && p.class == datePart }), e, &said)
		if s.model.head.core.to == s.model.head.core.from && !strings.HasSuffix(before, " ") {
			before += " — "
		}
	}
	if s.Annotate {
		said.Date = ""
	}
	after += trailOf(e, annotate(nil, said, e))
	return spellHead(before, after, s.Shape, e, s.opts)
}

// copyParts repeats a model's number, date and fixed words for e.
func (s Style) copyParts(parts []part, e entry.Entry, said *entry.Entry) string {
	line, out := s.model.head.line, ""
	for _, p := range parts {
		fill := func(value string) { out += line[p.from:p.value.from] + value + line[p.value.to:p.to] }
		switch {
		case p.class == fixed:
			out += p.of(line)
		case p.class == labelPart && s.Label != "":
			fill(s.Label)
		case p.class == datePart && e.Date != "":
			fill(e.Date)
			said.Date = e.Date
		}
	}
	return strings.ReplaceAll(out, "\n", " ")
}

// trailOf writes the tags, annotation and lineage that follow the text.
func trailOf(e entry.Entry, marks string) string {
	out := ""
	inline := inlineTags(e.Text, nil)
	for _, tag := range e.Tags {
		if !slices.Contains(inline, tag) {
			out += " #" + tag
		}
	}
	if marks != "" {
		out += " *(" + marks + ")*"
	}
	if e.Exact {
		out += " " + exactMark
	}
	if len(e.Was) > 0 {
		out += " " + lineage + strings.Join(e.Was, " ") + " -->"
	}
	return out
}

// underBareHeading writes "## Decision" with the text in a bullet below it.
func (s Style) underBareHeading(e entry.Entry) []string {
	inner := Bullets("", s.opts)
	for _, line := range s.model.lines[1:s.model.title.end] {
		if strings.TrimSpace(line) != "" {
			inner.model = readBody([]string{line}, entry.Bullet, e.Kind, s.opts)
			inner.Marker = line[:markerLen(line)]
			break
		}
	}
	fields, said := s.fieldLines(e)
	return append([]string{s.model.lines[0], "", inner.headLine(e, said)}, fields...)
}

// labelled is a field to write.
type labelled struct {
	class       vocab.Class
	label, text string
}

func textFields(e entry.Entry) []labelled {
	all := []labelled{{vocab.FieldWhy, "Why", e.Why}, {vocab.FieldRejected, "Rejected", e.Rejected}, {vocab.FieldNext, "Next", e.Next}}
	for _, cite := range e.Supersedes {
		all = append(all, labelled{vocab.FieldSupersedes, "Supersedes", cite})
	}
	return slices.DeleteFunc(all, func(f labelled) bool { return f.text == "" })
}

// fieldLines writes what stands under the first line, and returns which dates
// that says.
func (s Style) fieldLines(e entry.Entry) (lines []string, said entry.Entry) {
	said.Kind = e.Kind
	var fields []labelled
	if s.model != nil && !s.model.head.has(datePart) && e.Date != "" && s.model.field(vocab.FieldDate) != nil {
		fields = append(fields, labelled{vocab.FieldDate, "Date", e.Date})
		if s.Shape == entry.Headed && !namesSection(e.Text) {
			said.Date = e.Date
		}
	}
	if s.model != nil && s.model.field(vocab.FieldStatus) != nil && !e.Closed {
		fields = append(fields, labelled{vocab.FieldStatus, "Status", statusWord(e)})
	}
	for _, f := range append(fields, textFields(e)...) {
		lines = append(lines, s.fieldLine(f, len(lines) > 0)...)
	}
	for detail := range strings.Lines(e.Detail) {
		switch {
		case OneLine(detail) == "":
		case s.listsFields():
			lines = append(lines, s.indent()+spellDetail(detail))
		default: // a bullet would join the field above it
			lines = append(lines, s.fieldLine(labelled{"details", "Details", detail}, len(lines) > 0)...)
		}
	}
	return lines, said
}

// listsFields reports whether the style writes an entry's fields as bullets.
func (s Style) listsFields() bool {
	if s.Shape == entry.Bullet || s.model == nil {
		return true
	}
	return s.Shape == entry.Headed && !slices.ContainsFunc(s.model.fields, func(f field) bool { return f.class != "" && markerLen(s.model.lines[f.start]) == 0 })
}

func statusWord(e entry.Entry) string {
	switch {
	case e.Superseded:
		return "Superseded"
	case e.Closed && e.Kind == entry.Blocker:
		return "Resolved"
	case e.Closed:
		return "Done"
	case e.Kind == entry.Decision:
		return "Accepted"
	}
	return "Open"
}

// restated returns the value for a status field that said old. More than a bare
// status is kept.
func restated(old string, now entry.Entry) string {
	old = Clean(old)
	if _, kept, ok := strings.Cut(old, " (was: "); ok {
		return statusWord(now) + " (was: " + kept
	}
	if emptyCell(old) || vocab.Status.Class(old) != "" || vocab.Fold(old) == "" {
		return statusWord(now)
	}
	return statusWord(now) + " (was: " + old + ")"
}

// indent returns how a line under the first starts.
func (s Style) indent() string {
	if s.Shape != entry.Bullet {
		return "- "
	}
	bullet := "- "
	if marker := strings.TrimSpace(s.Marker); marker == "*" || marker == "+" {
		bullet = marker + " "
	}
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, s.Marker) + bullet
}

func (b *body) field(class vocab.Class) *field {
	for i := range b.fields {
		if b.fields[i].class == class {
			return &b.fields[i]
		}
	}
	return nil
}

// fieldLine writes one field as the model writes that one, or else its others.
func (s Style) fieldLine(f labelled, follows bool) []string {
	like := s.modelField(&f)
	if like == nil {
		return []string{s.indent() + f.label + ": " + spellValue(f.text)}
	}
	line := s.model.lines[like.start]
	before := Marker(line) + line[max(like.from, markerLen(line)):like.label.from]
	if s.Shape != entry.Bullet {
		before = strings.TrimLeft(before, " \t")
	} else if Indent(line) < Indent(s.indent()) && !s.flat {
		before = s.indent()[:skipBlanks(s.indent(), 0)] + strings.TrimLeft(before, " \t")
	}
	after := strings.TrimRight(line[like.label.to:like.value], " \t")
	label := before + f.label + after
	if like.heading || !strings.ContainsAny(after, ":：") {
		return []string{"", label, "", spellParagraph(f.text)}
	}
	if !strings.HasSuffix(label, "：") {
		label += " "
	}
	if follows && markerLen(line) == 0 { // or markdown would run the lines together
		return []string{"", label + spellValue(f.text)}
	}
	return []string{label + spellValue(f.text)}
}

// modelField returns the model's field that f should look like, or nil for a
// plain sub-bullet. f takes the model's label for its class.
func (s Style) modelField(f *labelled) *field {
	if s.model == nil {
		return nil
	}
	like := s.model.field(f.class)
	if like != nil {
		f.label = like.label.of(s.model.lines[like.start])
	} else if i := slices.IndexFunc(s.model.fields, func(m field) bool { return m.class != "" }); i >= 0 {
		like = &s.model.fields[i]
	}
	if like == nil || s.Shape == entry.Plain || s.Shape == entry.Bullet && (like.heading || markerLen(s.model.lines[like.start]) == 0) {
		return nil
	}
	return like
}
