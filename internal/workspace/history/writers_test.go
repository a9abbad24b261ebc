package history_test

import (
	"testing"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/testkit/workspacetest"
)

func TestTheWriterOfALineFollowsHistory(t *testing.T) {
	const notes = "state/notes.md"
	p := workspacetest.New(t, "", notes, "- Alpha\n")
	expect := func(when string, want ...string) {
		t.Helper()
		for range 2 { // the second answer comes from what the first has kept
			ws := p.Open()
			entries := ws.Memory().Entries(entry.Note)
			writers, err := ws.History(t.Context()).Writers(entries)
			if err != nil || len(entries) != len(want) {
				t.Fatalf("%s: %d entries, %v", when, len(entries), err)
			}
			for i, e := range entries {
				if got := writers[e.ID].Subject; got != want[i] {
					t.Errorf("%s: line %d is from %q, want %q", when, e.Line, got, want[i])
				}
			}
		}
	}
	expect("at first", "Start")
	p.Write(notes, "- Beta\n- Alpha\n")
	expect("before a commit", "", "Start")
	p.Commit("Second", notes, "- Beta\n- Alpha\n")
	expect("after it", "Second", "Start")
	p.Git("commit", "--amend", "-qm", "Amended")
	expect("after an amend", "Amended", "Start")
	p.Commit("Again", notes, "- Beta\n- Alpha\n- Beta\n")
	expect("with a line twice", "Amended", "Start", "Again")
	p.Commit("Drop", notes, "- Beta\n")
	p.Write(notes, "- Beta\n- Alpha\n- Beta\n")
	expect("with lines typed again", "Amended", "", "")
	p.Commit("Back", notes, "- Beta\n- Alpha\n- Beta\n")
	expect("once those are committed", "Amended", "Back", "Back")
}
