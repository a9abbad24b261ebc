package state

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// role is what a section holds. The names are those of the vocabulary and of
// the [sections] setting.
type role string

const (
	priorities role = "priorities"
	focus      role = "focus"
	plans      role = "plans"
	threads    role = "threads"
	completed  role = "completed"
	blockers   role = "blockers"
	unblocked  role = "unblocked"
	context    role = "context"
	other      role = "other"
	plain      role = "plain" // the one list of any other file
)

// closes reports whether the entries in a section of the role are closed.
func (r role) closes() bool { return r == completed || r == unblocked }

// kind returns the kind of the entries in a section of the role.
func (r role) kind() Kind {
	switch r {
	case priorities, focus, plans:
		return entry.Priority
	case blockers, unblocked:
		return entry.Blocker
	}
	return entry.Thread
}

// listed reports whether a section of the role holds entries.
func (r role) listed() bool {
	return slices.Contains([]role{priorities, focus, plans, threads, completed, blockers, unblocked}, r)
}

// roleOf returns the role that a heading names. With loose set, the heading
// may have other words too: "Q3 active priorities".
func (p *parsed) roleOf(s *markdown.Section, loose bool) role {
	if r := p.doc.Configured(s); r != "" {
		return role(r)
	}
	if r := vocab.Section.Class(s.Name()); r != "" || !loose {
		return role(r)
	}
	if r := role(vocab.Section.Within(s.Name())); r.listed() && !vague(r, s.Name()) {
		return r
	}
	return ""
}

// vague reports whether a longer heading has only a word such as "now" to
// suggest plans.
func vague(r role, name string) bool {
	if r != plans {
		return false
	}
	rest := strings.NewReplacer(" now ", " ", " today ", " ", " this week ", " ").Replace(" " + name + " ")
	return vocab.Section.Within(rest) == ""
}
