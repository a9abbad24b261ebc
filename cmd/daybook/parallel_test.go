package main

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/testkit/gittest"
)

// numberedHandoff returns the nth of a series of handoffs that all share one thread.
func numberedHandoff(n int) string {
	return fmt.Sprintf("### Summary\nSession %[1]d ended\n### Decisions\n- Decision %[1]d\n### Open Threads\n- Thread %[1]d\n- A shared thread\n"+
		"### Next Actions\n- Action %[1]d\n", n)
}

// checkHandoffs checks that a checkout holds the first n numbered handoffs, once each.
func checkHandoffs(t *testing.T, r *gittest.Repo, n int) {
	t.Helper()
	var summaries, got []string
	want := []string{"A shared thread"}
	for i := range n {
		summaries = append(summaries, fmt.Sprintf("Session %d ended", i))
		want = append(want, fmt.Sprint("Decision ", i), fmt.Sprint("Thread ", i))
	}
	for _, e := range allEntries(t, r) {
		got = append(got, e.Text)
	}
	slices.Sort(got)
	if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("after %d handoffs the entries are %q", n, got)
	}
	checkSessions(t, r, summaries)
}

// endAtOnce ends one session in each checkout, all in processes of their own. It returns
// the processor time that they and their children took.
func endAtOnce(t *testing.T, checkouts []*gittest.Repo) time.Duration {
	t.Helper()
	var all sync.WaitGroup
	var cpu atomic.Int64
	for i, r := range checkouts {
		all.Go(func() {
			cmd := spawn(r, numberedHandoff(i), "end")
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("session %d: %v\n%s", i, err, out)
			}
			cpu.Add(int64(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()))
		})
	}
	all.Wait()
	return time.Duration(cpu.Load())
}

func checkNotes(t *testing.T, r *gittest.Repo, n int) {
	t.Helper()
	for i := range n {
		if notes := r.Read("NEXT_SESSION.md"); strings.Count(notes, fmt.Sprintf("- Action %d\n", i)) != 1 {
			t.Fatalf("the notes of session %d are not there once:\n%s", i, notes)
		}
	}
}

func TestSessionsEndAtOnceInOneCheckout(t *testing.T) {
	t.Parallel()
	for name, id := range map[string]func(int) string{
		"with ids": func(i int) string { return fmt.Sprint("s", i) }, "without ids": func(int) string { return "" },
	} {
		t.Run(name, func(t *testing.T) {
			_, clones := newTeam(t, []string{"a"})
			sessions := make([]*gittest.Repo, 16)
			for i := range sessions {
				sessions[i] = clones[0].With("CLAUDE_CODE_SESSION_ID=" + id(i))
			}
			endAtOnce(t, sessions)
			checkLevel(t, clones...)
			checkHandoffs(t, clones[0], len(sessions))
			checkNotes(t, clones[0], len(sessions))
		})
	}
}

func TestClonesEndAtOnce(t *testing.T) {
	t.Parallel()
	_, clones := newTeam(t, strings.Fields("a b c d e f g h"))
	endAtOnce(t, clones)
	// The first sync only takes what the ends have pushed.
	mustRun(t, clones[0], "", "sync")
	checkHandoffs(t, clones[0], len(clones))
	checkNotes(t, clones[0], len(clones))
	for _, c := range clones[1:] {
		mustRun(t, c, "", "sync")
	}
	checkLevel(t, clones...)
}
