package markdown

import "strings"

// skeletonWidth is how much of a line decides its block. It also bounds nesting.
const skeletonWidth = 64

// skeleton returns the shortened copy of the file that goldmark parses. It has only
// the start of each line, rewritten where CommonMark would read it differently from
// how people mean it. starts maps lines to offsets in it. Lines in the middle of a
// table or of a run of simple bullets tell goldmark nothing, and are left out.
func (d *Doc) skeleton(first int) (out []byte, starts []int) {
	starts = make([]int, len(d.Lines))
	for i := 0; i < len(d.Lines); i++ {
		starts[i] = len(out)
		if i >= first {
			out = d.appendStart(out, i)
		}
		out = append(out, '\n')
		for last := d.runEnd(i); i+1 < last; {
			i++
			starts[i] = len(out)
		}
	}
	return out, starts
}

// runEnd returns the first line of the last row or simple bullet in the unbroken
// run that starts at line i. It returns i if no run starts there.
func (d *Doc) runEnd(i int) int {
	last, line := i, d.Lines[i]
	row := strings.HasPrefix(line, "|")
	if !row && !simpleBullet(line) {
		return i
	}
	for n := i + 1; n < len(d.Lines) && !strings.Contains(d.Lines[n-1], "-->"); n++ {
		switch next := d.Lines[n]; {
		case row && strings.HasPrefix(next, "|"), !row && simpleBullet(next):
			last = n
		case row || !strings.HasPrefix(next, "  ") || !simpleBullet(next[2:]):
			return last
		}
	}
	return last
}

// simpleBullet reports whether a line is a top-level bullet that opens no block.
func simpleBullet(line string) bool {
	if len(line) < 3 || line[:2] != "- " && line[:2] != "* " {
		return false
	}
	return line[2] == '[' || isLetter(line[2])
}

// splitRun adds the items that skeleton left out of b, and returns the last.
func (d *Doc) splitRun(b Block, starts []int) Block {
	for i := b.Start + 1; b.Type == ListItem && i < b.End && i+1 < len(starts); i++ {
		if starts[i] == starts[i+1] && simpleBullet(d.Lines[i]) {
			d.addItem(Block{Type: ListItem, Start: b.Start, End: i})
			b.Start = i
		}
	}
	return b
}

// appendStart appends the skeleton's version of line i.
func (d *Doc) appendStart(out []byte, i int) []byte {
	line := d.Lines[i]
	body := line[skipBlanks(line, 0):]
	if body == "" {
		return out
	}
	out = append(out, line[:min(len(line)-len(body), skeletonWidth)]...)
	switch {
	case body[0] == '|' || body[0] == '<' && !strings.HasPrefix(body, "<!--"):
		out = append(out, 'x') // an HTML tag would swallow the list below it
	case repeatsOneOf(body, "-=") && !d.underlines(i):
		out = append(out, notUnderline(body)...)
	case strings.HasPrefix(body, "• "):
		out = append(out, "+ x"...)
	case IsRule(body) && body[0] != '-':
		out = append(out, "***"...)
	case nestedMarkers(body):
		out = append(append(out, Marker(body)...), 'x')
	case len(body) > skeletonWidth && !repeatsOneOf(body, "`~-="): // the whole length of a fence or underline matters
		out = append(append(out, body[:skeletonWidth]...), 'x')
		if strings.Contains(body[skeletonWidth:], "`") {
			out = append(out, '`')
		}
	default:
		out = append(out, body...)
	}
	if strings.Contains(body, "-->") {
		out = append(out, " -->"...)
	}
	return out
}

// repeatsOneOf reports whether body is only one of the characters, repeated, and spaces.
func repeatsOneOf(body, characters string) bool {
	return strings.IndexByte(characters, body[0]) >= 0 && strings.Trim(body, body[:1]+" ") == ""
}

// nestedMarkers reports whether a line opens a list inside its own list item.
// Only the outer one matters, and each further one costs goldmark dearly.
func nestedMarkers(body string) bool {
	n := markerLen(body)
	return n > 0 && markerLen(body[n:]) > 0
}

// notUnderline rewrites dashes so that goldmark cannot take them for an underline.
func notUnderline(body string) string {
	switch {
	case IsRule(body):
		return "***"
	case strings.TrimSpace(body) == "-":
		return "- x"
	}
	return "x"
}

// underlines reports whether the dashes at line i make a heading of the line
// above. Under a field, a row or a longer paragraph they are meant as a rule.
func (d *Doc) underlines(i int) bool {
	if d.Blank(i-1) || !d.Blank(i-2) || len(strings.TrimSpace(d.Lines[i])) < 3 {
		return false
	}
	above := d.Lines[i-1]
	plainStart := markerLen(above) == 0 && strings.IndexByte("#<>*_ \t", above[0]) < 0
	return plainStart && len(above) < 80 && !strings.ContainsAny(above, ":|：")
}

// frontMatter returns the number of lines that YAML or TOML front matter takes.
func (d *Doc) frontMatter() int {
	if len(d.Lines) < 3 {
		return 0
	}
	fence := strings.TrimSpace(d.Lines[0])
	if fence != "---" && fence != "+++" {
		return 0
	}
	keyed := false
	for i, line := range d.Lines[1:] {
		switch {
		case strings.TrimSpace(line) == fence && keyed:
			return i + 2
		case !keyed && !strings.HasPrefix(line, "# "):
			// The first line that is no comment must set a key.
			keyed = strings.ContainsAny(line, ":=") && markerLen(line) == 0 && line[0] != '*'
			if !keyed {
				return 0
			}
		}
	}
	return 0
}
