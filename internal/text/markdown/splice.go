package markdown

import (
	"slices"
	"strings"
)

// Splice replaces the lines From to To. With From == To it inserts.
type Splice struct {
	From, To int
	Lines    []string
}

// Apply returns the file with the splices made, in its own line ending. Splices
// must not overlap; insertions at one line keep their order.
func (d *Doc) Apply(splices ...Splice) []byte {
	splices = slices.Clone(splices)
	slices.SortStableFunc(splices, func(a, b Splice) int {
		if a.From != b.From {
			return a.From - b.From
		}
		return a.To - b.To
	})
	out := make([]byte, 0, len(d.src)+512)
	at := 0
	if strings.HasPrefix(d.src, bom) {
		out, at = append(out, bom...), len(bom)
	}
	begin := len(out)
	for _, s := range splices {
		out = append(out, d.src[at:max(at, d.starts[s.From])]...)
		at = max(at, d.starts[s.To])
		for _, line := range s.Lines {
			if len(out) > begin && out[len(out)-1] != '\n' {
				out = append(out, d.eol...)
			}
			out = append(append(out, line...), d.eol...)
		}
		// A rewritten line keeps its own ending, or its lack of one.
		if s.To > s.From && len(s.Lines) > 0 {
			old := d.src[d.starts[s.To-1]:d.starts[s.To]]
			out = append(out[:len(out)-len(d.eol)], old[len(strings.TrimRight(old, "\r\n")):]...)
		}
	}
	return append(out, d.src[at:]...)
}

// Paragraph inserts lines before line at, with a blank line on each side.
func (d *Doc) Paragraph(at int, lines []string) Splice {
	if at < len(d.Lines) && d.Blank(at) && !d.Blank(at-1) {
		at++
	}
	if !d.Blank(at - 1) {
		lines = append([]string{""}, lines...)
	}
	if !d.Blank(at) {
		lines = append(slices.Clip(lines), "")
	}
	return Splice{From: at, To: at, Lines: lines}
}

// Remove returns the splices that take items out, each with the blank line
// that would otherwise be doubled.
func (d *Doc) Remove(items []*Item) []Splice {
	items = slices.SortedFunc(slices.Values(items), func(a, b *Item) int { return a.Start - b.Start })
	var splices []Splice
	for _, it := range items {
		s := Splice{From: it.Start, To: it.End}
		if n := len(splices); n > 0 && splices[n-1].To == s.From {
			s.From, splices = splices[n-1].From, splices[:n-1]
		}
		if d.Blank(s.From-1) && s.To < len(d.Lines) && d.Blank(s.To) {
			s.To++
		}
		splices = append(splices, s)
	}
	if d.leavesBlankEnd(splices) {
		splices[len(splices)-1].From--
	}
	return splices
}

// leavesBlankEnd reports whether the file would end in a blank line after the removals.
func (d *Doc) leavesBlankEnd(removals []Splice) bool {
	n := len(removals)
	if n == 0 || removals[n-1].To != len(d.Lines) {
		return false
	}
	above := removals[n-1].From - 1
	removed := n > 1 && removals[n-2].To > above
	return above >= 0 && d.Blank(above) && !removed
}
