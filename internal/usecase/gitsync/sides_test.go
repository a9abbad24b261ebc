package gitsync

import (
	"testing"

	"github.com/daybook/daybook/internal/testkit/workspacetest"
)

func TestWorkOnAnUnmergedFileIsNoticed(t *testing.T) {
	const head = "# Notes\n\n"
	v := sides{base: []byte(head), ours: []byte(head + "- Ours\n"), theirs: []byte(head + "- Theirs\n")}
	ws := workspacetest.New(t, "").Open()
	for text, edited := range map[string]bool{
		head + "<<<<<<< HEAD\n- Ours\n=======\n- Theirs\n>>>>>>> side\n":           false,
		"# Notes\r\n\r\n- Ours\r\n":                                                false,
		head + "<<<<<<< HEAD\n- Ours, reworded\n=======\n- Theirs\n>>>>>>> side\n": true,
		head + "- Both in one\n":                                                   true,
	} {
		if got := editedByHand(ws, "state/notes.md", []byte(text), v); got != edited {
			t.Errorf("%q: edited is %v", text, got)
		}
	}
}
