package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/vocab"
)

// IsRow reports whether a line is written as a table row.
func IsRow(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " \t"), "|") }

// IsDelimiter reports whether a line is the |---|---| under a table's header.
func IsDelimiter(line string) bool {
	other := func(r rune) bool { return r != '|' && r != '-' && r != ':' && r != ' ' && r != '\t' }
	return !strings.ContainsFunc(line, other) && strings.Contains(line, "|") && strings.Contains(line, "-")
}

// splitCells returns the cells of a row with their padding. With code set,
// pipes inside code spans do not split.
func splitCells(row string, code bool) []span {
	cells := make([]span, 0, 6)
	spans := codeSpans{s: row}
	from := 0
	if IsRow(row) {
		from = strings.IndexByte(row, '|') + 1
	}
	for i := from; i < len(row); i++ {
		if row[i] == '`' && code {
			i = spans.end(i) - 1
		} else if row[i] == '|' && (i == 0 || row[i-1] != '\\') {
			cells, from = append(cells, span{from, i}), i+1
		}
	}
	if strings.TrimSpace(row[from:]) != "" {
		cells = append(cells, span{from, len(row)})
	}
	return cells
}

func cellText(row string, cell span) string {
	return strings.ReplaceAll(strings.TrimSpace(cell.of(row)), `\|`, "|")
}

func emptyCell(text string) bool {
	return len(text) < 8 && strings.Trim(text, "-—– ") == ""
}

func emptyRow(row string) bool {
	return !slices.ContainsFunc(splitCells(row, false), func(c span) bool { return !Placeholder(cellText(row, c)) })
}

// splitBreaks cuts a cell at each <br> that is neither escaped nor code.
func splitBreaks(cell string) []string {
	if !strings.Contains(cell, "<br") {
		return []string{cell}
	}
	var pieces []string
	code, from := codeSpans{s: cell}, 0
	for i := 0; i < len(cell); i++ {
		switch {
		case cell[i] == '\\':
			i++
		case cell[i] == '`':
			i = code.end(i) - 1
		case strings.HasPrefix(cell[i:], "<br>"):
			pieces, from = append(pieces, cell[from:i]), i+len("<br>")
		}
	}
	return append(pieces, cell[from:])
}

// readRow reads a row as an entry. The head is that of its text cell.
func readRow(row string, c Columns, kind entry.Kind, opts entry.Options) (entry.Entry, *head) {
	cells := c.cells(row)
	if c.text < 0 || c.text >= len(cells) {
		return entry.Entry{Kind: kind}, nil
	}
	h := readHead(splitBreaks(cellText(row, cells[c.text]))[0], entry.Row, kind, opts)
	e := h.Entry
	if c.date >= 0 && h.has(datePart) { // the column knows better than a date in the text
		e.Date = ""
	}
	var detail []string
	for i, cell := range cells {
		for n, piece := range splitBreaks(cellText(row, cell)) {
			class, name := c.classes[i], c.Names[i]
			if n > 0 {
				class, name, piece = labelOf(piece)
			}
			switch {
			case class == entryColumn || emptyCell(piece):
			case class == vocab.ColumnLabel:
				e.Label = Clean(piece)
			case applyField(&e, class, piece, opts):
			case name == "":
				detail = append(detail, Clean(piece))
			default:
				detail = append(detail, name+": "+Clean(piece))
			}
		}
	}
	if e.Date == "" {
		e.Date = h.Date
	}
	e.Detail = strings.Join(detail, "\n")
	return e, h
}

// answersNone reports whether "None" is what was decided, with a reason for it.
func answersNone(e entry.Entry) bool {
	return e.Kind == entry.Decision && startsWithLetter(e.Text) && !Placeholder(e.Why)
}

// labelOf takes a known label off what follows a <br> in a cell.
func labelOf(piece string) (class vocab.Class, name, value string) {
	if f, _ := readField(piece); f.class != "" && f.class != vocab.FieldOther && f.value < len(piece) {
		return f.class, f.label.of(piece), piece[f.value:]
	}
	return "", "", piece
}

// blankDate reports whether a row is a form to fill in, with YYYY-MM-DD for its date.
func (c Columns) blankDate(row string) bool {
	cells := c.cells(row)
	return c.date >= 0 && c.date < len(cells) && Template(cellText(row, cells[c.date]))
}

// Rows reads the entries of a table.
func (d *Doc) Rows(b Block, c Columns, kind entry.Kind) []*Item {
	items := make([]*Item, 0, b.End-b.Start)
	for i := b.Start + 2; i < b.End; i++ {
		row := d.Lines[i]
		e, h := readRow(row, c, kind, d.Opts)
		switch {
		case IsDelimiter(row):
		case h != nil && e.Text != "" && (!Placeholder(h.line) || answersNone(e)) && (e.Date != "" || !c.blankDate(row)):
			items = append(items, &Item{Entry: e, Shape: entry.Row, Start: i, End: i + 1, Columns: c.Names})
		case (h == nil || h.line == "" || e.Text == "" && !Placeholder(h.line)) && !emptyRow(row):
			d.Report(i, "a table row with nothing under "+c.Names[c.text])
		}
	}
	return items
}
