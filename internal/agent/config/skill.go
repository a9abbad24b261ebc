package config

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/templates"
)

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

// olderSkills is what install and doctor say of skills that only init replaces, since they are committed.
const olderSkills = "written by an earlier daybook: daybook init updates what nobody has edited"

// hasOlder reports whether a skill is there as an earlier release wrote it.
func (l layout) hasOlder(s templates.Skill) bool {
	f, err := new(planner).open(l.skill(s.Name))
	return err == nil && f.Old != nil && f.outdated(string(f.Old), s.Text)
}

// hasCommand reports whether the user has a slash command of the older kind,
// which a skill of the same name would displace.
func (l layout) hasCommand(name string) bool {
	_, err := os.Lstat(filepath.Join(l.skills.path, "..", "commands", name+".md"))
	return err == nil
}

func (s skill) add(p *planner, f *file) error {
	switch state := s.state(f.New); {
	case state == missing, state == present && f.outdated(string(f.New), s.Text):
		f.set(store.WithEndingsOf(f.New, []byte(s.Text)), "skill "+s.Name)
		f.Wrote = fingerprint(s.Text)
	case state == foreign:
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

// noteOnly is a part that changes no file, and only tells the user something.
type noteOnly string

func (r noteOnly) add(p *planner, _ *file) error {
	p.note(string(r))
	return nil
}

func (noteOnly) remove(*planner, *file) error { return nil }
