package state_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
	"github.com/daybook/daybook/state"
)

const starter = "# Current State\n\n## Active Priorities\n\n## Active Context\n\n## Recently Completed\n"

func named(t *testing.T, f state.File, src, text string) state.Entry {
	t.Helper()
	for _, e := range parse(f, src).Entries() {
		if e.Text == text {
			return e
		}
	}
	t.Fatalf("no %q in\n%s", text, src)
	return state.Entry{}
}

func TestLifeOfAPriority(t *testing.T) {
	f, src := state.Current, starter
	expect := func(priorities, completed string) {
		t.Helper()
		if want := "# Current State\n\n## Active Priorities\n" + priorities + "\n## Active Context\n\n## Recently Completed\n" + completed; src != want {
			t.Fatalf("got\n%s\nwant\n%s", src, want)
		}
	}
	src = must(t)(state.Add(f, []byte(src), opts,
		state.Entry{Kind: entry.Priority, Text: "Test"},
		state.Entry{Kind: entry.Priority, Text: "Ship", Tags: []string{"beta"}, Next: "tag it", Date: formtest.Today}))
	expect("\n1. Test\n2. Ship #beta *(created 2026-12-25)*\n   - Next: tag it\n", "")

	e := named(t, f, src, "Ship")
	src = must(t)(state.Reorder([]byte(src), opts, e.ID))
	expect("\n1. Ship #beta *(created 2026-12-25)*\n   - Next: tag it\n2. Test\n", "")

	e.Closed, e.ClosedOn = true, "2026-12-26"
	src = must(t)(state.Update(f, []byte(src), opts, e))
	expect("\n1. Test\n", "\n- Ship #beta *(created 2026-12-25, priority, completed 2026-12-26)*\n  - Next: tag it\n")

	e.Closed, e.ClosedOn, e.Reopened, e.Next = false, "", "2026-12-27", ""
	src = must(t)(state.Update(f, []byte(src), opts, e))
	expect("\n1. Test\n2. Ship #beta *(created 2026-12-25, reopened 2026-12-27)*\n", "")

	src = must(t)(state.Remove(f, []byte(src), opts, e.ID, named(t, f, src, "Test").ID))
	expect("", "")
}

