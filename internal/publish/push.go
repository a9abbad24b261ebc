package publish

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/daybook/daybook/internal/git"
)

// push gets the branch to its remote. It follows commit, which notes the branch.
func (r *run) push(ctx context.Context) error {
	if err := r.findRemote(ctx); err != nil {
		return err
	}
	unlock, err := r.lockSync(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	past, err := r.loadRemoteHistory(ctx)
	if err != nil {
		return err
	}
	defer past.save(past.record)
	return r.pushWithRetries(ctx, past)
}

// findRemote notes where the run's branch is pushed to, and stops the run if
// there is no reason to use the network. It does not read HEAD: that is checked
// after each fetch, before anything is moved or sent.
func (r *run) findRemote(ctx context.Context) (err error) {
	r.remote, err = r.Repo.PushRemote(ctx, r.result.Branch)
	if err != nil {
		return err
	}
	if r.remote == nil {
		return noRemote()
	}
	r.result.Remote, r.result.URL = r.remote.Name, r.remote.URL
	r.rule, err = r.Repo.PushRule(ctx, r.result.Branch)
	if err != nil {
		return err
	}
	r.withheld = r.whyWithheld()
	if r.withheld == nil {
		return nil
	}
	r.Policy = Never
	if r.FastForward {
		return nil
	}
	return r.withheld
}

// whyWithheld returns nil if the branch may be sent. Asking for a push overrules
// push.default, which only says what to do when not asked. It never picks a remote.
func (r *run) whyWithheld() *stop {
	switch limit := r.rule.Limit; {
	case r.Policy == Never:
		return r.pushOff()
	case limit == git.NoLimit, limit == git.OnlyExisting, limit == git.PushNothing && r.Policy == Always:
		return nil
	}
	return r.noDestination()
}

// lockSync lets one process of this repository talk to the remote at a time.
// It is taken before the write lock, never under it.
func (r *run) lockSync(ctx context.Context) (unlock func(), err error) {
	if err := os.MkdirAll(r.StateDir, 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 4*r.Timeout)
	defer cancel()
	lock := flock.New(filepath.Join(r.StateDir, "sync.lock"))
	_, err = lock.TryLockContext(ctx, 10*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, stillSyncing()
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}

// pushWithRetries fetches, catches up and pushes, and starts over for as long as
// each failure is explained by someone else's push.
func (r *run) pushWithRetries(ctx context.Context, past *remoteHistory) error {
	const maxStalls = 5 // failures on the remote's lock after which its branch has not moved
	var pushErr error
	var last position
	for round, stalls := 0, 0; ; round++ {
		began := time.Now()
		tip, err := r.Repo.FetchBranch(ctx, r.remote, r.result.Branch, r.Timeout)
		if err != nil {
			return r.unreachable(err)
		}
		if pushErr != nil && tip == last.remote {
			stalls++
			if stalls > maxStalls || !git.IsLocked(pushErr) {
				return r.refused(ctx, last, pushErr)
			}
		}
		last, err = r.catchUp(ctx, tip, past)
		if err != nil {
			return err
		}
		pushErr = r.send(ctx, last, past)
		if pushErr == nil {
			return nil
		}
		if errors.Is(pushErr, git.ErrTimeout) {
			return r.pushFailed(pushErr)
		}
		if err := pause(ctx, backoff(round, time.Since(began), pushErr)); err != nil {
			return err
		}
		if err := r.observe(ctx, past); err != nil {
			return err
		}
	}
}

// backoff returns the longest wait after a push that failed. Of the attempts that overlap
// only one lands, so each loss spreads the next over more times what an attempt takes.
func backoff(round int, attempt time.Duration, cause error) time.Duration {
	const least, most = 20 * time.Millisecond, 30 * time.Second
	if !git.IsRace(cause) {
		return least
	}
	return max(least, min(most, attempt<<min(round+1, 6)))
}

// pause waits for a random part of limit, so that sessions which collided
// do not retry together.
func pause(ctx context.Context, limit time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(rand.N(limit)):
		return nil
	}
}

// send pushes the commit that was checked, whatever the branch holds by now.
func (r *run) send(ctx context.Context, p position, past *remoteHistory) error {
	create := p.remote == "" && r.Policy == Always && !p.head.Unborn()
	if len(p.outgoing) == 0 && !create {
		r.result.Pushed = p.remote != ""
		return nil
	}
	if err := r.pushCommit(ctx, p.head.Branch, p.head.Commit); err != nil {
		return err
	}
	past.record = record{Shared: p.head.Commit, Pushed: p.head.Commit}
	r.result.Pushed, r.result.Sent = true, len(p.outgoing)
	return nil
}

func (r *run) pushCommit(ctx context.Context, branch, commit string) error {
	timeout := r.Timeout
	hooked, err := r.Repo.HasHook(ctx, "pre-push")
	if err != nil {
		return err
	}
	if hooked {
		timeout *= 10 // such a hook often runs the tests
	}
	return r.Repo.Push(ctx, r.remote, branch, commit, timeout)
}
