package memory

import (
	"bytes"
	"errors"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/wording"
)

// Each step of a write parses the file again. To keep that cheap in a file of
// thousands of entries, the middle of each long run of untouched ones is taken
// out first and put back afterwards. The ends of a run are all that an edit
// learns its style and its place from.
const (
	minRun   = 100
	keptEnds = 4
)

// cut is text that was taken out from between two entries.
type cut struct {
	above, below string
	text         []byte
}

// seam returns where a cut belongs in text, or -1 unless there is one such place.
func (c cut) seam(text []byte) int {
	pair := []byte("\n" + c.above + c.below)
	if bytes.Count(text, pair) != 1 {
		return -1
	}
	return bytes.Index(text, pair) + 1 + len(c.above)
}

// abridge shortens a table's file, and drops the rows that it takes out.
func (m *Memory) abridge(t *table) {
	file := m.load(t.path)
	if m.unabridged || len(t.rows) < minRun || slices.ContainsFunc(t.rows, (*row).isChangedTwin) {
		return
	}
	var short []byte
	var cuts []cut
	isOut, rest := make([]bool, len(t.rows)), file.now
	take := func(spans []span) (text []byte) {
		size := 0
		for _, s := range spans {
			size += int(s.size)
		}
		text, rest = rest[:size], rest[size:]
		return text
	}
	for spans := t.spans; len(spans) > 0; {
		n := 1
		for inRun := spans[0].elidable(); inRun && n < len(spans) && spans[n].isRow == spans[0].isRow && spans[n].elidable(); {
			n++
		}
		run := spans[:n]
		spans = spans[n:]
		if n < minRun {
			short = append(short, take(run)...)
			continue
		}
		top, middle, bottom := take(run[:keptEnds]), take(run[keptEnds:n-keptEnds]), take(run[n-keptEnds:])
		above, below := top[len(top)-int(run[keptEnds-1].size):], bottom[:run[n-keptEnds].size]
		short, cuts = append(append(short, top...), bottom...), append(cuts, cut{string(above), string(below), middle})
		for _, s := range run[keptEnds : n-keptEnds] {
			isOut[s.row.position] = true
		}
	}
	if len(cuts) == 0 || len(cuts) > minRun {
		return
	}
	hasNoPlace := func(c cut) bool { return c.seam(short) < 0 }
	if slices.ContainsFunc(cuts, hasNoPlace) || Parse(t.role, short, m.Opts).Order != t.order {
		return
	}
	file.now, file.cuts = short, cuts
	t.rows = slices.DeleteFunc(t.rows, func(r *row) bool { return isOut[r.position] })
}

// isChangedTwin reports whether a row has changed whose id depends on which others are in the file.
func (r *row) isChangedTwin() bool {
	return r.was != nil && (r.gone || r.touched) && r.was.ID != wording.Hash(r.was.entry().Key())
}

// elidable reports whether nothing in the rest of the file depends on a span.
func (s span) elidable() bool {
	r := s.row
	return r != nil && s.isListed && !r.gone && !r.touched && r.was.kind != entry.Priority && !linksToOthers(r.was.whole)
}

// linksToOthers is false for nil.
func linksToOthers(e *entry.Entry) bool {
	return e != nil && (e.Label != "" || len(e.Supersedes) > 0 || e.Superseded)
}

// wholeLine returns a function from a line of the abridged text to that line of the whole.
func (t *text) wholeLine() func(int) int {
	seams, lines := make([]int, len(t.cuts)), make([]int, len(t.cuts))
	for i, c := range t.cuts {
		seams[i], lines[i] = bytes.Count(t.now[:max(c.seam(t.now), 0)], []byte("\n")), bytes.Count(c.text, []byte("\n"))
	}
	return func(line int) int {
		whole := line
		for i, seam := range seams {
			if line > seam {
				whole += lines[i]
			}
		}
		return whole
	}
}

// restore puts back what abridge took out.
func (t *text) restore() error {
	var whole []byte
	at := 0
	for _, c := range t.cuts {
		seam := c.seam(t.now)
		if seam < at {
			return errors.New("an edit has moved entries that it should have left alone")
		}
		whole, at = append(append(whole, t.now[at:seam]...), c.text...), seam
	}
	if t.cuts != nil {
		t.now, t.cuts = append(whole, t.now[at:]...), nil
	}
	return nil
}
