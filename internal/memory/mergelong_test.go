package memory

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/merge"
	"github.com/daybook/daybook/internal/store"
)

// byHand returns a text with some lines deleted, moved, repeated, reworded or put in.
func byHand(random *rand.Rand, text []byte, eol string) []byte {
	lines := strings.SplitAfter(string(text), "\n")
	intrusions := []string{"", "## Completed", "## 2026-03-01", "Some words.", "```", "  - Why: indented", "* Starred", "| Date | Why | Decision |", "1. Numbered"}
	for range random.IntN(3) {
		from, to := random.IntN(len(lines)-1), random.IntN(len(lines)-1)
		line := lines[from]
		switch random.IntN(6) {
		case 0:
			lines = slices.Delete(lines, from, from+1)
		case 1:
			lines = slices.Insert(slices.Delete(lines, from, from+1), to, line)
		case 2:
			lines = slices.Insert(lines, to, line)
		case 3:
			lines[from] = strings.NewReplacer("Note", "The note", "Thread", "The thread", "because", "since").Replace(line)
		case 4:
			lines = slices.Concat(lines[from:len(lines)-1], lines[:from], lines[len(lines)-1:])
		default:
			lines = slices.Insert(lines, to, intrusions[random.IntN(len(intrusions))]+eol)
		}
	}
	return []byte(strings.Join(lines, ""))
}

// mergesAlike changes each long file on two sides, and fails unless abridging gives the same
// merge. It returns how many were abridged.
func mergesAlike(t *testing.T, seed uint64) (abridged int) {
	t.Helper()
	layout, _ := store.NewLayout(store.Defaults())
	opts := entry.Options{Now: time.Date(2026, 12, 25, 14, 5, 0, 0, time.UTC)}
	eol := []string{"\n", "\r\n"}[seed%2]
	files := longFiles(eol)
	var sides [2]Files
	for s := range sides {
		random, m := rand.New(rand.NewPCG(seed, uint64(s))), Open(layout, files, opts)
		entries := m.Entries(entry.Writable()...)
		both := entries[seed/2%uint64(len(entries))].Entry // which each side replaces in its own way
		rival := Op{Verb: Add, At: opts.Now, Entry: entry.Entry{Kind: both.Kind, Text: []string{"Ours", "Theirs"}[s], Supersedes: []string{both.Cite()}}}
		_, _ = m.Apply(append([]Op{rival}, randomOps(random, entries, opts.Now)...)...) // it may name an entry that it has deleted
		changes, err := m.Changes()
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		over := map[string][]byte{}
		for _, c := range changes {
			over[c.Path] = c.New
		}
		sides[s] = Overlay{Under: files, Over: over}
	}
	for _, role := range []store.Role{store.Current, store.Decisions, store.Notes} {
		var texts [3][]byte
		for v, version := range []Files{files, sides[0], sides[1]} {
			texts[v], _ = version.Read(layout.Path(role))
			if v > 0 {
				texts[v] = byHand(rand.New(rand.NewPCG(seed, uint64(v)+uint64(len(role)))), texts[v], eol)
			}
		}
		parse := func(src []byte) entry.Document { return Parse(role, src, opts) }
		got, ok := mergeAbridged(parse, opts, texts)
		if !ok {
			continue
		}
		abridged++
		if want := merge.File(parse, opts, texts[0], texts[1], texts[2]); got.Conflict != want.Conflict || string(got.Text) != string(want.Text) {
			t.Errorf("seed %d, %s: the merges differ; in conflict: %t, and %t without abridging", seed, role, got.Conflict, want.Conflict)
		}
	}
	return abridged
}

func TestAbridgingChangesNoMerge(t *testing.T) {
	abridged := 0
	for seed := range uint64(60) {
		abridged += mergesAlike(t, seed*37)
	}
	if abridged < 60 {
		t.Errorf("only %d merges were abridged", abridged)
	}
}

func TestWhatTheMajorityDecidesInALongMerge(t *testing.T) {
	lines := func(from, to int, format string) (text string) {
		for n := from; n < to; n++ {
			text += fmt.Sprintf(format, n)
		}
		return text
	}
	const head, linked = "# Notes\n\n", "- Late w%d\n  - Supersedes: Gone w%[1]d\n"
	run := lines(0, longFile, "- Note w%d\n")
	above := head + run + "\n## Stars\n\n"
	for name, texts := range map[string][3]string{
		"which entries have moved": {
			head + run + lines(0, 12, linked), head + lines(0, 12, linked) + run, head + run + lines(0, 5, linked) + "- New\n" + lines(5, 12, linked),
		},
		"the usual bullet": {above + lines(0, 40, "* Star w%d\n"), above + lines(0, 40, "- Star w%d\n"), above + lines(0, 40, "* Star w%d\n") + "* New\n"},
	} {
		parse := func(src []byte) entry.Document { return Parse(store.Notes, src, entry.Options{}) }
		base, ours, theirs := []byte(texts[0]), []byte(texts[1]), []byte(texts[2])
		got, want := mergeTexts(parse, entry.Options{}, [3][]byte{base, ours, theirs}), merge.File(parse, entry.Options{}, base, ours, theirs)
		if string(got.Text) != string(want.Text) {
			t.Errorf("%s: abridging changes the merge", name)
		}
	}
}

func FuzzAbridgedMerge(f *testing.F) {
	f.Add(uint64(1))
	f.Fuzz(func(t *testing.T, seed uint64) { mergesAlike(t, seed) })
}
