package publish

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/daybook/daybook/internal/git"
)

// catchUp returns a position that may be pushed, moving the branch onto the
// remote's tip if need be. After any change to HEAD it checks everything afresh.
func (r *run) catchUp(ctx context.Context, tip string, past *remoteHistory) (position, error) {
	const maxRecommits = 20
	for recommits := 0; ; {
		p, err := r.checkPosition(ctx, tip, past)
		if err != nil || !r.mustMove(p) {
			return p, err
		}
		err = r.moveOnto(ctx, p)
		if blocked, ok := errors.AsType[*git.BlockedError](err); ok {
			recommits++
			if recommits > maxRecommits {
				return p, r.blocked(blocked.Paths)
			}
			err = r.unblock(ctx, p.head, blocked.Paths)
		}
		if err != nil && !errors.Is(err, git.ErrHeadMoved) {
			return p, err
		}
	}
}

// mustMove reports whether the branch has to go onto the remote's tip: to push
// on top of it, or because a fast-forward was asked for.
func (r *run) mustMove(p position) bool {
	return p.remoteAhead() && (len(p.outgoing) > 0 || r.FastForward)
}

// checkPosition reads HEAD, compares it with the remote's tip, and fails if the
// branch may not be moved or pushed from there.
func (r *run) checkPosition(ctx context.Context, tip string, past *remoteHistory) (position, error) {
	head, err := r.head(ctx)
	if err != nil {
		return position{}, err
	}
	p, err := r.locate(ctx, head, tip, func() (map[string]string, error) {
		tips, err := r.Repo.LiveTips(ctx, r.remote, r.Timeout)
		if err != nil {
			return nil, r.unreachable(err)
		}
		return tips, nil
	})
	if err != nil {
		return p, err
	}
	if r.stood == "" && len(p.outgoing) > 0 {
		r.stood = p.outgoing[len(p.outgoing)-1].Parent()
	}
	if r.withheld != nil && len(p.outgoing) > 0 {
		r.result.noteUsers(p)
		return p, r.withheld
	}
	return p, r.permit(ctx, p, past)
}

// unblock deals with memory that another session in this checkout has just
// written. It returns nil if HEAD has changed, so that another try may work.
func (r *run) unblock(ctx context.Context, was git.Head, paths []string) error {
	if slices.ContainsFunc(paths, func(path string) bool { return !r.Owns(path) }) {
		return r.blocked(paths)
	}
	// A fold commit must hold nothing but the fold. The lock is not lent again,
	// or a hook that writes after each commit would block the branch for ever.
	if r.Kind != Fold {
		if err := r.commit(ctx, keepLock); err != nil {
			return err
		}
	}
	// Otherwise that session gets a moment to commit by itself.
	for range 10 {
		if head, err := r.Repo.Head(ctx); err != nil || head != was {
			return err
		}
		if err := pause(ctx, 100*time.Millisecond); err != nil {
			return err
		}
	}
	return r.blocked(paths)
}

// moveOnto replays the outgoing commits on the remote's tip, and moves the branch there.
func (r *run) moveOnto(ctx context.Context, p position) error {
	tip, err := r.replay(ctx, p)
	if err != nil {
		return err
	}
	err = r.locked(ctx, func() error {
		return r.history.Move(ctx, r.StateDir, git.Move{Branch: p.head.Branch, From: p.head.Commit, To: tip})
	})
	if err != nil {
		return err
	}
	if len(p.outgoing) == 0 {
		r.result.FastForwarded = true
		return nil
	}
	r.result.Replayed = true
	if r.result.Commit != "" {
		r.result.Commit = tip
	}
	return nil
}
