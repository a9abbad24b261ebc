package config

import (
	"bytes"
	"strings"

	"github.com/daybook/daybook/internal/text/fault"
)

// block is a run of lines that daybook adds at the end of a file that is not its
// own. The first and last lines of text are the markers by which it is found
// again, and what is its name in Change.What.
type block struct{ text, what string }

// find returns the block's bounds, without its last newline. The end is 0 if
// there is none. Markers count only on a line of their own.
func (b block) find(f *file) (start, end int, err error) {
	lines := strings.Split(b.text, "\n")
	opening, closing := lines[0], lines[len(lines)-1]
	start, at := -1, 0
	for line := range strings.Lines(string(f.New)) {
		bare := strings.TrimRight(line, " \r\n")
		switch {
		case strings.TrimPrefix(bare, "\uFEFF") == opening:
			start = at + len(bare) - len(opening)
		case bare == closing && start >= 0:
			return start, at + len(bare), nil
		}
		at += len(line)
	}
	if start >= 0 {
		err = fault.New("restore the line "+closing+" or delete the block", "%s has a daybook block with no end", f.Path)
	}
	return 0, 0, err
}

// in returns the block as the file has it, or "".
func (b block) in(f *file) string {
	start, end, _ := b.find(f) // a block without its closing line counts as absent
	return string(f.New[start:end])
}

func (b block) uneditedIn(f *file) bool { return b.in(f) != "" && f.unedited(b.in(f), b.text) }

// isAllOf reports whether the file holds the block and no other text.
func (b block) isAllOf(f *file) bool {
	start, end, _ := b.find(f)
	return end > 0 && blank(f.New[:start]) && blank(f.New[end:])
}

func blank(text []byte) bool {
	return len(bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF")))) == 0
}

func lineEnding(text string) string {
	if first, _, found := strings.Cut(text, "\n"); found && strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

// add leaves a blank line before the block and ends the file as it ended
// before, so that remove can restore it exactly.
func (b block) add(_ *planner, f *file) error {
	start, end, err := b.find(f)
	text := string(f.New)
	if end > 0 && f.outdated(text[start:end], b.text) {
		f.set([]byte(text[:start]+strings.ReplaceAll(b.text, "\n", lineEnding(text[start:]))+text[end:]), b.what)
		f.Wrote = fingerprint(b.text)
	}
	if err != nil || end > 0 {
		return err
	}
	if strings.ContainsRune(text, 0) {
		return fault.New("save it as UTF-8", "%s is not UTF-8 text", f.Path)
	}
	if strings.TrimSpace(text) == "" {
		f.noteEmptyFile()
	}
	eol := lineEnding(text)
	body := strings.ReplaceAll(b.text, "\n", eol)
	switch {
	case text == "":
		text = body + eol
	case strings.HasSuffix(text, "\n"):
		text += eol + body + eol
	default:
		text += eol + eol + body
	}
	f.set([]byte(text), b.what)
	f.Wrote = fingerprint(b.text)
	return nil
}

func (b block) remove(p *planner, f *file) error {
	start, end, err := b.find(f)
	if err != nil || end == 0 {
		return err
	}
	text := string(f.New)
	if !b.uneditedIn(f) {
		p.note("Kept the daybook block in " + f.Path + ", which has been edited.")
		return nil
	}
	eol := lineEnding(text[start:])
	before := text[:start]
	_, after, terminated := strings.Cut(text[end:], "\n")
	// Remove the blank line that add put before the block, unless it is now the
	// only thing between two paragraphs.
	if strings.HasSuffix(before, "\n"+eol) && (after == "" || strings.HasPrefix(after, eol)) {
		before = strings.TrimSuffix(before, eol)
	}
	if !terminated {
		before = strings.TrimSuffix(before, eol)
	}
	f.set([]byte(before+after), b.what)
	return nil
}
