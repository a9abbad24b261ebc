package local

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/store"
)

func plainProject(t testing.TB, home string, now time.Time) *store.Store {
	t.Helper()
	s, err := store.Open(store.Env{Dir: t.TempDir(), Vars: []string{"HOME=" + home, "GIT_CEILING_DIRECTORIES=" + filepath.Dir(home)}, Now: now})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestGoneProjectIsKeptForAWhile(t *testing.T) {
	home, now := t.TempDir(), time.Now()
	for _, days := range []int{goneDays + 1, goneDays - 1} {
		s := plainProject(t, home, now.AddDate(0, 0, -days))
		NoteProject(s)
		if err := os.RemoveAll(s.Root); err != nil {
			t.Fatal(err)
		}
	}
	s := plainProject(t, home, now)
	NoteProject(s)
	if len(Projects(s.Env)) != 2 {
		t.Errorf("the list is %v, want the new project and the one that went lately", Projects(s.Env))
	}
}

func BenchmarkNoteProject(b *testing.B) {
	for name, step := range map[string]time.Duration{"again": 0, "renewed": renewAfter} {
		b.Run(name, func(b *testing.B) {
			s := plainProject(b, b.TempDir(), time.Now())
			for NoteProject(s); b.Loop(); s.Now = s.Now.Add(step) {
				NoteProject(s)
			}
		})
	}
}
