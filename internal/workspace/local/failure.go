package local

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/page"
)

// Cause says what kind of failure a hook met, which decides the advice. It appears in JSON.
type Cause string

// The causes.
const (
	OtherCause Cause = ""
	Bug        Cause = "bug"
	BadCall    Cause = "bad-call" // the hook's arguments or its input
	TooSlow    Cause = "too-slow"
)

// Failure is a hook that could not do its job.
type Failure struct {
	Hook    string `json:"hook"`
	Cause   Cause  `json:"cause,omitempty"`
	Message string `json:"message"`
	// At is the last of the Count times that it failed in this way.
	At    time.Time `json:"time"`
	Count int       `json:"count"`
}

const (
	failuresFile = "hook-failures.json"
	maxFailures  = 20
	failureDays  = 3
)

// HookLog is a project's short list of failures.
type HookLog struct{ folder store.Folder }

// HookLogOf returns the log in a store's shared folder.
func HookLogOf(shared store.Folder) HookLog { return HookLog{shared} }

// FindHookLog returns the log of the project that holds env.Dir, also when its
// settings cannot be read. It reports false outside a daybook project.
func FindHookLog(env store.Env) (HookLog, bool) {
	if s, err := store.Open(env); err == nil {
		return HookLogOf(s.Shared), s.Exists()
	}
	repo, err := git.Discover(env.Dir, env.Vars)
	if err != nil || repo == nil {
		return HookLog{}, false
	}
	return HookLog{store.Folder(filepath.Join(repo.CommonDir, "daybook"))},
		slices.ContainsFunc([]string{store.SettingsFile, store.Current.DefaultPath()}, func(name string) bool {
			_, err := os.Lstat(filepath.Join(repo.Root, name))
			return err == nil
		})
}

// Add records a failure. It takes no lock, since a lock may be what failed, so
// of two failures at the same moment one can be lost.
func (l HookLog) Add(now time.Time, hook string, cause Cause, err error) {
	message, _ := secret.Redact(err.Error())
	f := Failure{page.Cut(hook, 40), cause, page.Cut(message, 300), now, 1}
	all := l.Recent(now)
	if i := slices.IndexFunc(all, func(old Failure) bool { return old.Hook == f.Hook && old.Message == f.Message }); i >= 0 {
		f.Count += all[i].Count
		all = slices.Delete(all, i, i+1)
	}
	_ = store.Save(l.folder, failuresFile, append(all[max(0, len(all)+1-maxFailures):], f)) // there is nowhere else to say it
}

// Recent returns the failures of the last few days, oldest first.
func (l HookLog) Recent(now time.Time) []Failure {
	return slices.DeleteFunc(store.Load[[]Failure](l.folder, failuresFile), func(f Failure) bool { return now.Sub(f.At) > failureDays*24*time.Hour })
}

// Clear empties the log.
func (l HookLog) Clear() error {
	if err := os.Remove(l.folder.File(failuresFile)); !os.IsNotExist(err) {
		return err
	}
	return nil
}
