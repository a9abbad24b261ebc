package git

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// mover holds the locks and the record of one working tree's Move.
type mover struct {
	repo       *Repo
	recordFile string
}

// moveRecord is on disk for as long as a Move is under way.
type moveRecord struct {
	Move
	Started bool // working files may have been written
}

// lockMark is what daybook writes into index.lock. git writes an index there,
// so a lock that reads like this is provably ours.
const lockMark = "daybook is moving the branch; if it was killed, `daybook sync` finishes the job"

var errIndexLocked = errors.New("another git process is using the index")

func newMover(r *Repo, stateDir string) *mover {
	name := "move.json"
	if r.GitDir != r.CommonDir {
		name = "move-" + filepath.Base(r.GitDir) + ".json"
	}
	return &mover{r, filepath.Join(stateDir, name)}
}

func (v *mover) indexLock() string { return filepath.Join(v.repo.GitDir, "index.lock") }
func (v *mover) indexCopy() string { return filepath.Join(v.repo.GitDir, "daybook-index") }

// exclusively runs work while no other daybook moves this working tree. The
// system releases the lock when its process ends, so a record that work finds
// was left by a process that was killed.
// Once begun, work is not cancelled: stopping half-way is worse than finishing.
func (v *mover) exclusively(ctx context.Context, work func(context.Context) error) error {
	if err := os.MkdirAll(filepath.Dir(v.recordFile), 0o700); err != nil {
		return err
	}
	lock := flock.New(v.recordFile + ".lock")
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	return work(context.WithoutCancel(ctx))
}

func (v *mover) record(r moveRecord) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return replaceFile(v.recordFile, data)
}

// lockIndex takes git's index lock. Linking a finished file into place means
// that the lock never exists without its mark.
func (v *mover) lockIndex() error {
	draft := v.indexCopy() + ".mark"
	if err := os.WriteFile(draft, []byte(lockMark+"\n"), 0o666); err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft) }()
	err := os.Link(draft, v.indexLock())
	if err != nil && !errors.Is(err, fs.ErrExist) { // a file system without hard links
		err = createLock(v.indexLock())
	}
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%w: %s exists", errIndexLocked, v.indexLock())
	}
	return err
}

// createLock creates a marked lock file, and fails if one exists.
func createLock(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(lockMark + "\n")
	err = cmp.Or(err, f.Close())
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}

// release removes what a Move puts on disk, except the record of an unfinished one.
func (v *mover) release(unfinished bool) error {
	err := cmp.Or(remove(v.indexCopy()), remove(v.indexCopy()+".lock"))
	if !unfinished {
		err = cmp.Or(err, remove(v.recordFile))
	}
	if firstLine(v.indexLock()) == lockMark {
		err = cmp.Or(err, remove(v.indexLock()))
	}
	return err
}