func TestAddFollowsTheFile(t *testing.T) {
	for name, c := range map[string]struct {
		file      state.File
		src, want string
	}{
		"stars":       {state.Blockers, "* Old\n", "* Old\n* New\n"},
		"loose list":  {state.Blockers, "- A\n\n- B\n", "- A\n\n- B\n\n- New\n"},
		"all ones":    {state.Weekly, "1. A\n1. B\n", "1. A\n1. B\n1. New\n"},
		"placeholder": {state.Blockers, "## Active\n\n- None yet\n", "## Active\n\n- New\n- None yet\n"},
		"numbers":     {state.Blockers, "## B-09: Old\n", "## B-09: Old\n\n## B-10: New\n"},
		"table":       {state.Blockers, "| Status | Blocker |\n|-|-|\n", "| Status | Blocker |\n|-|-|\n| Open | New |\n"},
		"footer":      {state.Current, "# Now\n\nText.\n\n---\n*Kept by hand.*\n", "# Now\n\nText.\n\n## Active Priorities\n\n1. New\n\n---\n*Kept by hand.*\n"},
	} {
		if got := must(t)(state.Add(c.file, []byte(c.src), opts, state.Entry{Kind: kinds[c.file][0], Text: "New"})); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestClosingKeepsWhatTheStatusSaid(t *testing.T) {
	src := "## No keys\n\n**Status:** waiting for the bank · **Since:** 2026-03-01\n"
	e := named(t, state.Blockers, src, "No keys")
	e.Closed, e.ClosedOn = true, formtest.Today
	want := "## No keys *(unblocked 2026-12-25)*\n\n**Status:** Resolved (was: waiting for the bank) · **Since:** 2026-03-01\n"
	if got := must(t)(state.Update(state.Blockers, []byte(src), opts, e)); got != want {
		t.Errorf("got %q", got)
	}
}

func TestDamagedFileIsNotWritten(t *testing.T) {
	for cause, damage := range map[string]string{
		"line 9 has conflict markers": "<<<<<<< HEAD\n- a\n=======\n- b\n>>>>>>> theirs\n",
		"line 9 has a code fence":     "```\n- a\n",
		"line 9 has a comment":        "<!-- a\n",
	} {
		src := []byte(starter + "\n" + damage)
		_, addErr := state.Add(state.Current, src, opts, state.Entry{Kind: entry.Thread, Text: "New"})
		_, _, stampErr := state.Stamp(src, nil, opts, "New")
		_, removeErr := state.Remove(state.Current, src, opts)
		for _, err := range []error{addErr, stampErr, removeErr} {
			if err == nil || !strings.HasPrefix(err.Error(), cause) {
				t.Errorf("got %v, want %s", err, cause)
			}
		}
		if !strings.Contains(formtest.Describe(parse(state.Current, string(src))), "unread 9") {
			t.Errorf("%s, and is not reported", cause)
		}
	}
}

func TestEntryThatCannotReadBackIsRefused(t *testing.T) {
	for _, e := range []state.Entry{{Text: " \n"}, {Text: "a", Tags: []string{"b\n## c"}}, {Text: "a", Due: "soon"}} {
		if out, err := state.Add(state.Current, []byte(starter), opts, e); err == nil {
			t.Errorf("%+v gave %q", e, out)
		}
	}
	if _, err := state.Update(state.Current, []byte(starter), opts, state.Entry{ID: "0000", Text: "a"}); err == nil {
		t.Error("an unknown id was accepted")
	}
}

func TestAddTakesOnlyTheKindsThatAFileHolds(t *testing.T) {
	all := append(entry.Writable(), entry.Task, entry.Stamp, entry.OldStamp, entry.Session, entry.Heartbeat, "wish")
	for _, f := range append(slices.Clone(files), "diary") {
		for _, kind := range all {
			holds := slices.Contains(kinds[f], kind) || f == state.Current && kind == entry.Blocker
			out, err := state.Add(f, nil, opts, state.Entry{Kind: kind, Text: "New"})
			switch {
			case !holds && (err == nil || !strings.Contains(err.Error(), "cannot hold")):
				t.Errorf("a %s in %s gave %q, %v", kind, f, out, err)
			case holds && named(t, f, must(t)(out, err), "New").Kind != kind:
				t.Errorf("a %s in %s reads back as another kind from %q", kind, f, out)
			}
		}
	}
}

func TestEntryWithNoKindTakesTheFiles(t *testing.T) {
	for f, want := range map[state.File]state.Kind{state.Current: entry.Thread, state.Blockers: entry.Blocker, state.Notes: entry.Note} {
		out := must(t)(state.Add(f, nil, opts, state.Entry{Text: "New"}))
		if got := named(t, f, out, "New").Kind; got != want {
			t.Errorf("%s: got a %s", f, got)
		}
	}
}

func TestEditsBesideAMarkerOnALineOfItsOwn(t *testing.T) {
	const head = "# Now\n\n## Active Context\n\n"
	for _, c := range []struct{ list, added, edited string }{
		{"- Renew the certificate\n-\n  Rotate keys\n", "- Move the queue\n", "- Renew the certificate\n- Rotate tokens\n"},
		{"1. Renew the certificate\n2.\n   Rotate keys\n", "3. Move the queue\n", "1. Renew the certificate\n2. Rotate tokens\n"},
	} {
		src := head + c.list
		if got := must(t)(state.Add(state.Current, []byte(src), opts, state.Entry{Kind: entry.Thread, Text: "Move the queue"})); got != src+c.added {
			t.Errorf("adding to %q gave %q", src, got)
		}
		last := parse(state.Current, src).Entries()[1]
		last.Text = "Rotate tokens"
		if got := must(t)(state.Update(state.Current, []byte(src), opts, last)); got != head+c.edited {
			t.Errorf("editing %q gave %q", src, got)
		}
	}
}

func TestAddCopiesNoLeadThatWouldJoinTheText(t *testing.T) {
	add(t, state.Blockers, "# Blockers\n\n- **Blocker:*no* key**\n", state.Entry{Kind: entry.Blocker, Text: "The vendor is closed", Date: formtest.Today})
}

func TestClosingIntoATableKeepsARemarkOrAComment(t *testing.T) {
	for _, rest := range []string{"*(created 2026-12-01, ask legal)*", "<!-- ask legal -->", "\n  <!-- ask legal -->", "<!-- ask legal --> soon"} {
		src := "## Active Context\n\n- Rotate keys " + rest + "\n\n## Recently Completed\n\n| Task | Date |\n|---|---|\n| Renew the certificate | 2026-11-02 |\n"
		e := parse(state.Current, src).Entries()[0]
		e.Closed, e.ClosedOn = true, formtest.Today
		out := must(t)(state.Update(state.Current, []byte(src), opts, e))
		if !strings.Contains(out, "| Rotate keys") || strings.Count(out, "ask legal") != 1 {
			t.Errorf("got\n%s", out)
		}
	}
}

func TestClosingAShortRowThatEndsInABackslash(t *testing.T) {
	for _, text := range []string{`No room on C:\`, `No a \|`} {
		src := "# Blockers\n\n| ID | Blocker | Status |\n|---|---|---|\n| B-1 | " + text + "\n"
		e := parse(state.Blockers, src).Entries()[0]
		e.Closed = true
		out := must(t)(state.Update(state.Blockers, []byte(src), opts, e))
		if got := parse(state.Blockers, out).Entries(); len(got) != 1 || got[0].Text != e.Text || !got[0].Closed {
			t.Errorf("got\n%s", out)
		}
	}
}
