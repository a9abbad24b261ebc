package dream

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
)

// maxMerged keeps a merge small enough to judge.
const maxMerged = 5

// merges proposes one note in place of several that overlap in their words, or
// that byMeaning pairs.
func (d *Dreamer) merges(byMeaning [][2]int) []Finding {
	subjects := make([][]string, len(d.Notes))
	for i, e := range d.Notes {
		subjects[i] = subject(e.Text)
	}
	sets := groups(subjects)
	for _, pair := range byMeaning {
		sets = append(sets, []int{pair[0], pair[1]})
	}
	var found []Finding
	for _, set := range sets {
		// Notes with different terms are different statements.
		expires := d.Notes[set[0]].Expires
		set = slices.DeleteFunc(set, func(i int) bool { e := d.Notes[i]; return d.taken[e.ID] || e.Expires != expires || e.Conflict != "" })
		if len(set) < 2 || len(found) == d.most {
			continue
		}
		set = set[:min(len(set), maxMerged)]
		if f := d.merge(set, subjects); !d.settled[f.ID] {
			found = append(found, f)
			for _, i := range set {
				d.taken[d.Notes[i].ID] = true
			}
		}
	}
	return found
}

// merge keeps the newest note, or one that has all of its words and more. The
// others are superseded, and what only they say goes under it.
func (d *Dreamer) merge(set []int, subjects [][]string) Finding {
	// Any note that joins these two later leaves the proposal the same one.
	id := local.ProposalID("merge " + d.Notes[set[0]].ID + " " + d.Notes[set[1]].ID)
	within := func(i, j int) bool { return common(subjects[i], subjects[j]) == len(subjects[i]) }
	kept := slices.MaxFunc(set, func(i, j int) int { return cmp.Or(strings.Compare(d.Notes[i].Touched(), d.Notes[j].Touched()), i-j) })
	for _, i := range set {
		if within(kept, i) && !within(i, kept) {
			kept = i
		}
	}
	note := d.Notes[kept].Entry
	note.Tags, note.Supersedes = slices.Clone(note.Tags), nil
	var others []string
	for _, i := range set {
		if i != kept {
			absorb(&note, d.Notes[i].Entry, !within(i, kept) || negates(note.Text) != negates(d.Notes[i].Text))
			others = append(others, quoted(d.Notes[i].Text))
		}
	}
	return Finding{Proposal: local.Proposal{
		ID: id, Text: "merge notes into " + quoted(note.Text), Reason: "it overlaps with " + strings.Join(others, " and "),
		Ops: []memory.Op{{Verb: memory.Add, Entry: note}},
	}, Action: Merge}
}

// negates catches the one difference that stems cannot show.
func negates(text string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool {
		return word == "not" || word == "no" || word == "never" || strings.HasSuffix(word, "n't")
	})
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
