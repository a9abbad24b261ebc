package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Move takes the checked-out branch from one commit to another.
type Move struct {
	Branch string
	From   string // "" if the branch has no commit yet
	To     string
}

// ErrHeadMoved means that someone committed, switched branch or began a merge
// or rebase first. Nothing was changed.
var ErrHeadMoved = errors.New("the branch changed meanwhile")

// Move moves the branch and updates the files that differ, or does nothing: the
// error is then a *BlockedError if the user's files are in the way, or
// ErrHeadMoved. Other files stay as they are, staged or not.
//
// It holds git's locks on the index, HEAD and the branch throughout, so a
// racing commit or switch fails cleanly. A record in stateDir lets FinishMove
// deal with a process that is killed part-way.
func (h *History) Move(ctx context.Context, stateDir string, m Move) error {
	edits, err := h.Diff(ctx, m.From, m.To)
	if err != nil {
		return err
	}
	mover := newMover(h.repo, stateDir)
	return mover.exclusively(ctx, func(ctx context.Context) error {
		if err := mover.recover(ctx); err != nil {
			return err
		}
		return whileLocked(ctx, func() error { return mover.move(ctx, m, edits) })
	})
}

func (v *mover) move(ctx context.Context, m Move, edits []Edit) (err error) {
	if err := v.lockIndex(); err != nil {
		return err
	}
	unfinished := false // the files and the branch disagree, so the record must stay
	defer func() { err = cmp.Or(err, v.release(unfinished)) }()
	if err := v.record(moveRecord{Move: m}); err != nil {
		return err
	}
	return v.transact(ctx, m, func() error {
		if err := v.checkClear(ctx, edits); err != nil {
			return err
		}
		if err := v.record(moveRecord{Move: m, Started: true}); err != nil {
			return err
		}
		if err := v.checkOut(ctx, m); err != nil {
			undoErr := v.undoFiles(ctx, edits)
			unfinished = undoErr != nil
			return errors.Join(err, undoErr)
		}
		unfinished = true
		return nil
	}, func() { unfinished = false })
}

// transact locks HEAD and the branch at m.From, runs inside, and if that
// succeeds sets the branch to m.To and calls done.
func (v *mover) transact(ctx context.Context, m Move, inside func() error, done func()) error {
	d, err := v.repo.start(ctx, call{access: writing, args: []string{"update-ref", "-m", "daybook: sync", "--stdin"}})
	if err != nil {
		return err
	}
	old := cmp.Or(m.From, strings.Repeat("0", len(m.To)))
	_, err = d.say("start\n")
	if err == nil {
		_, err = d.say(fmt.Sprintf("update HEAD %s %s\nprepare\n", m.To, old))
	}
	if err != nil {
		err = cmp.Or(d.finish(), err)
		return cmp.Or(v.checkHead(ctx, m), err)
	}
	// The transaction checks the commit, but not that HEAD still names this branch.
	err = v.checkHead(ctx, m)
	if err == nil {
		err = inside()
	}
	if err != nil {
		_ = d.finish() // the end of its input aborts the transaction
		return err
	}
	_, err = d.say("commit\n")
	if err == nil {
		done()
	}
	return cmp.Or(d.finish(), err)
}

// checkHead returns ErrHeadMoved unless HEAD is where m starts and no git
// operation is under way.
func (v *mover) checkHead(ctx context.Context, m Move) error {
	head, headErr := v.repo.Head(ctx)
	operation, opErr := v.repo.Operation(ctx)
	if err := cmp.Or(headErr, opErr); err != nil {
		return err
	}
	if head != (Head{m.Branch, m.From}) || operation != NoOperation {
		return ErrHeadMoved
	}
	return nil
}

// checkOut updates the working files through a copy of the index, and then
// puts the copy in place. git cannot use the real one, whose lock we hold.
func (v *mover) checkOut(ctx context.Context, m Move) error {
	index := filepath.Join(v.repo.GitDir, "index")
	onCopy := func(args ...string) error {
		_, err := v.repo.run(ctx, call{access: writing, args: args, env: []string{"GIT_INDEX_FILE=" + v.indexCopy()}})
		return err
	}
	if exists(index) {
		if err := copyWithTime(index, v.indexCopy()); err != nil {
			return err
		}
		// read-tree takes a file that was merely touched for a changed one.
		if err := onCopy("update-index", "-q", "--ignore-submodules", "--refresh"); err != nil {
			return err
		}
	}
	from := cmp.Or(m.From, emptyTree(m.To))
	if err := onCopy("read-tree", "-m", "-u", "--no-recurse-submodules", from, m.To); err != nil {
		return err
	}
	return os.Rename(v.indexCopy(), index)
}

// emptyTree returns the id of the empty tree in the hash that id uses.
func emptyTree(id string) string {
	if len(id) == 64 {
		return "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
	}
	return "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
}
