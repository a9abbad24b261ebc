package store

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Role is what a file or folder is for. The names are the keys of [paths].
type Role string

// The roles.
const (
	Current     Role = "current"
	StampLog    Role = "current_log"
	Decisions   Role = "decisions"
	Weekly      Role = "weekly"
	Blockers    Role = "blockers"
	Heartbeat   Role = "heartbeat"
	Notes       Role = "notes"
	Skips       Role = "skip"
	Assumptions Role = "assumptions"
	Identity    Role = "identity"
	Folded      Role = "folded"
	NextSession Role = "next_session"
	Tasks       Role = "tasks"
	Sessions    Role = "sessions" // a folder, and each daily log in it
	Inbox       Role = "inbox"    // a folder
	// Handoff is the role of a file of the pull-request workflow, in Sessions.
	Handoff Role = "handoff"
)

// Roles lists the roles that have a path of their own.
func Roles() []Role {
	return []Role{Current, StampLog, Decisions, Weekly, Blockers, Heartbeat, Notes, Skips, Assumptions, Identity, Folded, NextSession, Tasks, Sessions, Inbox}
}

// DefaultPath returns where the role is kept, relative to the memory root.
func (r Role) DefaultPath() string {
	switch r {
	case StampLog:
		return "state/current-log.md"
	case Weekly:
		return "state/weekly-priorities.md"
	case Heartbeat:
		return "state/heartbeat-log.md"
	case NextSession:
		return "NEXT_SESSION.md"
	case Tasks:
		return "TODO.md"
	case Sessions, Inbox:
		return string(r)
	}
	return "state/" + string(r) + ".md"
}

func (r Role) folder() bool { return r == Sessions || r == Inbox }

// Layout says where each role is, relative to the repository root, with
// forward slashes.
type Layout struct {
	paths map[Role]string
}

// NewLayout places the roles as the settings say.
func NewLayout(s Settings) (Layout, error) {
	l := Layout{paths: map[Role]string{}}
	if s.Dir != "" && !inside(path.Clean(slashed(s.Dir))) {
		return l, fmt.Errorf("dir = %q is not a folder inside the repository", s.Dir)
	}
	for _, r := range Roles() {
		set, ok := s.Paths[string(r)]
		if !ok {
			set = r.DefaultPath()
		}
		p := path.Join(slashed(s.Dir), slashed(set))
		switch {
		case path.IsAbs(slashed(set)) || !inside(p) || p == ".":
			return l, fmt.Errorf("paths.%s = %q is not a path inside the repository", r, set)
		case !r.folder() && !strings.EqualFold(path.Ext(p), ".md"):
			return l, fmt.Errorf("paths.%s = %q is not a markdown file", r, set)
		case l.Role(p) != "":
			return l, fmt.Errorf("paths.%s and paths.%s are the same file", l.Role(p), r)
		}
		l.paths[r] = p
	}
	return l, nil
}

// Under returns the layout of a package: the same, inside its folder.
func (l Layout) Under(dir string) Layout {
	moved := Layout{paths: make(map[Role]string, len(l.paths))}
	for r, p := range l.paths {
		moved.paths[r] = path.Join(dir, p)
	}
	return moved
}

func slashed(p string) string { return strings.ReplaceAll(p, `\`, "/") }

// inside reports whether a clean path stays in the working tree and out of .git.
func inside(p string) bool {
	return filepath.IsLocal(filepath.FromSlash(p)) && !strings.HasPrefix(p, "~") && !strings.ContainsFunc(p, func(r rune) bool { return r < ' ' || r == ':' }) &&
		!slices.ContainsFunc(strings.Split(p, "/"), func(name string) bool {
			return strings.EqualFold(strings.TrimRight(name, ". "), ".git") || strings.EqualFold(name, "git~1")
		})
}

// Path returns where a role is kept.
func (l Layout) Path(r Role) string { return l.paths[r] }

// Log returns the path of a day's log.
func (l Layout) Log(day string) string { return l.paths[Sessions] + "/" + day + ".md" }

// HandoffPath returns the path of a handoff file that begins at a time.
func (l Layout) HandoffPath(at time.Time, id string) string {
	return l.paths[Sessions] + "/" + at.Format("2006-01-02-1504") + "-" + id + ".md"
}

// Role returns what a file is to daybook, or "".
func (l Layout) Role(file string) Role {
	for r, p := range l.paths {
		if strings.EqualFold(p, file) && !r.folder() {
			return r
		}
	}
	if dir, name := path.Split(file); strings.EqualFold(dir, l.paths[Sessions]+"/") {
		return SessionRole(name)
	}
	return ""
}

// SessionRole returns the role of a name in the sessions folder: Sessions for a
// daily log, Handoff for a handoff file, and "" for the user's own notes.
func SessionRole(name string) Role {
	if Day(name) == "" || !strings.EqualFold(path.Ext(name), ".md") {
		return ""
	}
	rest := name[len(time.DateOnly) : len(name)-len(".md")]
	if rest == "" {
		return Sessions
	}
	if isTimeAndID(rest) {
		return Handoff
	}
	return ""
}

// isTimeAndID reports whether text is like "-1405-abcdef".
func isTimeAndID(text string) bool {
	if len(text) < len("-1405-abcdef") || text[0] != '-' || text[5] != '-' {
		return false
	}
	return strings.Trim(text[1:5], "0123456789") == "" && strings.Trim(text[6:], "0123456789abcdef") == ""
}

// Day returns the day that a file's name starts with, or "".
func Day(file string) string {
	name := path.Base(file)
	if len(name) < len(time.DateOnly) {
		return ""
	}
	day := name[:len(time.DateOnly)]
	for i, b := range []byte(day) {
		fits := '0' <= b && b <= '9'
		if i == 4 || i == 7 {
			fits = b == '-'
		}
		if !fits {
			return ""
		}
	}
	return day
}

// Owns reports whether a file is one that daybook writes and commits.
func (l Layout) Owns(file string) bool {
	r := l.Role(file)
	return r != "" && r != Tasks
}

// Owned returns the paths that hold all of daybook's files: each file, and the
// sessions folder, which can hold the user's too.
func (l Layout) Owned() []string {
	var paths []string
	for _, r := range Roles() {
		if p, placed := l.paths[r]; placed && r != Tasks && r != Inbox {
			paths = append(paths, p)
		}
	}
	return paths
}

// StateFiles returns daybook's files outside the sessions folder.
func (l Layout) StateFiles() []string {
	return slices.DeleteFunc(l.Owned(), func(p string) bool { return p == l.paths[Sessions] })
}

// IsLog reports whether a file is a daily log or a handoff file.
func (l Layout) IsLog(file string) bool {
	r := l.Role(file)
	return r == Sessions || r == Handoff
}
