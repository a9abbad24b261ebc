// Package publish commits daybook's files and gets them to the remote without
// touching the user's own work. It knows nothing about what the files hold:
// callbacks say which are daybook's and how two versions merge.
//
// Begin with Sync. It commits (commit.go), then fetches and pushes (push.go).
// If the remote is ahead it rebuilds daybook's commits there (replay.go) and
// moves the branch (catchup.go). If it refuses them, they may go to a branch of
// their own (divert.go). stops.go words each reason to stop short.
//
// Nothing here returns an error. Every outcome, good or bad, is a Result that
// can be shown as it is.
package publish

import (
	"context"
	"errors"
	"time"

	"github.com/daybook/daybook/internal/git"
)

// Policy says when to push.
type Policy int

const (
	// Auto pushes when only daybook's commits would go out.
	Auto Policy = iota
	// Always also sends the user's commits, and recreates a deleted branch.
	Always
	// Never does not push.
	Never
)

// Kind is the kind of commit to make, which its trailer records.
type Kind int

const (
	// Session is an ordinary commit of memory.
	Session Kind = iota
	// Fold holds what Options.Fold derives from the commit before it.
	Fold
	// Setup may also hold the paths of Options.OwnsSetup.
	Setup
)

// Files is new content by path, as git will store it. nil content deletes the file.
type Files map[string][]byte

// MergeFunc merges one of daybook's commits (ours, whose parent is base) into
// the remote's side (theirs). paths are those that the two changed differently;
// any side may lack one. The answer must cover all of them. It may set further
// paths of daybook's, and then replaces either side's change to them. An error
// is a conflict for a person to settle.
type MergeFunc func(ctx context.Context, base, ours, theirs *git.Tree, paths []string) (Files, error)

// ErrMoved is what a MergeFunc returns if the remote's side keeps its memory elsewhere now.
var ErrMoved = errors.New("the memory has been moved out of the repository there")

// FoldFunc returns what folding changes in tree, and a summary for the commit,
// or no files if there is nothing to fold.
type FoldFunc func(ctx context.Context, tree *git.Tree) (files Files, summary string, err error)

// DivertFunc is given commits that the remote's branch refuses, oldest first, and that
// branch's tip. It returns a new branch and the files with which that says the same, or
// no branch if there is none to make.
type DivertFunc func(ctx context.Context, h *git.History, refused []git.Commit, tip string) (branch string, files Files, err error)

// Options says what to publish. Paths are relative to the repository root.
type Options struct {
	Repo     *git.Repo // nil when there is no repository
	StateDir string    // for locks and records; shared by linked worktrees

	// Paths are the files and folders to commit. Those that are unchanged,
	// absent or not daybook's are passed over.
	Paths []string
	// Core are the files that stand for the memory as a whole. If git ignores them
	// all, nothing is committed, since the other files repeat what they say.
	Core    []string
	Summary string
	Session string
	Kind    Kind
	// Code is the commit of the code, for memory that is in a repository of its own.
	Code string
	// Alone is set for such a repository, in which the user runs no git push.
	Alone bool
	// Word makes a commit message of a summary and daybook's trailers. nil joins them.
	Word func(ctx context.Context, summary, trailers string) string
	// Retry is the command that advice names for going on. "" is `daybook sync`.
	Retry string

	Policy Policy
	// FastForward moves the branch even if only the remote has new commits.
	FastForward bool
	// FoldNewTip also folds what arrives from the remote, whenever the branch moves.
	FoldNewTip bool
	// Timeout bounds each network call; 0 is 30 seconds. A push that runs a
	// pre-push hook gets ten times as long.
	Timeout time.Duration

	Owns      func(path string) bool // daybook's files; required
	OwnsSetup func(path string) bool // what else a Setup commit may hold
	Merge     MergeFunc
	// Fold recomputes a Fold commit on the remote's tip, since such a commit is
	// never replayed. Pass it on every branch: it runs only when needed.
	Fold FoldFunc
	// Divert, if set, gets daybook's commits past a protected branch.
	Divert DivertFunc
	// Scan checks a file for secrets. An error stops the commit, and the push of
	// any daybook commit that holds the file.
	Scan func(path string, content []byte) error
	// Vanished returns the history that a commit of the changed files would drop,
	// each piece in a few words. Any stops the commit.
	Vanished func(ctx context.Context, changed []string) ([]string, error)
	// Lend lets a daybook in one of git's commit hooks write under the lock that
	// this run holds, until takeBack is called.
	Lend func() (takeBack func())
	// Lock takes the store's write lock. It is held while committing and while
	// moving the branch, not while fetching or pushing. The caller must not hold it.
	Lock func(ctx context.Context) (unlock func(), err error)
}

// Commit commits the changed files among o.Paths. It uses no network.
func Commit(ctx context.Context, o Options) Result {
	return perform(o, func(r *run) error { return r.commit(ctx, lendLock) })
}

// Sync is Commit and then a push, after replaying on a remote that is ahead.
// If another session writes to o.Paths in between, which would keep the branch
// from moving, Sync commits that too.
func Sync(ctx context.Context, o Options) Result {
	return perform(o, func(r *run) error {
		if err := r.commit(ctx, lendLock); err != nil {
			return err
		}
		return r.push(ctx)
	})
}

// Recover finishes a move of the branch that was killed part-way. Commit and
// Sync do so themselves, but a writer should call it before it reads the
// memory files. With nothing to do it starts no process. The caller may
// hold the write lock.
func Recover(ctx context.Context, repo *git.Repo, stateDir string) error {
	if repo == nil {
		return nil
	}
	return repo.FinishMove(ctx, stateDir)
}

// FastForward moves the branch to a commit that descends from HEAD, under the write lock.
func FastForward(ctx context.Context, o Options, from git.Head, to string) Result {
	return perform(o, func(r *run) error {
		return r.locked(ctx, func() error {
			return r.history.Move(ctx, r.StateDir, git.Move{Branch: from.Branch, From: from.Commit, To: to})
		})
	})
}
