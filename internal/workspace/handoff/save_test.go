package handoff_test

import (
	"strings"
	"testing"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/testkit/workspacetest"
	"github.com/daybook/daybook/internal/workspace/handoff"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/sessionlog"
)

func save(t *testing.T, p *workspacetest.Project, kind sessionlog.BlockKind, text string) handoff.Saved {
	t.Helper()
	p.Now = p.Now.Add(time.Minute)
	ws := p.Open()
	h, err := handoff.Parse([]byte(text), ws.Options())
	if err != nil {
		t.Fatal(err)
	}
	saved, err := handoff.Save(t.Context(), ws, h, kind, false)
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func TestWhatCountsAsARepeat(t *testing.T) {
	const text = "### Decisions\n- Use one queue\n"
	p := workspacetest.New(t, "")
	for i, step := range []struct {
		session string
		kind    sessionlog.BlockKind
		repeat  bool
	}{
		{"s1", sessionlog.UpdateBlock, false},
		{"s1", sessionlog.UpdateBlock, true},
		{"s1", sessionlog.EndBlock, false}, // it still has the stamp to set
		{"s1", sessionlog.EndBlock, true},
		{"s1", sessionlog.UpdateBlock, true},
		{"s2", sessionlog.EndBlock, false},
	} {
		p.Session = step.session
		if got := save(t, p, step.kind, text).Repeat; got != step.repeat {
			t.Errorf("step %d: repeat is %v", i, got)
		}
	}
	if got := p.Texts(entry.Decision); len(got) != 1 {
		t.Errorf("decisions: %q", got)
	}
}

func TestNotesAreReplacedOnlyByAnEndThatWasShownThem(t *testing.T) {
	p := workspacetest.New(t, "")
	first := save(t, p, sessionlog.EndBlock, "### Next Session\nLook in the gateway.\n")
	kept := func() bool { return strings.Contains(p.Read("NEXT_SESSION.md"), "gateway") }

	p.Session = "unbriefed"
	save(t, p, sessionlog.EndBlock, "### Next Session\nSomething else.\n")
	if !kept() {
		t.Fatal("a session that never saw the note replaced it")
	}

	p.Session = "briefed"
	if err := p.Open().Sessions().Touch(t.Context(), func(r *local.Session) { r.Shown = []string{first.Block} }); err != nil {
		t.Fatal(err)
	}
	save(t, p, sessionlog.UpdateBlock, "### Next Session\nHalf-way.\n")
	if !kept() {
		t.Fatal("a checkpoint replaced the note")
	}
	save(t, p, sessionlog.EndBlock, "### Next Session\nAll done.\n")
	if notes := p.Read("NEXT_SESSION.md"); kept() || strings.Contains(notes, "Half-way") || !strings.Contains(notes, "Something else") {
		t.Errorf("after the end:\n%s", notes)
	}
}
