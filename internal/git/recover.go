package git

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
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
	_, blocked := errors.AsType[*BlockedError](err)
	givenUp := blocked || errors.Is(err, ErrHeadMoved) // the user has carried on, so the move is dropped
	if err != nil && !givenUp {
		return err
	}
	return v.release(false)
}

// clearRefLocks removes the locks of m's transaction. The branch's lock is ours
// if it holds the commit that we were moving to. HEAD's lock is ours if it is
// empty and no newer than the branch's, since the transaction takes it first.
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

// resume goes on from where a Move stopped. The index is replaced at once, after
// the files are written. If it matches m.To, only the branch is left to set;
// otherwise the files are put back and the move starts over.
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
