package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/daybook/daybook/entry"
)

// Remarked returns a bullet's lines under another marker, with what is nested
// in it moved along.
func Remarked(lines []string, marker string) []string {
	old := markerLen(lines[0])
	if old == 0 || lines[0][:old] == marker {
		return lines
	}
	shift := len([]rune(marker)) - len([]rune(lines[0][:old]))
	out := []string{marker + lines[0][old:]}
	for _, line := range lines[1:] {
		spaces := len(line) - len(strings.TrimLeft(line, " "))
		if spaces > 0 {
			line = strings.Repeat(" ", max(spaces+shift, min(spaces, len(marker)))) + line[spaces:]
		}
		out = append(out, line)
	}
	return out
}

// Bulleted returns a paragraph's lines as a list item.
func Bulleted(lines []string, marker string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = marker + strings.TrimLeft(line, " \t")
		marker = strings.Repeat(" ", len([]rune(marker)))
	}
	return out
}

// WithRemarks returns e with what no field holds of its lines, as detail: a comment, or the
// "ask legal" of *(created D, ask legal)*. It can then be written in another shape.
func WithRemarks(e entry.Entry, lines []string, shape entry.Shape, opts entry.Options) entry.Entry {
	keep := func(remark string) { e.Detail = strings.TrimSpace(e.Detail + "\n" + strings.TrimSpace(remark)) }
	said := OneLine(strings.Join([]string{e.Text, e.Why, e.Rejected, e.Next, e.Detail}, " "))
	for _, comment := range userComments(strings.Join(lines, "\n")) {
		if remark := Clean(comment); !strings.Contains(said, remark) {
			keep(remark)
		}
	}
	if shape == entry.Row {
		return e
	}
	b := readBody(lines, shape, e.Kind, opts)
	for _, m := range b.text.marks {
		if m.class == "" {
			keep(Clean(m.text))
		}
	}
	// An annotation that an edit has left with only remarks reads as text.
	if rest, ok := strings.CutPrefix(b.Text, e.Text); ok {
		keep(rest)
	}
	return e
}

// userComments returns what is inside each comment of a text, apart from daybook's own marks.
func userComments(text string) (comments []string) {
	for {
		_, rest, opens := strings.Cut(text, "<!--")
		inside, after, closes := strings.Cut(rest, "-->")
		if !opens || !closes {
			return comments
		}
		whole := "<!--" + inside + "-->"
		if whole != exactMark && !strings.HasPrefix(whole, lineage) && !strings.HasPrefix(whole, reclosedMark) {
			comments = append(comments, inside)
		}
		text = after
	}
}

// Relevelled returns a headed block's lines with its heading at the given
// level, and the headings inside it moved along.
func Relevelled(lines []string, level int) []string {
	d := Parse([]byte(strings.Join(lines, "\n")), noOptions)
	if len(d.Blocks) == 0 || d.Blocks[0].Level == level {
		return lines
	}
	var splices []Splice
	for _, b := range d.Blocks {
		if b.Type == Heading {
			splices = append(splices, Splice{b.Start, b.End, []string{HeadingLine(b.Level+level-d.Blocks[0].Level, b.Title)}})
		}
	}
	return strings.Split(string(d.Apply(splices...)), "\n")
}

// Renumber returns the splices that number each run of numbered items from one.
func (d *Doc) Renumber(items []*Item) []Splice {
	var splices []Splice
	n := 0
	for i, it := range items {
		lines := d.Lines[it.Start:it.End]
		old := Marker(lines[0])
		_, at := lastNumber(old)
		if at.to == 0 || it.Shape != entry.Bullet {
			n = 0
			continue
		}
		if i > 0 && d.Trim(items[i-1].Start, it.Start) != items[i-1].End { // something stands between
			n = 0
		}
		n++
		if marker := old[:at.from] + strconv.Itoa(n) + old[at.to:]; marker != old {
			splices = append(splices, Splice{From: it.Start, To: it.End, Lines: Remarked(lines, marker)})
		}
	}
	return splices
}

// CountsUp reports whether items are numbered 1, 2, 3, so that a change should
// keep them so.
func (d *Doc) CountsUp(items []*Item) bool {
	return slices.ContainsFunc(items, func(it *Item) bool { return Numbered(d.Lines[it.Start]) }) && len(d.Renumber(items)) == 0
}
