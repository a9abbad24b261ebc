package curate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/workspace/local"
)

// maxMerged keeps a merge small enough to judge.
const maxMerged = 5

// merges proposes one note in place of several that overlap in their words, or
// that byMeaning pairs.
func (d *dreamer) merges(byMeaning [][2]int) []finding {
	subjects := make([]match.Subject, len(d.notes))
	for i, e := range d.notes {
		subjects[i] = match.SubjectOf(e.Text)
	}
	sets := match.Groups(subjects)
	for _, pair := range byMeaning {
		sets = append(sets, []int{pair[0], pair[1]})
	}
	var found []finding
	for _, set := range sets {
		// Notes that expire on different days are different statements.
		expires := d.notes[set[0]].Expires
		set = slices.DeleteFunc(set, func(i int) bool { e := d.notes[i]; return d.taken[e.ID] || e.Expires != expires || e.Conflict != "" })
		if len(set) < 2 || len(found) == d.most {
			continue
		}
		set = set[:min(len(set), maxMerged)]
		if f := d.merge(set, subjects); !d.settled[f.ID] {
			found = append(found, f)
			for _, i := range set {
				d.taken[d.notes[i].ID] = true
			}
		}
	}
	return found
}

// merge keeps the newest note, or one that has all of its words and more. The
// others are superseded, and what only they say goes under it.
func (d *dreamer) merge(set []int, subjects []match.Subject) finding {
	// The id goes by the first two, so a dismissal holds when a third note joins them.
	id := local.ProposalID("merge " + d.notes[set[0]].ID + " " + d.notes[set[1]].ID)
	within := func(i, j int) bool { return subjects[i].Within(subjects[j]) }
	kept := slices.MaxFunc(set, func(i, j int) int { return cmp.Or(strings.Compare(d.notes[i].Touched(), d.notes[j].Touched()), i-j) })
	for _, i := range set {
		if within(kept, i) && !within(i, kept) {
			kept = i
		}
	}
	note := d.notes[kept].Entry
	note.Tags, note.Supersedes = slices.Clone(note.Tags), nil
	var others []string
	for _, i := range set {
		if i != kept {
			absorb(&note, d.notes[i].Entry, !within(i, kept) || match.Denies(note.Text) != match.Denies(d.notes[i].Text))
			others = append(others, quoted(d.notes[i].Text))
		}
	}
	return finding{Proposal: local.Proposal{
		ID: id, Text: "merge notes into " + quoted(note.Text), Reason: "it overlaps with " + strings.Join(others, " and "),
		Ops: []memory.Op{{Verb: memory.Add, Entry: note}},
	}, Action: Merge}
}

// absorb gives a note all that another has.
func absorb(note *entry.Entry, other entry.Entry, saysMore bool) {
	note.Supersedes, note.Pinned = append(note.Supersedes, other.Cite()), note.Pinned || other.Pinned
	for _, tag := range other.Tags {
		if !slices.Contains(note.Tags, tag) {
			note.Tags = append(note.Tags, tag)
		}
	}
	lines := []string{note.Detail}
	if saysMore {
		lines = append(lines, "Also: "+other.Text)
	}
	for _, field := range [][2]*string{{&note.Why, &other.Why}, {&note.Rejected, &other.Rejected}, {&note.Next, &other.Next}} {
		if have, more := field[0], *field[1]; !strings.Contains(*have, more) {
			*have = strings.TrimPrefix(*have+"; "+more, "; ")
		}
	}
	note.Detail = strings.Join(slices.DeleteFunc(append(lines, other.Detail), func(line string) bool { return line == "" }), "\n")
}
