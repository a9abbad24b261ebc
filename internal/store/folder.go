package store

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/wording"
)

// Folder is a place for state that stays on this machine. It is made on first
// use, and the empty Folder keeps nothing.
type Folder string

// Sub returns a folder inside f.
func (f Folder) Sub(name string) Folder { return Folder(f.File(name)) }

// File returns the path of a file in f.
func (f Folder) File(name string) string {
	if f == "" {
		return ""
	}
	return filepath.Join(string(f), name)
}

// Load reads a JSON file of the folder. One that is missing or garbled gives
// the zero value.
func Load[T any](f Folder, name string) T {
	var value, zero T
	data, err := ReadLimited(f.File(name), name, 4*MaxFile)
	if err != nil || json.Unmarshal(data, &value) != nil {
		return zero
	}
	return value
}

// Save writes a JSON file of the folder, whole or not at all.
func Save[T any](f Folder, name string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return f.Write(name, data)
}

// Modify changes a JSON file of the folder under a lock of its own.
func Modify[T any](ctx context.Context, f Folder, name string, change func(*T)) error {
	unlock, err := f.Lock(ctx, "records")
	if err != nil {
		return err
	}
	defer unlock()
	value := Load[T](f, name)
	change(&value)
	return Save(f, name, value)
}

func (f Folder) create() error {
	if f == "" {
		return errors.New("there is no home folder to keep local state in")
	}
	return os.MkdirAll(string(f), 0o700)
}

// Write replaces a file of the folder, whole or not at all. It does not wait
// for the disk, since the file can be done without.
func (f Folder) Write(name string, data []byte) error {
	if err := f.create(); err != nil {
		return err
	}
	temp, err := os.CreateTemp(string(f), ".new-*")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	err = errors.Join(err, temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), f.File(name))
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}

// lockWait is how long a writer waits for the others. A commit hook can hold
// the lock for each of many sessions in turn.
const lockWait = 5 * time.Minute

// Lock takes one of the folder's locks. The system frees it if the process dies.
func (f Folder) Lock(ctx context.Context, name string) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	lock := flock.New(f.File(name + ".lock"))
	err = f.create()
	if err == nil {
		_, err = lock.TryLockContext(ctx, 3*time.Millisecond)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fault.New("try again when it has finished", "another daybook is still writing here")
	case errors.Is(err, context.Canceled):
		return nil, err
	case err != nil:
		return nil, CannotWrite("to "+string(f), err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// Cache returns the folder for what this worktree derives from its memory, such
// as the search index.
func (s *Store) Cache() Folder {
	if s.Package != "" {
		return s.Local.Sub("cache").Sub(wording.Hash(s.Package))
	}
	return s.Local.Sub("cache")
}

// DropCaches deletes all that was derived from memory, so that forgotten words
// do not linger there.
func (s *Store) DropCaches() {
	_ = os.RemoveAll(string(s.Cache()))
	if !s.Outside() {
		return
	}
	// Each checkout has a cache of the one store, even one that is gone.
	state := s.code.RepoState()
	_ = os.RemoveAll(string(state.Sub("cache")))
	trees, _ := os.ReadDir(string(state.Sub("worktrees")))
	for _, tree := range trees {
		_ = os.RemoveAll(string(state.Sub("worktrees").Sub(tree.Name()).Sub("cache")))
	}
}
