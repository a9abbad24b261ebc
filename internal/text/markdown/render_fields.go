package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/vocab"
)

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

// fieldLines writes what stands under the first line. said holds the dates that
// these lines give, which the first line then need not repeat.
func (s Style) fieldLines(e entry.Entry) (lines []string, said entry.Entry) {
	said.Kind = e.Kind
	var fields []labelled
	if e.Date != "" && s.datesInField() {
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
	return append(lines, s.detailLines(detailsOf(e), len(lines) > 0)...), said
}

// detailLines writes an entry's other lines. follows says that a field stands above them.
func (s Style) detailLines(details []string, follows bool) (lines []string) {
	for _, detail := range details {
		switch {
		case OneLine(detail) == "":
		case s.listsFields():
			lines = append(lines, s.indent()+spellDetail(detail))
		default: // a bullet would join the field above it
			lines = append(lines, s.fieldLine(s.detailField(detail), follows || len(lines) > 0)...)
		}
	}
	return lines
}

// datesInField reports whether the model has its date in a field, not in its first line.
func (s Style) datesInField() bool {
	return s.model != nil && !s.model.head.has(datePart) && s.model.field(vocab.FieldDate) != nil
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

// changedStatus returns the new value of a status field. If the old value said more
// than a status, it is kept in brackets: "Resolved (was: waiting for the bank)".
func changedStatus(old string, now entry.Entry) string {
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

// fieldLine writes one field in the form that the model has for it, or else for
// its other fields. follows says that another line of the body comes before it.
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
	if s.model.labelStandsAlone(like) {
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

// labelStandsAlone reports whether a field has its value in the paragraph below its label.
func (b *body) labelStandsAlone(f *field) bool {
	return f.heading || !strings.ContainsAny(b.lines[f.start][f.label.to:f.value], ":：")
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
	if like == nil || s.Shape == entry.Plain {
		return nil
	}
	subBullet := !like.heading && markerLen(s.model.lines[like.start]) > 0
	if s.Shape == entry.Bullet && !subBullet {
		return nil
	}
	return like
}
