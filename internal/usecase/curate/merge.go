package curate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/workspace/local"
)

// maxMerged keeps a merge small enough to judge.
const maxMerged = 5

// maxJudged bounds the notes of one group that are compared pair by pair.
const maxJudged = 12

// merges proposes one note in place of several that say the same, by their words or
// because byMeaning pairs them. Two that differ in a detail are shown as a conflict.
func (d *dreamer) merges(byMeaning [][2]int) []finding {
	subjects, contents := make([]match.Subject, len(d.notes)), make([]match.Subject, len(d.notes))
	for i, e := range d.notes {
		subjects[i] = match.SubjectOf(e.Text)
		contents[i] = subjects[i].Content()
	}
	sets, sameMeaning := slices.Concat(match.Groups(contents, match.Some), match.Groups(subjects, match.Half)), map[[2]int]bool{}
	for _, pair := range byMeaning {
		sets, sameMeaning[[2]int{min(pair[0], pair[1]), max(pair[0], pair[1])}] = append(sets, pair[:]), true
	}
	verdict := func(i, j int) match.Verdict {
		return match.Compare(d.notes[i].Text, d.notes[j].Text, sameMeaning[[2]int{min(i, j), max(i, j)}])
	}
	var merges, conflicts []finding
	for _, set := range sets {
		if len(merges) == d.most || len(conflicts) == d.most {
			break
		}
		set = slices.DeleteFunc(set[:min(len(set), maxJudged)], func(i int) bool { return d.taken[d.notes[i].ID] || d.notes[i].Conflict != "" })
		merges = append(merges, d.mergesIn(set, subjects, verdict)...)
		conflicts = append(conflicts, d.conflictsIn(set, verdict)...)
	}
	return append(merges[:min(len(merges), d.most)], conflicts[:min(len(conflicts), d.most)]...)
}

// mergesIn parts some notes into those that are one fact, and proposes a merge for each.
func (d *dreamer) mergesIn(set []int, subjects []match.Subject, verdict func(i, j int) match.Verdict) []finding {
	var found []finding
	for n, first := range set {
		same, certain := []int{first}, true
		for _, i := range set[n+1:] {
			// Notes that expire on different days are different statements.
			free := !d.taken[d.notes[first].ID] && !d.taken[d.notes[i].ID] && d.notes[i].Expires == d.notes[first].Expires
			if !free || len(same) == maxMerged || verdict(first, i) < match.MayRepeat {
				continue
			}
			if !slices.ContainsFunc(same, func(j int) bool { return verdict(i, j) == match.Conflicts }) {
				same, certain = append(same, i), certain && verdict(first, i) == match.Repeats
			}
		}
		// Two notes that share only a few words are on one subject more often than they are one fact.
		if len(same) < 2 || len(same) == 2 && !certain && subjects[first].Common(subjects[same[1]]) < 3 {
			continue
		}
		if f := d.merge(same, subjects); !d.settled[f.ID] {
			f.doubtful = !certain
			found = append(found, f)
			for _, i := range same {
				d.taken[d.notes[i].ID] = true
			}
		}
	}
	return found
}

// conflictsIn shows each note with the next that may contradict it. Both may be true, so
// nothing is proposed for them.
func (d *dreamer) conflictsIn(set []int, verdict func(i, j int) match.Verdict) []finding {
	var found []finding
	for n, i := range set {
		for _, j := range set[n+1:] {
			a, b := d.notes[i], d.notes[j]
			id := local.ProposalID("conflict " + a.ID + " " + b.ID)
			if d.taken[a.ID] || d.taken[b.ID] || d.settled[id] || verdict(i, j) != match.Conflicts {
				continue
			}
			d.taken[a.ID], d.taken[b.ID] = true, true
			found = append(found, finding{Action: Conflict, doubtful: true, Proposal: local.Proposal{
				ID: id, Text: fmt.Sprintf("possible conflict: %s [%.6s] and %s [%.6s]", quoted(a.Text), a.ID, quoted(b.Text), b.ID),
				Reason: "if one replaces the other: daybook close OLD --by NEW; if both hold, dismiss this",
			}})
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
