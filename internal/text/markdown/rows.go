package markdown

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/vocab"
)

// row writes e as a row. Cells go by column name, and what has no column joins
// the rationale, or else the text.
func (s Style) row(e entry.Entry) string {
	c := s.Columns
	cells := make([]string, len(c.Names))
	said := entry.Entry{Kind: e.Kind}
	fields := textFields(e)
	details := detailsOf(e)
	for i, class := range c.classes {
		prefix := c.Names[i] + ": " // of a line of detail that came from this column
		field := slices.IndexFunc(fields, func(f labelled) bool { return f.class == class })
		detail := slices.IndexFunc(details, func(line string) bool { return strings.HasPrefix(line, prefix) })
		switch day := dayInColumn(&e, class); {
		case field >= 0:
			cells[i] = spellValue(fields[field].text)
			fields = slices.Delete(fields, field, field+1)
		case day != "":
			cells[i] = day
			*dayField(&said, class) = day
			said.Closed = said.Closed || class == vocab.FieldClosed
		case class == vocab.ColumnLabel:
			cells[i] = Escape(cmp.Or(e.Label, s.Label))
		case class == vocab.FieldStatus:
			cells[i] = statusWord(e)
		case detail >= 0 && class != entryColumn:
			cells[i] = spellValue(details[detail][len(prefix):])
			details = slices.Delete(details, detail, detail+1)
		}
	}
	cells[c.text] = s.headLine(e, said)
	rest := slices.Index(c.classes, vocab.FieldWhy)
	if rest < 0 {
		rest = c.text
	}
	for _, f := range fields {
		cells[rest] += "<br>" + f.label + ": " + spellValue(f.text)
	}
	for _, line := range details {
		cells[rest] += "<br>" + spellDetail(line)
	}
	for i, cell := range cells {
		cells[i] = escapePipes(cell)
	}
	return "| " + strings.Join(cells, " | ") + " |"
}

// dayInColumn returns the day that a new row has in a column of the class, or "".
func dayInColumn(e *entry.Entry, class vocab.Class) string {
	if !holdsDay(class) || class == vocab.FieldClosed && !e.Closed {
		return ""
	}
	return *dayField(e, class)
}

// holdsDay reports whether a column of the class holds a day. "Superseded by" holds a name.
func holdsDay(class vocab.Class) bool {
	return class != vocab.FieldSuperseded && dayField(&entry.Entry{}, class) != nil
}

func escapePipes(cell string) string { return strings.ReplaceAll(cell, "|", `\|`) }

// amendRow changes the cells whose meaning differs between was and now, and
// leaves the others with their padding.
func amendRow(row string, c Columns, was, now entry.Entry, opts entry.Options) string {
	for range len(c.Names) - len(c.cells(row)) {
		row = strings.TrimRight(row, " ")
		if strings.HasSuffix(row, `\`) || strings.HasSuffix(row, `\|`) { // its last cell is still open
			row += " |"
		}
		row = strings.TrimSuffix(row, "|") + "|  |"
	}
	spans := c.cells(row)
	cells := make([][]string, len(spans))
	for i, s := range spans {
		cells[i] = splitBreaks(cellText(row, s))
	}
	dropValues(cells, c, was, now)
	for _, f := range changedFields(was, now) {
		setCell(cells, c, f)
	}
	for _, line := range newDetail(was, now) {
		cells[c.text] = append(cells[c.text], spellDetail(line))
	}
	said := was
	for i, class := range c.classes {
		if day := dayField(&now, class); holdsDay(class) && *day != *dayField(&was, class) {
			cells[i][0], *dayField(&said, class) = *day, *day
			if class == vocab.FieldClosed {
				said.Closed = now.Closed
			}
		} else if class == vocab.FieldStatus && now.Closed != was.Closed {
			cells[i][0] = Escape(changedStatus(cells[i][0], now))
		}
	}
	h := readHead(cells[c.text][0], entry.Row, was.Kind, opts)
	cells[c.text][0] = h.amend(entry.Row, said, now)
	for i, s := range slices.Backward(spans) {
		if text := strings.Join(cells[i], "<br>"); text != cellText(row, s) {
			text = " " + escapePipes(text) + " "
			padding := max(0, utf8.RuneCountInString(s.of(row))-utf8.RuneCountInString(text))
			row = row[:s.from] + text + strings.Repeat(" ", padding) + row[s.to:]
		}
	}
	return row
}

// dropValues takes out of a row the Supersedes, Files and When values that its entry no longer has.
func dropValues(cells [][]string, c Columns, was, now entry.Entry) {
	for i, pieces := range cells {
		cites := c.classes[i] == vocab.FieldSupersedes
		if cites && dropsCitation(was, now, pieces[0]) || dropsTie(was, now, c.Names[i]+": "+pieces[0]) {
			pieces[0] = ""
		}
		cells[i] = append(pieces[:1], slices.DeleteFunc(pieces[1:], func(piece string) bool {
			_, value, _ := strings.Cut(piece, ":")
			return FieldClass(piece) == vocab.FieldSupersedes && dropsCitation(was, now, value) || dropsTie(was, now, piece)
		})...)
	}
}

// setCell puts a field in its column, or after a <br> where it has none.
func setCell(cells [][]string, c Columns, f labelled) {
	i := slices.Index(c.classes, f.class)
	if !repeatable(f.class) {
		for n, pieces := range cells {
			cells[n] = append(pieces[:1], slices.DeleteFunc(pieces[1:], func(p string) bool { return FieldClass(p) == f.class })...)
		}
	} else if i >= 0 && !emptyCell(cells[i][0]) {
		i = -1
	}
	if i >= 0 {
		cells[i][0] = spellValue(f.text)
	} else if f.text != "" {
		cells[c.text] = append(cells[c.text], f.label+": "+spellValue(f.text))
	}
}
