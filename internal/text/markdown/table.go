package markdown

import (
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/vocab"
)

// readRow reads a row as an entry. The head is that of its text cell.
func readRow(row string, c Columns, kind entry.Kind, opts entry.Options) (entry.Entry, *head) {
	cells := c.cells(row)
	if c.text < 0 || c.text >= len(cells) {
		return entry.Entry{Kind: kind}, nil
	}
	h := readHead(splitBreaks(cellText(row, cells[c.text]))[0], entry.Row, kind, opts)
	e := h.Entry
	if c.date >= 0 && h.has(datePart) { // the date column outranks a date in the text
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
	if f, _ := readField(piece); f.hasMeaning() && f.value < len(piece) {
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
	d.Explain(b.Start+2, b.End) // each row is read, reported or a placeholder
	for i := b.Start + 2; i < b.End; i++ {
		row := d.Lines[i]
		e, h := readRow(row, c, kind, d.Opts)
		switch {
		case IsDelimiter(row):
		case e.Text != "" && !c.isPlaceholderRow(row, e, h):
			items = append(items, &Item{Entry: e, Shape: entry.Row, Start: i, End: i + 1, Columns: c.Names})
		case lacksText(e, h) && !emptyRow(row):
			d.Report(i, "a table row with nothing under "+c.Names[c.text])
		}
	}
	return items
}

// isPlaceholderRow reports whether a row that reads as e only stands in for an entry.
func (c Columns) isPlaceholderRow(row string, e entry.Entry, h *head) bool {
	if Placeholder(h.line) && !answersNone(e) {
		return true
	}
	return e.Date == "" && c.blankDate(row)
}

// lacksText reports whether a row's text cell is missing, empty, or holds only a date or the like.
func lacksText(e entry.Entry, h *head) bool {
	if h == nil || h.line == "" {
		return true
	}
	return e.Text == "" && !Placeholder(h.line)
}
