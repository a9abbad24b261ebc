package config

import (
	"bytes"
	"strings"

	"github.com/daybook/daybook/internal/fault"
)

// block is a run of lines at the end of somebody else's file. Its first and
// last lines mark it.
type block struct{ text, what string }

// find returns the block's bounds, without its last newline. The end is 0 if
// there is none. Markers count only on a line of their own.
func (b block) find(f *file) (start, end int, err error) {
	lines := strings.Split(b.text, "\n")
	start, at := -1, 0
	for line := range strings.Lines(string(f.New)) {
		switch bare := strings.TrimRight(line, " \r\n"); {
		case strings.TrimPrefix(bare, "\uFEFF") == lines[0]:
			start = at + len(bare) - len(lines[0])
		case bare == lines[len(lines)-1] && start >= 0:
			return start, at + len(bare), nil
		}
		at += len(line)
	}
	if start >= 0 {
		err = fault.New("restore the line "+lines[len(lines)-1]+" or delete the block", "%s has a daybook block with no end", f.Path)
	}
	return 0, 0, err
}

// in returns the block as the file has it, or "".
func (b block) in(f *file) string {
	start, end, _ := b.find(f) // a block with no end is none
	return string(f.New[start:end])
}

func (b block) uneditedIn(f *file) bool { return b.in(f) != "" && f.unedited(b.in(f), b.text) }

// fills reports whether the file holds the block and no other text.
func (b block) fills(f *file) bool {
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
	if _, end, err := b.find(f); err != nil || end > 0 {
		return err
	}
	text := string(f.New)
	if strings.ContainsRune(text, 0) {
		return fault.New("save it as UTF-8", "%s is not UTF-8 text", f.Path)
	}
	if strings.TrimSpace(text) == "" {
		f.keepEmpty()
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
	// The blank line stays if it is all that parts two paragraphs.
	if strings.HasSuffix(before, "\n"+eol) && (after == "" || strings.HasPrefix(after, eol)) {
		before = strings.TrimSuffix(before, eol)
	}
	if !terminated {
		before = strings.TrimSuffix(before, eol)
	}
	f.set([]byte(before+after), b.what)
	return nil
}
