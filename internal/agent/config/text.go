package config

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"

	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/templates"
)

// fingerprint ignores line endings, which git may convert.
func fingerprint(text string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	return hex.EncodeToString(sum[:12])
}

// unedited reports whether found is what this or an earlier daybook wrote.
func (f *file) unedited(found, template string) bool {
	return fingerprint(found) == fingerprint(template) || fingerprint(found) == f.Wrote
}

// skill is a SKILL.md.
type skill templates.Skill

type skillState int

const (
	missing skillState = iota
	present            // daybook's, perhaps edited
	foreign            // another skill of the same name
)

func (s skill) state(text []byte) skillState {
	switch {
	case text == nil:
		return missing
	case bytes.Contains(text, []byte("daybook "+s.Name)):
		return present
	}
	return foreign
}

func (l layout) skillState(s templates.Skill) skillState {
	f, err := new(planner).open(l.skill(s.Name))
	if err != nil {
		return foreign
	}
	if f.Old == nil && l.hasCommand(s.Name) {
		return foreign
	}
	return skill(s).state(f.Old)
}

// hasCommand reports whether the user has a slash command of the older kind,
// which a skill of the same name would displace.
func (l layout) hasCommand(name string) bool {
	_, err := os.Lstat(filepath.Join(l.skills.path, "..", "commands", name+".md"))
	return err == nil
}

func (s skill) add(p *planner, f *file) error {
	switch s.state(f.New) {
	case missing:
		f.set([]byte(s.Text), "skill "+s.Name)
		f.Wrote = fingerprint(s.Text)
	case foreign:
		p.note("Kept your own skill " + f.Path + "; run `daybook " + s.Name + "` in its place.")
	}
	return nil
}

func (s skill) remove(p *planner, f *file) error {
	if f.unedited(string(f.New), s.Text) {
		f.set([]byte{}, "skill "+s.Name)
	} else if s.state(f.New) == present {
		p.note("Kept " + f.Path + ", which has been edited.")
	}
	return nil
}

// remark is a part that only has something to say.
type remark string

func (r remark) add(p *planner, _ *file) error {
	p.note(string(r))
	return nil
}

func (remark) remove(*planner, *file) error { return nil }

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
