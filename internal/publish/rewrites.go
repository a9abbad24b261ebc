package publish

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/daybook/daybook/internal/git"
)

// remoteHistory is where the remote branch has been before this run. The
// tracking ref alone cannot show a rewind, because any fetch overwrites it. Its
// reflog can, and a record of our own covers repositories that keep no reflog.
type remoteHistory struct {
	record   record
	file     string
	tracked  string         // the tracking ref before the latest fetch
	seen     []git.RefValue // its reflog then; a value read later could be newer than the fetch
	upstream bool           // the branch is set to follow the remote branch of the same name
}

// record is what daybook keeps on disk about one remote branch.
type record struct {
	Shared string // the last commit seen on both branches
	Pushed string // the last commit that daybook pushed
}

func (r *run) loadRemoteHistory(ctx context.Context) (*remoteHistory, error) {
	config, err := r.Repo.Config(ctx)
	if err != nil {
		return nil, err
	}
	branch := r.result.Branch
	tracking := r.remote.TrackingRef(branch)
	sum := sha256.Sum256([]byte(r.remote.URL + "\x00" + tracking))
	p := &remoteHistory{
		file:     filepath.Join(r.StateDir, "remotes", fmt.Sprintf("%x.json", sum[:8])),
		upstream: config.Get("branch."+branch+".remote") == r.remote.Name && config.Get("branch."+branch+".merge") == "refs/heads/"+branch,
	}
	data, _ := os.ReadFile(p.file)
	if err := json.Unmarshal(data, &p.record); err != nil {
		p.record = record{} // missing or damaged: the reflog still serves
	}
	return p, r.observe(ctx, p)
}

// observe notes the tracking ref and its earlier values. Call it before each fetch.
func (r *run) observe(ctx context.Context, p *remoteHistory) (err error) {
	tracking := r.remote.TrackingRef(r.result.Branch)
	p.tracked, err = r.Repo.Ref(ctx, tracking)
	if err != nil {
		return err
	}
	p.seen, err = r.Repo.RefLog(ctx, tracking)
	return err
}

// save writes the record if it differs from the one loaded. It is best effort:
// failing to write it must not fail a push that worked.
func (p *remoteHistory) save(loaded record) {
	if p.record == loaded {
		return
	}
	data, _ := json.Marshal(p.record) // strings always encode
	if err := os.MkdirAll(filepath.Dir(p.file), 0o700); err == nil {
		_ = os.WriteFile(p.file, data, 0o600)
	}
}

// existed reports whether a branch that the remote lacks was there once. A
// clone of an empty repository has an upstream that never existed.
func (p *remoteHistory) existed(now position) bool {
	seenBefore := p.tracked != "" || p.record.Shared != ""
	return seenBefore || p.upstream && now.others > 0
}

// checkRewrites stops a run that would undo someone's rewriting of history.
func (r *run) checkRewrites(ctx context.Context, now position, p *remoteHistory) error {
	if now.remote == "" || now.head.Unborn() {
		return nil
	}
	wasRemote := map[string]bool{p.tracked: true, p.record.Shared: true}
	for _, value := range p.seen {
		wasRemote[value.Commit] = true
	}
	if lost := firstIn(now.outgoing, wasRemote); lost != "" {
		p.record.Shared = lost
		return r.rewound(lost)
	}
	if !now.remoteAhead() {
		p.record.Shared = now.remote
		return nil
	}
	return r.checkDropped(ctx, now, p)
}

// checkDropped looks among the remote's commits for those that this branch had
// and has since dropped, by a rebase or a reset. Catching up would undo that.
func (r *run) checkDropped(ctx context.Context, now position, p *remoteHistory) error {
	held, err := r.Repo.RefLog(ctx, "refs/heads/"+now.head.Branch)
	if err != nil {
		return err
	}
	incoming, err := r.history.Range(ctx, now.remote, now.head.Commit)
	if err != nil {
		return err
	}
	lastHeld := map[string]int{}
	for i, value := range held {
		lastHeld[value.Commit] = i
	}
	for i, c := range incoming {
		at, wasHeld := lastHeld[c.ID]
		if !wasHeld {
			continue
		}
		rebased := slices.ContainsFunc(held[at+1:], func(v git.RefValue) bool { return v.ByRewrite })
		squashed := slices.ContainsFunc(now.outgoing, c.SameFiles)
		if len(now.outgoing) > 0 && (rebased || squashed) {
			newer := slices.DeleteFunc(incoming[:i], func(theirs git.Commit) bool {
				return len(theirs.Parents) > 1 || slices.ContainsFunc(now.outgoing, theirs.SameWork)
			})
			return r.rewritten(now.remote, newer)
		}
		break
	}
	if slices.ContainsFunc(held, func(v git.RefValue) bool { return v.ByRewrite }) {
		if err := r.checkRebasedFurther(ctx, now, incoming); err != nil {
			return err
		}
	}

	// Otherwise look for a reset: a commit that this branch pushed and no longer
	// has. A push from another local branch does not count.
	pushed := map[string]bool{p.record.Pushed: true}
	for _, value := range p.seen {
		if _, wasHeld := lastHeld[value.Commit]; value.ByPush && wasHeld {
			pushed[value.Commit] = true
		}
	}
	if lost := firstIn(incoming, pushed); lost != "" {
		return r.reset(lost, now.remote)
	}
	return nil
}

// checkRebasedFurther stops where someone else has rebased the branch too, and the user
// has rebased it onto newer commits. A rebase onto the remote's branch would copy those.
func (r *run) checkRebasedFurther(ctx context.Context, now position, incoming []git.Commit) error {
	haveToo := func(theirs git.Commit) bool { return slices.ContainsFunc(now.outgoing, theirs.SameWork) }
	if !slices.ContainsFunc(incoming, haveToo) {
		return nil
	}
	tips, err := r.Repo.TrackedTips(ctx, r.remote)
	if err != nil {
		return err
	}
	delete(tips, now.head.Branch)
	elsewhere := slices.Collect(maps.Values(tips))
	own, err := r.history.Range(ctx, now.head.Commit, append(elsewhere, now.remote)...)
	if err != nil || len(own) == len(now.outgoing) {
		return err
	}
	newer := slices.DeleteFunc(slices.Clone(incoming), func(theirs git.Commit) bool { return len(theirs.Parents) > 1 || haveToo(theirs) })
	return r.rewritten(now.remote, newer)
}

func firstIn(commits []git.Commit, set map[string]bool) string {
	for _, c := range commits {
		if set[c.ID] {
			return c.ID
		}
	}
	return ""
}
