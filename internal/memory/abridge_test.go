package memory

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
)

type noFiles struct{}

func (noFiles) Read(string) ([]byte, error)   { return nil, nil }
func (noFiles) List(string) ([]string, error) { return nil, nil }

func longFiles(eol string) Files {
	list := func(format string) string {
		var out strings.Builder
		for i := range 250 {
			fmt.Fprintf(&out, format+"\n", i%240) // the last ten repeat the first
		}
		return out.String()
	}
	over := map[string][]byte{}
	for path, text := range map[string]string{
		"state/current.md": "# State\n\n**Last Updated:** 2026-01-01\n\n## Priorities\n\n1. First\n2. Second\n\n## Open Threads\n\n" + list("- Thread %d\n  - Next: more") +
			"\n## Completed\n\n" + list("* Done %d"),
		"state/decisions.md": "# Decisions\n\n| Date | Decision | Why |\n|---|---|---|\n" + list("| 2026-01-02 | Decision %d | because |") + "\n---\n*Footer*\n",
		"state/notes.md":     strings.TrimSuffix(list("- Note %d"), "\n"),
	} {
		over[path] = []byte(strings.ReplaceAll(text, "\n", eol))
	}
	return Overlay{Under: noFiles{}, Over: over}
}

func randomOps(random *rand.Rand, entries []Entry, now time.Time) []Op {
	ops := []Op{{Verb: stamp, Entry: entry.Entry{Text: "A summary"}}}
	for n, i := range random.Perm(len(entries))[:4] {
		switch e := entries[i].Entry; random.IntN(4) {
		case 0:
			ops = append(ops, Closing(e, "", "2026-12-25")...)
		case 1:
			ops = append(ops, Op{Verb: Add, Entry: entry.Entry{Kind: e.Kind, Text: e.Text, Why: "restated"}})
		case 2:
			ops = append(ops, Op{Verb: Forget, Entry: e})
		default:
			ops = append(ops, Op{Verb: Add, Entry: entry.Entry{Kind: e.Kind, Text: fmt.Sprint("New ", n)}})
		}
	}
	for i := range ops {
		ops[i].At = now
	}
	return ops
}

func TestAbridgingChangesNoResult(t *testing.T) {
	layout, _ := store.NewLayout(store.Defaults())
	opts := entry.Options{Now: time.Date(2026, 12, 25, 14, 5, 0, 0, time.UTC)}
	abridged := 0
	for seed := range uint64(60) {
		files := longFiles([]string{"\n", "\r\n"}[seed%2])
		ops := randomOps(rand.New(rand.NewPCG(seed, 0)), Open(layout, files, opts).Entries(entry.Writable()...), opts.Now)
		var changes [2][]store.Change
		var places [2][]string
		for i := range changes {
			m := Open(layout, files, opts)
			m.unabridged = i == 1
			report, err := m.Apply(ops...)
			if err == nil {
				changes[i], err = m.Changes()
			}
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			for _, e := range report.Effects {
				places[i] = append(places[i], fmt.Sprint(e.Entry().File, e.Entry().Line))
			}
			if len(m.tables[store.Current].rows) < 400 {
				abridged++
			}
		}
		if !reflect.DeepEqual(changes[0], changes[1]) || !reflect.DeepEqual(places[0], places[1]) {
			t.Errorf("seed %d: the results differ; entries are at %v and %v", seed, places[0], places[1])
		}
	}
	if abridged < 20 {
		t.Errorf("only %d runs were abridged", abridged)
	}
}
