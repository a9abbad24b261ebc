// Package action says which entries are tied to what an agent is doing: the file that it
// reads or edits, or the command that it runs.
//
// An entry and an action each give keys. Those that share one may be tied, and Strength
// says whether they are, so an index of keys finds an action's entries without reading the rest.
package action

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/glob"
)

// Action is what an agent is doing.
type Action struct {
	// Files are paths from the project's root, with slashes.
	Files    []string
	Commands []Command
	// Below makes what is tied to a path below one of the Files count too. Keys does not cover that.
	Below bool
}

// Strength says how plainly an entry is about an action. Higher is plainer.
type Strength int

// The strengths.
const (
	Untied   Strength = iota
	InDetail          // its reasons or detail name the file or the command
	InFolder          // it is about a folder or a pattern that has the file
	InText            // its statement names the file or the command
	Declared          // its Files field names the very file
)

// Keys returns the keys under which the action's entries are filed.
func (a Action) Keys() []string {
	var keys []string
	for _, file := range a.Files {
		keys = append(keys, fileKeys(file)...)
	}
	for _, c := range a.Commands {
		keys = append(keys, c.keys()...)
	}
	return distinct(keys)
}

// KeysOf returns the keys under which to file an entry. Most have none.
func KeysOf(e entry.Entry) []string {
	var keys []string
	for _, t := range pathTies(e) {
		keys = append(keys, t.key())
	}
	for _, t := range commandTies(e) {
		keys = append(keys, t.key())
	}
	return distinct(keys)
}

// Strength returns the strongest of an entry's ties to the action.
func (a Action) Strength(e entry.Entry) Strength {
	best := Untied
	files := slices.DeleteFunc(slices.Clone(a.Files), func(file string) bool { return excepts(e, file) })
	for _, t := range pathTies(e) {
		for _, file := range files {
			best = max(best, t.to(file))
			if a.Below && strings.HasPrefix(glob.Unanchored(t.pattern), file+"/") {
				best = max(best, min(t.strength, InFolder))
			}
		}
	}
	if len(a.Commands) == 0 {
		return best
	}
	for _, t := range commandTies(e) {
		if slices.ContainsFunc(a.Commands, t.fits) {
			best = max(best, t.strength)
		}
	}
	return best
}

// Ranked returns those of some things whose entries are tied to an action: dead ends first, then
// the plainest ties, then what is pinned, then the newest.
func Ranked[T any](a Action, things []T, entryOf func(T) entry.Entry) []T {
	type ranked struct {
		thing T
		merit []int
		day   string
	}
	var tied []ranked
	for _, thing := range things {
		e := entryOf(thing)
		if strength := a.Strength(e); strength != Untied {
			tied = append(tied, ranked{thing, []int{one(e.Kind == entry.Skip && strength > InDetail), int(strength), one(e.Pinned)}, e.Touched()})
		}
	}
	slices.SortStableFunc(tied, func(x, y ranked) int { return cmp.Or(slices.Compare(y.merit, x.merit), strings.Compare(y.day, x.day)) })
	best := make([]T, len(tied))
	for i, t := range tied {
		best[i] = t.thing
	}
	return best
}

func one(is bool) int {
	if is {
		return 1
	}
	return 0
}

func distinct(keys []string) []string {
	slices.Sort(keys)
	return slices.Compact(keys)
}
