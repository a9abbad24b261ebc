package git

import (
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"time"
)

// lockPatience is how long a write waits for another git process. Editors and
// shell prompts hold the index for moments; longer means a stale lock or an
// open commit message.
const lockPatience = 3 * time.Second

// whileLocked repeats try for as long as it fails on a lock, up to lockPatience.
func whileLocked(ctx context.Context, try func() error) error {
	deadline := time.Now().Add(lockPatience)
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		err := try()
		if !IsLocked(err) || time.Now().After(deadline) {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(pause + rand.N(pause)):
		}
	}
}

// AwaitIndex waits, for a few seconds at most, until no process holds the index.
func (r *Repo) AwaitIndex() { awaitRemoval(filepath.Join(r.GitDir, "index.lock")) }

// awaitRemoval gives a live owner time to release a lock, and reports whether it did.
func awaitRemoval(lock string) bool {
	for deadline := time.Now().Add(lockPatience); exists(lock); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// IsLocked reports whether err came from another git process that held a lock
// or got to a ref first, so that trying again may work.
func IsLocked(err error) bool {
	lockHeld := said(err, ".lock': File exists", "could not lock config file", "cannot lock references")
	refChanged := said(err, "incorrect old value provided") ||
		said(err, "cannot lock ref") && said(err, "but expected", "reference already exists")
	return errors.Is(err, errIndexLocked) || lockHeld || refChanged
}

// IsRace reports whether a push failed because another got there first.
func IsRace(err error) bool {
	return IsLocked(err) || said(err, "(fetch first)", "(non-fast-forward)", "(failed to update ref)")
}
