package markdown

import (
	"strings"

	"github.com/daybook/daybook/entry"
)

// blankDay stands for the date in a form to fill in.
const blankDay = "YYYY-MM-DD"

// StyleLike returns the style of a headed entry that is given as text.
func (d *Doc) StyleLike(sample string, kind entry.Kind) Style {
	lines := strings.Split(sample, "\n")
	model := &Doc{Lines: lines, Opts: d.Opts}
	return model.StyleOf(&Item{Entry: entry.Entry{Kind: kind}, Shape: entry.Headed, End: len(lines)})
}

// FormStyle returns the style that the file's template asks for, if that starts
// with a heading such as "## [YYYY-MM-DD] Title". It may stand in a comment or a fence.
func (d *Doc) FormStyle(kind entry.Kind) (Style, bool) {
	for i, line := range d.Lines {
		before, after, found := strings.Cut(line, blankDay)
		if !found || !strings.HasPrefix(before, "##") || strings.Trim(before, "#[ ") != "" {
			continue
		}
		separator := after[:len(after)-len(strings.TrimLeft(after, "]:—–- "))]
		sample := before + "2000-01-01" + separator + "Title"
		for _, line := range d.Lines[i+1:] {
			if strings.HasPrefix(line, "#") || isFence(line) || strings.HasPrefix(line, "-->") {
				break
			}
			if f, ok := readField(line); ok && f.hasMeaning() {
				sample += "\n\n" + line[:f.value] + " text"
			}
		}
		style := d.StyleLike(sample, kind)
		return style, style.model.Text == "Title"
	}
	return Style{}, false
}
