package markdown

import (
	"slices"
	"strings"
)

// IsRow reports whether a line is written as a table row.
func IsRow(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " \t"), "|") }

// IsDelimiter reports whether a line is the |---|---| under a table's header.
func IsDelimiter(line string) bool {
	return strings.TrimLeft(line, "|-: \t") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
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
