package protocol

import (
	"bytes"
	"cmp"
	"context"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
)

// tips returns the branches that were worked on lately, newest first.
func (h *History) tips() []git.Branch {
	const recentDays, most = 14, 40
	if h.branches == nil {
		found, _ := h.Git.Branches(h.ctx, h.store.Now.AddDate(0, 0, -recentDays), most) // then there are none to read
		h.branches = append([]git.Branch{}, found...)
	}
	return h.branches
}

// upstream returns the branch of the same name on a remote, as last fetched.
func (h *History) upstream() (name, commit string) {
	if h.Head.Detached() {
		return "", ""
	}
	// Reading the configuration takes a process, and one remote leaves no choice.
	remotes := h.store.Repo.RemoteNames()
	if len(remotes) == 1 {
		commit, _ = h.store.Repo.Ref(h.ctx, "refs/remotes/"+remotes[0]+"/"+h.Head.Branch)
		return remotes[0] + "/" + h.Head.Branch, commit
	}
	if remote, err := h.store.Repo.PushRemote(h.ctx, h.Head.Branch); err == nil && remote != nil {
		commit, _ = h.store.Repo.Ref(h.ctx, remote.TrackingRef(h.Head.Branch))
		return remote.Name + "/" + h.Head.Branch, commit
	}
	return "", ""
}

// ahead is an upstream commit that HEAD lacks, and the last one that they share.
type ahead struct{ name, commit, base string }

// ahead returns the zero value unless the upstream has commits that HEAD lacks.
func (h *History) ahead() ahead {
	name, commit := h.upstream()
	if commit == "" || commit == h.Head.Commit {
		return ahead{}
	}
	base, err := h.store.Repo.MergeBase(h.ctx, h.Head.Commit, commit)
	if err != nil || base == commit {
		return ahead{}
	}
	return ahead{name, commit, base}
}

// withUpstream returns the checkout's files merged with what the upstream has
// changed in memory, or nil if that adds nothing. unread names what could not be
// read or merged, as in a partial clone that has not fetched it.
func (h *History) withUpstream(up ahead) (files memory.Files, unread []string) {
	if up.commit == "" {
		return nil, nil
	}
	edits, diffErr := h.Git.DiffIn(h.ctx, up.base, up.commit, h.store.Owned())
	base, baseErr := h.Git.Tree(h.ctx, up.base)
	tip, tipErr := h.Git.Tree(h.ctx, up.commit)
	if cmp.Or(diffErr, baseErr, tipErr) != nil {
		return nil, []string{"its files"}
	}
	over := map[string][]byte{}
	for _, e := range edits {
		if !h.store.Owns(e.Path) {
			continue
		}
		was, errBase := memory.InTree(h.ctx, base).Read(e.Path)
		theirs, errTheirs := memory.InTree(h.ctx, tip).Read(e.Path)
		ours, errOurs := h.store.Read(e.Path)
		merged, err := memory.Merge(h.store.Role(e.Path), h.store.Options(), was, ours, theirs)
		if cmp.Or(errBase, errTheirs, errOurs, err) != nil || merged.Conflict {
			unread = append(unread, e.Path)
		} else if !bytes.Equal(merged.Text, ours) {
			over[e.Path] = merged.Text
		}
	}
	if len(over) == 0 {
		return nil, unread
	}
	return memory.Overlay{Under: h.store, Over: over}, unread
}

// fetchContents gets the memory files that a briefing reads from other commits,
// which a partial clone does not fetch with them.
func fetchContents(ctx context.Context, s *store.Store) {
	if s.Repo.PartialFetches() == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, fetchTime)
	defer cancel()
	h := OpenHistory(ctx, s)
	if h == nil {
		return
	}
	defer h.Close()
	h.Git = s.Repo.FetchingHistory(fetchTime)
	h.withUpstream(h.ahead())
	h.Unmerged(memory.Open(s.Layout, s, s.Options()))
}
