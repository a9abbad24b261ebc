package review

import (
	"fmt"
	"slices"
	"testing"

	"github.com/daybook/daybook/internal/testkit/workspacetest"
)

func TestDiffFindsEachChangeAmongEntriesThatAreTheSame(t *testing.T) {
	const notes = "state/notes.md"
	for name, c := range map[string]struct {
		was, now string
		want     []string
	}{
		"moved":          {"- Alpha\n- Beta\n", "- Beta\n- Alpha\n", nil},
		"one copy fewer": {"- Alpha\n- Beta\n- Alpha\n- Alpha\n", "- Alpha\n- Beta\n- Alpha\n", []string{"removed Alpha 4"}},
		"one copy more":  {"- Alpha\n- Beta\n", "- Alpha\n- Beta\n- Alpha\n", []string{"added Alpha 3"}},
		"a tag":          {"- Alpha\n- Beta\n", "- Alpha\n- Beta #ops\n", []string{"edited Beta 2"}},
		"pinned":         {"- Alpha *(created 2026-12-01)*\n", "- Alpha *(created 2026-12-01, pinned)*\n", []string{"edited Alpha 1"}},
		"renewed":        {"- Alpha *(created 2026-12-01)*\n", "- Alpha *(created 2026-12-01, updated 2026-12-20)*\n", []string{"renewed Alpha 1"}},
		"struck out":     {"- Alpha\n- Beta\n", "- ~~Alpha~~\n- Beta\n", []string{"superseded Alpha 1"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := workspacetest.New(t, "", notes, c.was)
			p.Write(notes, c.now)
			d, err := Diff(t.Context(), p.Open(), "HEAD")
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, change := range d.Changes {
				got = append(got, fmt.Sprint(change.Change, " ", change.Text, " ", change.Line))
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestDiffNamesEachFileThatItCannotReadOnce(t *testing.T) {
	p := workspacetest.New(t, "", "state/notes.md", "- Alpha\n")
	p.Write("state/notes.md", "- Alpha\n\nA paragraph.\n\n- Beta\n")
	p.Write("sessions/2026-12-20.md", "# Log\n\x00\x00\n")
	d, err := Diff(t.Context(), p.Open(), "HEAD")
	var got []string
	for _, u := range d.Unread {
		got = append(got, u.File)
	}
	if want := []string{"state/notes.md", "sessions/2026-12-20.md"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
