package git

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// FinishMove completes a Move whose process was killed, and removes the lock
// files that it provably left. If a file has been edited since, the Move is
// undone instead and the edit kept. With nothing to finish it starts no process.
func (r *Repo) FinishMove(ctx context.Context, stateDir string) error {
	v := newMover(r, stateDir)
	if !v.interrupted() {
		return nil
	}
	return v.exclusively(ctx, v.recover)
}

func (v *mover) interrupted() bool {
	return exists(v.recordFile) || firstLine(v.indexLock()) == lockMark
}

func (v *mover) recover(ctx context.Context) error {
	if !v.interrupted() {
		return nil
	}
	var rec moveRecord
	data, _ := os.ReadFile(v.recordFile)
	if json.Unmarshal(data, &rec) != nil || !isID(rec.To) {
		return v.release(false) // no usable record: only the locks can be mended
	}
	awaitRemoval(v.indexCopy() + ".lock") // git may have outlived daybook and still be writing files
	if err := cmp.Or(v.clearRefLocks(rec.Move), v.release(true)); err != nil {
		return err
	}
	err := ErrHeadMoved
	if rec.Started {
		err = v.checkHead(ctx, rec.Move)
	}
	if err == nil {
		err = v.resume(ctx, rec.Move)
	}
	if _, blocked := errors.AsType[*BlockedError](err); err != nil && !blocked && !errors.Is(err, ErrHeadMoved) {
		return err
	}
	return v.release(false)
}

// clearRefLocks removes the locks of m's transaction. The branch's lock is ours
// if it holds the commit that we were moving to, and that transaction took HEAD's first.
func (v *mover) clearRefLocks(m Move) error {
	branchLock := filepath.Join(v.repo.CommonDir, headsPrefix+m.Branch+".lock")
	if firstLine(branchLock) != m.To || awaitRemoval(branchLock) {
		return nil
	}
	headLock := filepath.Join(v.repo.GitDir, "HEAD.lock")
	branch, err := os.Stat(branchLock)
	if err != nil {
		return err
	}
	if head, err := os.Stat(headLock); err == nil && head.Size() == 0 && !head.ModTime().After(branch.ModTime()) {
		if err := remove(headLock); err != nil {
			return err
		}
	}
	return remove(branchLock)
}

// awaitRemoval gives a live owner time to release a lock, and reports whether it did.
func awaitRemoval(lock string) bool {
	for deadline := time.Now().Add(lockPatience); exists(lock); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// resume goes on from where a Move stopped. The index changes in one step,
// after the files, so it tells which side of that step we are on.
func (v *mover) resume(ctx context.Context, m Move) error {
	h := v.repo.History()
	defer h.Close()
	edits, err := h.Diff(ctx, m.From, m.To)
	if err != nil {
		return err
	}
	out, err := v.repo.read(ctx, "diff-index", "--cached", "--name-only", "--no-renames", "-z", m.To, "--")
	if err != nil {
		return err
	}
	differs := setOf(splitZ(out))
	if !slices.ContainsFunc(edits, func(e Edit) bool { return differs[e.Path] }) {
		return whileLocked(ctx, func() error { return v.transact(ctx, m, func() error { return nil }, func() {}) })
	}
	if err := v.undoFiles(ctx, edits); err != nil {
		return err
	}
	return whileLocked(ctx, func() error { return v.move(ctx, m, edits) })
}

// undoFiles puts back the files that a stopped checkout wrote: those that are
// missing, empty or equal to their new version. Any other content is someone's
// edit, and stays.
func (v *mover) undoFiles(ctx context.Context, edits []Edit) error {
	notNew, err := v.differFromNew(ctx, edits)
	if err != nil {
		return err
	}
	changed, err := v.repo.status(ctx, nil, "--untracked-files=no")
	if err != nil {
		return err
	}
	inIndex, unstaged := map[string]bool{}, map[string]bool{}
	for _, file := range changed {
		inIndex[file.Path], unstaged[file.Path] = true, file.Unstaged
	}
	var restore []string
	for _, e := range edits {
		info, statErr := os.Lstat(v.repo.abs(e.Path))
		gone := statErr != nil || info.IsDir()
		written := !gone && e.New.Exists() && (info.Size() == 0 || !notNew[e.Path])
		switch {
		case e.Old.Mode == ModeSubmodule:
		case e.Old.Exists() && unstaged[e.Path] && (gone || written):
			restore = append(restore, e.Path)
		case !e.Old.Exists() && !inIndex[e.Path] && written:
			err = cmp.Or(err, remove(v.repo.abs(e.Path)))
		}
	}
	return cmp.Or(err, v.restore(ctx, restore))
}

// restore writes paths from the index. Each is removed first rather than
// forced, because --force would also delete a folder that stands in its place.
func (v *mover) restore(ctx context.Context, paths []string) error {
	paths = slices.DeleteFunc(paths, func(path string) bool {
		_ = os.Remove(v.repo.abs(path)) // fails for a folder that is not empty
		return exists(v.repo.abs(path))
	})
	if len(paths) == 0 {
		return nil
	}
	_, err := v.repo.write(ctx, call{args: []string{"checkout-index", "-z", "--stdin"}, stdin: joinZ(paths)})
	return err
}

// differFromNew returns the paths whose file on disk is not the New side of
// their edit. git compares them, so that line endings and filters count.
func (v *mover) differFromNew(ctx context.Context, edits []Edit) (map[string]bool, error) {
	index := v.indexCopy()
	if err := remove(index); err != nil {
		return nil, err
	}
	defer func() { _ = remove(index) }()
	if _, err := v.repo.run(ctx, onIndex(index, indexInfo(edits), "update-index", "-z", "--index-info")); err != nil {
		return nil, err
	}
	out, err := v.repo.run(ctx, onIndex(index, nil, "ls-files", "--modified", "-z"))
	return setOf(splitZ(out)), err
}

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
