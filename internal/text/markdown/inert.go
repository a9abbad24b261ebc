package markdown

import (
	"slices"
	"strings"
)

// Inert returns lines of someone's markdown in a form that cannot end or forge
// the block they are put in: fences are closed, and comments, headings above
// level and conflict markers are escaped.
func Inert(lines []string, level int) []string {
	out := make([]string, 0, len(lines)+1)
	d := Parse([]byte("\n"+strings.Join(lines, "\n")), noOptions) // the blank line rules out front matter
	at := 1
	for _, b := range d.Blocks {
		out = append(append(out, d.Lines[at:b.Start]...), d.inertBlock(b, level)...)
		at = b.End
	}
	if contained(out, level) {
		return out
	}
	fence := "```"
	for text := strings.Join(lines, "\n"); strings.Contains(text, fence); {
		fence += fence
	}
	return slices.Concat([]string{fence}, indentMarkers(lines), []string{fence})
}

func (d *Doc) inertBlock(b Block, level int) []string {
	lines := slices.Clone(d.Lines[b.Start:b.End])
	switch b.Type {
	case Heading:
		return []string{HeadingLine(max(level, b.Level), escapeComments(b.Title))}
	case Code:
		if Indent(lines[0]) < 4 && !closedFence(lines) {
			lines = append(lines, fenceOf(lines[0]))
		}
		return indentMarkers(lines)
	}
	for i, line := range lines {
		if b.Type == Comment { // a quote shows the comment's text, and is not read as an entry
			line = "> " + Sentence(line)
		} else {
			line = escapeComments(line)
		}
		lines[i] = line
	}
	return indentMarkers(lines)
}

// indentMarkers keeps git from seeing conflict markers in lines.
func indentMarkers(lines []string) []string {
	out := slices.Clone(lines)
	for i, line := range out {
		if strings.HasPrefix(line, "<<<<<<<") || strings.HasPrefix(line, ">>>>>>>") || line == "=======" {
			out[i] = " " + line
		}
	}
	return out
}

// contained reports whether lines hold no comment and no heading above level,
// and leave nothing open that would swallow what follows them.
func contained(lines []string, level int) bool {
	d := Parse([]byte("\n"+strings.Join(lines, "\n")+"\n\n# end"), noOptions)
	escapes := slices.IndexFunc(d.Blocks, func(b Block) bool { return b.Type == Comment || b.Type == Heading && b.Level < level })
	return d.Writable() == nil && escapes >= 0 && d.Blocks[escapes].Start == len(d.Lines)-1
}

// escapeComments escapes the HTML in a line, and leaves its other markdown.
func escapeComments(line string) string {
	var out strings.Builder
	code := codeSpans{s: line}
	for i := 0; i < len(line); {
		n, rest := 1, line[i:]
		switch {
		case rest[0] == '`':
			n = code.end(i) - i
		case rest[0] == '\\':
			n = min(2, len(rest))
		case opensHTML(rest) && !strings.HasPrefix(rest, "<http"):
			out.WriteByte('\\')
		}
		out.WriteString(rest[:n])
		i += n
	}
	return out.String()
}
