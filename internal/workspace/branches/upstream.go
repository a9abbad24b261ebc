package branches

import (
	"bytes"
	"cmp"

	"github.com/daybook/daybook/internal/memory"
)

// Upstream returns the branch of the same name on a remote, as last fetched.
func (o *Others) Upstream() (name, commit string) {
	if o.head.Detached() {
		return "", ""
	}
	// Reading the configuration takes a process, and one remote leaves no choice.
	remotes := o.ws.Repo.RemoteNames()
	if len(remotes) == 1 {
		commit, _ = o.ws.Repo.Ref(o.ctx, "refs/remotes/"+remotes[0]+"/"+o.head.Branch)
		return remotes[0] + "/" + o.head.Branch, commit
	}
	if remote, err := o.ws.Repo.PushRemote(o.ctx, o.head.Branch); err == nil && remote != nil {
		commit, _ = o.ws.Repo.Ref(o.ctx, remote.TrackingRef(o.head.Branch))
		return remote.Name + "/" + o.head.Branch, commit
	}
	return "", ""
}

// Ahead is an upstream commit that HEAD lacks, and the last one that they share.
type Ahead struct{ Name, Commit, Base string }

// Ahead returns the zero value unless the upstream has commits that HEAD lacks.
func (o *Others) Ahead() Ahead {
	name, commit := o.Upstream()
	if commit == "" || commit == o.head.Commit {
		return Ahead{}
	}
	base, err := o.ws.Repo.MergeBase(o.ctx, o.head.Commit, commit)
	if err != nil || base == commit {
		return Ahead{}
	}
	return Ahead{name, commit, base}
}

// WithUpstream returns the checkout's files merged with what the upstream has
// changed in memory, or nil if that adds nothing. unread names what could not be
// read or merged, as in a partial clone that has not fetched it.
func (o *Others) WithUpstream(up Ahead) (files memory.Files, unread []string) {
	if up.Commit == "" {
		return nil, nil
	}
	edits, diffErr := o.git.DiffIn(o.ctx, up.Base, up.Commit, o.ws.Owned())
	base, baseErr := o.git.Tree(o.ctx, up.Base)
	tip, tipErr := o.git.Tree(o.ctx, up.Commit)
	if cmp.Or(diffErr, baseErr, tipErr) != nil {
		return nil, []string{"its files"}
	}
	over := map[string][]byte{}
	for _, e := range edits {
		if !o.ws.Owns(e.Path) {
			continue
		}
		was, errBase := memory.InTree(o.ctx, base).Read(e.Path)
		theirs, errTheirs := memory.InTree(o.ctx, tip).Read(e.Path)
		ours, errOurs := o.ws.Files().Read(e.Path)
		merged, err := memory.Merge(o.ws.Role(e.Path), o.ws.Options(), was, ours, theirs)
		if cmp.Or(errBase, errTheirs, errOurs, err) != nil || merged.Conflict {
			unread = append(unread, e.Path)
		} else if !bytes.Equal(merged.Text, ours) {
			over[e.Path] = merged.Text
		}
	}
	if len(over) == 0 {
		return nil, unread
	}
	return memory.Overlay{Under: o.ws.Visible(), Over: over}, unread
}
