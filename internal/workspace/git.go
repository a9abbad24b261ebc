package workspace

import (
	"cmp"
	"context"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/workspace/appendonly"
	"github.com/daybook/daybook/internal/workspace/history"
)

// Head returns what is checked out. Without a repository it is the zero Head.
func (ws *Workspace) Head(ctx context.Context) (git.Head, error) {
	if ws.Repo == nil {
		return git.Head{}, nil
	}
	if ws.seen.head == nil {
		head, err := ws.Repo.Head(ctx)
		if err != nil {
			return head, err
		}
		ws.seen.head = &head
	}
	return *ws.seen.head, nil
}

// Git returns the reader of commits and trees. The workspace must have a repository.
func (ws *Workspace) Git() *git.History {
	if ws.seen.reader == nil {
		ws.seen.reader = ws.Repo.History()
		ws.closers = append(ws.closers, ws.seen.reader.Close)
	}
	return ws.seen.reader
}

// CodeHistory is History for the project's code.
func (ws *Workspace) CodeHistory(ctx context.Context) *history.History {
	h := ws.Checkout().History(ctx)
	if h != nil && ws.Outside() {
		h.MemoryIsIn(ws.History(ctx))
	}
	return h
}

// History returns the history of the memory's repository up to HEAD, read within ctx.
// It is nil where there is no repository or no commit.
func (ws *Workspace) History(ctx context.Context) *history.History {
	head, err := ws.Head(ctx)
	if ws.Repo == nil || err != nil || head.Unborn() {
		return nil
	}
	return history.New(ctx, ws.Store, ws.Git(), head)
}

func (ws *Workspace) headTree(ctx context.Context) (*git.Tree, error) {
	head, err := ws.Head(ctx)
	if err != nil {
		return nil, err
	}
	return ws.Git().Tree(ctx, head.Commit)
}

// Committed returns the files that HEAD holds. The workspace must have a repository.
func (ws *Workspace) Committed(ctx context.Context) (memory.Files, error) {
	tree, err := ws.headTree(ctx)
	if err != nil {
		return nil, err
	}
	return memory.InTree(ctx, tree), nil
}

// Guard returns what watches the files that only grow. The workspace must have a
// repository, and the caller holds the lock.
func (ws *Workspace) Guard(ctx context.Context) (*appendonly.Guard, error) {
	tree, err := ws.headTree(ctx)
	if err != nil {
		return nil, err
	}
	return appendonly.Open(ws.Store, tree), nil
}

// DefaultBranch returns the branch that pull requests merge into, or "". The
// workspace must have a repository.
func (ws *Workspace) DefaultBranch(ctx context.Context) (string, error) {
	if ws.Settings.DefaultBranch != "" {
		return ws.Settings.DefaultBranch, nil
	}
	remote, err := ws.PushRemote(ctx)
	if err != nil {
		return "", err
	}
	return ws.Repo.DefaultBranch(ctx, remote)
}

// PushRemote returns the remote that git push would use, or nil.
func (ws *Workspace) PushRemote(ctx context.Context) (*git.Remote, error) {
	if ws.Repo == nil {
		return nil, nil
	}
	head, _ := ws.Head(ctx) // without a branch, the remote is origin or the only one
	return ws.Repo.PushRemote(ctx, head.Branch)
}

// OnSideBranch reports whether HEAD is detached, or on a branch other than the default one.
func (ws *Workspace) OnSideBranch(ctx context.Context) (bool, error) {
	head, err := ws.Head(ctx)
	if ws.Repo == nil || ws.Outside() || err != nil {
		return false, err
	}
	name, err := ws.DefaultBranch(ctx)
	return head.Detached() || name != "" && name != head.Branch, err
}

// WritesAside reports whether writes must keep off the shared files and go to a
// handoff file: on a side branch in the pull-request workflow, on one that only
// inherits those files, and while the owner's wait for init.
func (ws *Workspace) WritesAside(ctx context.Context) (bool, error) {
	if ws.Settings.Workflow != store.PullRequest || ws.Inherits != nil {
		_, err := ws.Head(ctx)
		return ws.Inherits != nil || ws.AwaitsAdoption(), err
	}
	return ws.OnSideBranch(ctx)
}

// OnQuietBranch reports whether HEAD is a branch with no merge, rebase or the like under
// way. The workspace must have a repository.
func (ws *Workspace) OnQuietBranch(ctx context.Context) bool {
	head, headErr := ws.Head(ctx)
	underWay, err := ws.Repo.Operation(ctx)
	return cmp.Or(headErr, err) == nil && !head.Detached() && underWay == git.NoOperation
}
