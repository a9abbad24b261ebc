package workspace_test

import (
	"testing"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/testkit/workspacetest"
	"github.com/daybook/daybook/internal/workspace"
)

const notes = "state/notes.md"

func addNote(t *testing.T, ws *workspace.Workspace, text string) []string {
	t.Helper()
	w, err := ws.Change(t.Context(), false, func(*memory.Memory) ([]memory.Op, error) {
		return []memory.Op{{Verb: memory.Add, Entry: entry.Entry{Kind: entry.Note, Text: text}}}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return w.Files
}

func TestAFileIsReadOnce(t *testing.T) {
	p := workspacetest.New(t, "", notes, "# Notes\n\n- First\n")
	ws := p.Open()
	ws.Memory().Entries(entry.Note)
	p.Write(notes, "# Notes\n\n- Second\n")
	if got := ws.Stored().Entries(entry.Note)[0].Text; got != "First" {
		t.Errorf("another reader of the same command got %q", got)
	}
	ws.Refresh()
	if got := ws.Memory().Entries(entry.Note)[0].Text; got != "Second" {
		t.Errorf("after Refresh: %q", got)
	}
}

func TestAWriteSeesWhatChangedBeforeTheLock(t *testing.T) {
	p := workspacetest.New(t, "", notes, "# Notes\n\n- First\n")
	ws := p.Open()
	ws.Memory().Entries(entry.Note)
	addNote(t, p.Open(), "From another session")
	addNote(t, ws, "Mine")
	if got := len(ws.Memory().Entries(entry.Note)); got != 3 {
		t.Errorf("%d notes in:\n%s", got, p.Read(notes))
	}
}

func TestAWriteSeesASwitchOfBranchBeforeTheLock(t *testing.T) {
	p := workspacetest.New(t, "workflow = 'pull-request'\ndefault_branch = 'main'\n")
	ws := p.Open()
	if aside, err := ws.WritesAside(t.Context()); aside || err != nil {
		t.Fatalf("on main: %v, %v", aside, err)
	}
	p.Git("switch", "-qc", "feat")
	if files := addNote(t, ws, "On the branch"); len(files) != 1 || ws.Role(files[0]) != store.Handoff {
		t.Errorf("wrote %v", files)
	}
}

func TestOneSessionSharesAHandoffFileUntilItIsCommitted(t *testing.T) {
	p := workspacetest.New(t, "workflow = 'pull-request'\ndefault_branch = 'main'\n")
	p.Git("switch", "-qc", "feat")
	first, second := addNote(t, p.Open(), "One"), addNote(t, p.Open(), "Two")
	p.Git("add", "-A")
	p.Git("commit", "-qm", "Save")
	third := addNote(t, p.Open(), "Three")
	if first[0] != second[0] || third[0] == first[0] {
		t.Errorf("wrote %v, %v and %v", first, second, third)
	}
}

func TestThePersonalStoreIsOpenedOnce(t *testing.T) {
	ws := workspacetest.New(t, "").Open()
	personal, err := ws.PersonalStore()
	if err != nil || ws.Companion() != nil {
		t.Fatalf("before its first note: %v, %v", ws.Companion(), err)
	}
	addNote(t, personal, "I like tabs")
	if ws.Companion() != personal || personal.Companion() != nil {
		t.Error("the companion is not that store, or is its own")
	}
	if ws.Holder(workspace.Target{Ref: "tabs"}) != personal || ws.Holder(workspace.Target{Ref: "spaces"}) != ws {
		t.Error("a target is looked for in the wrong store")
	}
}
