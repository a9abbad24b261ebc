package store

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/daybook/daybook/internal/testkit/gittest"
	"github.com/daybook/daybook/internal/text/fault"
)

func newStore(t *testing.T) *Store {
	t.Helper()
	repo := gittest.New(t)
	repo.Write("state/blockers.md", "old blockers\n")
	repo.Write("state/current.md", "old current\n")
	repo.Write("state/decisions.md", "old decisions\n")
	s, err := Open(Env{Dir: repo.Dir, Vars: repo.Env})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func sampleChanges() []Change {
	return []Change{
		{Path: "sessions/2026-12-25.md", New: []byte("new log\n")},
		{Path: "state/blockers.md", Old: []byte("old blockers\n"), Remove: true},
		{Path: "state/current.md", Old: []byte("old current\n"), New: []byte("new current\n")},
		{Path: "state/decisions.md", Old: []byte("old decisions\n"), New: []byte("new decisions\n")},
	}
}

func before() map[string]string {
	return map[string]string{"state/blockers.md": "old blockers\n", "state/current.md": "old current\n", "state/decisions.md": "old decisions\n"}
}

func after() map[string]string {
	files := map[string]string{}
	for _, c := range sampleChanges() {
		if !c.Remove {
			files[c.Path] = string(c.New)
		}
	}
	return files
}

// files returns everything in the working tree, litter included.
func files(t *testing.T, s *Store) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := filepath.WalkDir(s.Root, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.Name() == ".git" {
			return fs.SkipDir
		}
		if data, err := os.ReadFile(path); err == nil {
			found[s.Relative(path)] = string(data)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func joinBoth(_ string, _, ours, theirs []byte) []byte { return append(bytes.Clone(ours), theirs...) }

func nextCommand(t *testing.T, s *Store) {
	t.Helper()
	s.disk.fail = nil
	unlock, err := s.Lock(t.Context(), joinBoth)
	if err != nil {
		t.Fatal(err)
	}
	unlock()
	if s.Interrupted() {
		t.Error("the journal is still there")
	}
}

func TestEachStepFailsInTurn(t *testing.T) {
	for _, cause := range []error{syscall.ENOSPC, fs.ErrPermission} {
		for _, lasting := range []bool{false, true} {
			for failAt := 1; ; failAt++ {
				s, steps := newStore(t), 0
				s.disk.fail = func(string) error {
					steps++
					if steps == failAt || lasting && steps > failAt {
						return cause
					}
					return nil
				}
				err := s.Write(sampleChanges(), joinBoth)
				if err == nil {
					if failAt < 20 || !maps.Equal(files(t, s), after()) {
						t.Fatalf("a write of %d steps left %v", steps, files(t, s))
					}
					break
				}
				// Exit code 1 promises that nothing changed, and 3 that the next command finishes.
				want := before()
				if _, code := fault.Explain(err); code == fault.NeedsYou {
					want = after()
				} else if !maps.Equal(files(t, s), want) {
					t.Errorf("step %d failed with %q and left %v", failAt, err, files(t, s))
				}
				nextCommand(t, s)
				if !errors.Is(err, cause) || !maps.Equal(files(t, s), want) {
					t.Errorf("step %d failed with %q, and the next command left %v", failAt, err, files(t, s))
				}
			}
		}
	}
}

// snapshot copies the store as a process that died at this moment would leave it.
func snapshot(t *testing.T, s *Store) *Store {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(s.Root)); err != nil {
		t.Fatal(err)
	}
	copied, err := Open(s.In(dir))
	if err != nil {
		t.Fatal(err)
	}
	return copied
}

func TestDeathAtEachStep(t *testing.T) {
	s := newStore(t)
	var left []*Store
	s.disk.fail = func(string) error {
		left = append(left, snapshot(t, s))
		return nil
	}
	if err := s.Write(sampleChanges(), joinBoth); err != nil {
		t.Fatal(err)
	}
	finished := 0
	for step, dead := range left {
		want := before()
		if dead.Interrupted() {
			want, finished = after(), finished+1
		}
		nextCommand(t, dead)
		if !maps.Equal(files(t, dead), want) {
			t.Errorf("after death at step %d the next command left %v", step, files(t, dead))
		}
	}
	if finished < 10 {
		t.Errorf("only %d of %d deaths left a journal", finished, len(left))
	}
}

func TestRecoveryMergesWhatChangedSince(t *testing.T) {
	s := newStore(t)
	if err := s.Local.Write(journalName, encodeJournal(sampleChanges())); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(s.Root, "state", "current.md"), []byte("edited by hand\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	nextCommand(t, s)
	want := after()
	want["state/current.md"] = "edited by hand\nnew current\n"
	if got := files(t, s); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestDamagedJournalIsNotApplied(t *testing.T) {
	whole := encodeJournal(sampleChanges())
	for n := range whole {
		flipped := bytes.Clone(whole)
		flipped[n] ^= 1
		if len(decodeJournal(whole[:n]))+len(decodeJournal(flipped)) > 0 {
			t.Errorf("damage at byte %d went unnoticed", n)
		}
	}
}

func TestPermissionsAreRespected(t *testing.T) {
	s := newStore(t)
	current := filepath.Join(s.Root, "state", "current.md")
	if err := os.Chmod(current, 0o444); err != nil {
		t.Fatal(err)
	}
	if err := s.Write(sampleChanges(), joinBoth); err == nil || !strings.Contains(err.Error(), "state/current.md: it is read-only") || !maps.Equal(files(t, s), before()) {
		t.Errorf("got %v and %v", err, files(t, s))
	}
	if err := os.Chmod(current, 0o600); err != nil {
		t.Fatal(err)
	}
	was, _ := os.Stat(current)
	if err := s.Write(sampleChanges(), joinBoth); err != nil {
		t.Fatal(err)
	}
	if now, _ := os.Stat(current); now.Mode() != was.Mode() {
		t.Errorf("the mode went from %v to %v", was.Mode(), now.Mode())
	}
}
