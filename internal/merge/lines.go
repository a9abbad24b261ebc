package merge

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
)

// mergeLines joins versions of an entry that agree in their fields and form. It
// returns nil if a line was changed in two ways. base may be nil.
func mergeLines(base, a, b *token) *token {
	la, lb := a.bare(), b.bare()
	old := append([]string{""}, sharedLines(la[1:], lb[1:])...)
	if base != nil {
		old = base.bare()
	}
	head, headOK := mergeHead(old[0], la[0], lb[0])
	if !headOK && a.shape == entry.Row {
		head, headOK = mergeCells(old[0], la[0], lb[0])
	}
	body, bodyOK := byLine(old[1:], la[1:], lb[1:])
	if !headOK || !bodyOK {
		return nil
	}
	return a.with(append([]string{head}, body...))
}

func sharedLines(a, b []string) []string {
	inB := make(map[string]bool, len(b))
	for _, line := range b {
		inB[unformatted(line)] = true
	}
	return slices.DeleteFunc(slices.Clone(a), func(line string) bool { return !inB[unformatted(line)] })
}

// byLine merges lines as prose.
func byLine(base, a, b []string) (merged []string, ok bool) {
	file := func(lines []string) []byte { return []byte(strings.Join(append(slices.Clip(lines), ""), "\n")) }
	prose := func(src []byte) entry.Document { return entry.Document{Spans: []entry.Span{{Text: string(src)}}} }
	r := File(prose, entry.Options{}, file(base), file(a), file(b))
	merged = strings.Split(string(r.Text), "\n")
	return merged[:len(merged)-1], !r.Conflict
}

// mergeHead returns whichever of two lines has every word that the other added.
// The order of words does not count, since it differs among annotations.
func mergeHead(base, a, b string) (merged string, ok bool) {
	old, inA, inB := wordsOf(base), wordsOf(a), wordsOf(b)
	covers := func(line, other map[string]bool) bool {
		for word := range other {
			if !old[word] && !line[word] {
				return false
			}
		}
		return true
	}
	switch okA, okB := covers(inA, inB), covers(inB, inA); {
	case okA && okB && (a == base || len(inB) < len(inA)):
		return b, true
	case okA:
		return a, true
	default:
		return b, okB
	}
}

// mergeCells merges rows of one table cell by cell.
func mergeCells(base, a, b string) (row string, ok bool) {
	old, merged, other := cells(base), cells(a), cells(b)
	for i := range other {
		if i == len(merged) {
			merged = append(merged, "")
		}
		merged[i], ok = mergeHead(cell(old, i), merged[i], other[i])
		if !ok {
			return "", false
		}
	}
	return rowOf(merged), true
}
