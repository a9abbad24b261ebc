package markdown

import "strings"

// wrappedLen returns how many of the lines the sentence of the first one takes.
func wrappedLen(lines []string) int {
	n := 1
	for i := 1; i < len(lines) && lineIsFull(lines[i-1], lines[i]) && !endsAnnotated(lines[i-1]); i++ {
		if markerLen(lines[i]) > 0 || strings.TrimSpace(lines[i]) == "" {
			break
		}
		if endsAnnotated(lines[i]) { // all before an annotation is text, whatever it looks like
			n = i + 1
		}
	}
	for n < len(lines) && Wraps(lines[n-1], lines[n]) {
		n++
	}
	return n
}

func endsAnnotated(line string) bool {
	line, _, _ = strings.Cut(line, " <!--")
	return strings.HasSuffix(line, ")*") || strings.HasSuffix(line, ")_")
}

// Wraps reports whether line only carries on the sentence of the one above.
func Wraps(above, line string) bool {
	bare := strings.TrimSpace(line)
	hardBreak := strings.HasSuffix(above, "  ")
	if bare == "" || hardBreak {
		return false
	}
	if markerLen(line) > 0 || startsBlock(bare) {
		return false
	}
	if endsAnnotated(above) {
		return strings.HasPrefix(bare, "<!--")
	}
	f, labelled := readField(line)
	if !labelled {
		return true
	}
	// What looks like a label may be words that a formatter moved down from a full line.
	midSentence := isLower(bare[0]) || f.class == "" && !strings.ContainsAny(line[f.label.to:f.value], ":：")
	return midSentence && lineIsFull(above, line)
}

// lineIsFull reports whether the first word of line would not fit on the one above,
// at a width that formatters use.
func lineIsFull(above, line string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	return len(above) <= 360 && width(above) <= 120 && width(above)+1+width(word) > 72
}

// width returns about how many columns text takes.
func width(text string) int {
	n := 0
	for _, r := range text {
		n++
		if r >= 0x2e80 { // CJK characters and emoji are twice as wide
			n++
		}
	}
	return n
}

// startsBlock reports whether a line, without its indentation, starts a row, a
// quote, a heading or a code block.
func startsBlock(line string) bool {
	switch line[0] {
	case '|', '>':
		return true
	case '#':
		return strings.HasPrefix(strings.TrimLeft(line, "#"), " ")
	}
	return isFence(line)
}

// wrappedLineage reports whether a block is the closing comment of the paragraph
// above, which wrapping has put on a line of its own.
func (d *Doc) wrappedLineage(b Block) bool {
	n := len(d.Blocks)
	if n == 0 || b.Type != Comment {
		return false
	}
	underParagraph := d.Blocks[n-1].Type == Text && d.Blocks[n-1].End == b.Start
	return underParagraph && strings.HasPrefix(d.Lines[b.Start], lineage) && strings.HasSuffix(d.Lines[b.End-1], "-->")
}
