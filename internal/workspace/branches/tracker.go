package branches

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/workspace/history"
	"github.com/daybook/daybook/internal/workspace/local"
)

// branchTracker works out whether the handoffs of side branches have reached the
// default branch, or still can.
type branchTracker struct {
	*Others
	// defaultTips holds the tips of the default branch: the local one and the remote's,
	// or the newer alone if it contains the other.
	defaultTips  []string
	sideBranches []git.Branch
	// deleted holds, by name, the last tip of each branch that the remote has deleted.
	deleted map[string]string
	// endings and blobs keep the answers of ending and read.
	endings map[string]string
	blobs   map[string][]byte
	// failed is the first error. After one, no answer can be trusted.
	failed error
}

// newBranchTracker returns nil if there is no default branch to arrive at.
func newBranchTracker(o *Others, deleted map[string]string) *branchTracker {
	if o == nil {
		return nil
	}
	t := &branchTracker{Others: o, deleted: deleted, endings: map[string]string{}, blobs: map[string][]byte{}}
	name, err := o.ws.DefaultBranch(o.ctx)
	branches, listErr := o.git.Branches(o.ctx, time.Time{}, 0)
	for _, b := range branches {
		if b.ShortName() == name {
			t.addDefaultTip(b.Commit)
		} else {
			t.sideBranches = append(t.sideBranches, b)
		}
	}
	if err != nil || listErr != nil || len(t.defaultTips) == 0 {
		return nil
	}
	return t
}

// addDefaultTip keeps only the tips that no other contains.
func (t *branchTracker) addDefaultTip(commit string) {
	if slices.ContainsFunc(t.defaultTips, func(tip string) bool { return t.contains(tip, commit) }) {
		return
	}
	t.defaultTips = slices.DeleteFunc(t.defaultTips, func(tip string) bool { return t.contains(commit, tip) })
	t.defaultTips = append(t.defaultTips, commit)
}

func (t *branchTracker) check(err error) { t.failed = cmp.Or(t.failed, err) }

func (t *branchTracker) contains(tip, commit string) bool {
	if tip == commit {
		return true
	}
	base, err := t.ws.Repo.MergeBase(t.ctx, tip, commit)
	t.check(err)
	return base == commit
}

func (t *branchTracker) entry(commit, path string) (e git.Entry) {
	tree, err := t.git.Tree(t.ctx, commit)
	if err == nil {
		e, err = tree.Entry(t.ctx, path)
	}
	t.check(err)
	return e
}

func (t *branchTracker) read(commit, path string) []byte {
	e := t.entry(commit, path)
	if _, known := t.blobs[e.ID]; !known && e.Mode.IsFile() {
		data, err := t.git.Blob(t.ctx, e.ID, store.MaxFile)
		t.blobs[e.ID] = data
		t.check(err)
	}
	return t.blobs[e.ID]
}

// arrived reports whether the default branch has a block, or has folded its file.
func (t *branchTracker) arrived(c local.Copy) bool {
	name := []byte(strings.TrimPrefix(c.File, t.ws.Path(store.Sessions)+"/"))
	return slices.ContainsFunc(t.defaultTips, func(tip string) bool {
		return hasBlock(t.read(tip, c.File), c.ID) || bytes.Contains(t.read(tip, t.ws.Path(store.Folded)), name)
	})
}

// since returns the default branch's latest commits that a commit lacks, or just
// the latest if that commit is "" or is no more.
func (t *branchTracker) since(commit string) (commits []git.Commit) {
	for _, tip := range t.defaultTips {
		found, err := t.git.Commits(t.ctx, git.Query{From: tip, After: commit, Limit: history.MaxCommits})
		if err != nil {
			found, err = t.git.Commits(t.ctx, git.Query{From: tip, Limit: history.MaxCommits})
		}
		t.check(err)
		commits = append(commits, found...)
	}
	return commits
}

// stranded says why a block that has not arrived never will, or returns "".
func (t *branchTracker) stranded(c local.Copy) string {
	branch := cmp.Or(c.Branch, "a detached HEAD")
	if slices.ContainsFunc(t.since(c.Base), func(old git.Commit) bool { return hasBlock(t.read(old.ID, c.File), c.ID) }) {
		return "the merge of " + branch + " was reverted"
	}
	why, exists := "", false
	for _, b := range t.sideBranches {
		exists = exists || b.Name == c.Branch
		if !hasBlock(t.read(b.Commit, c.File), c.ID) {
			continue
		}
		if _, known := t.endings[b.Name]; !known {
			t.endings[b.Name] = t.ending(b)
		}
		if t.endings[b.Name] == "" {
			return ""
		}
		why = cmp.Or(why, b.ShortName()+" "+t.endings[b.Name])
	}
	switch {
	case why != "" || exists || t.checkedOut(c):
		return why
	case c.Branch == "":
		return "no branch holds it"
	}
	return c.Branch + " was deleted"
}

// checkedOut reports whether a working tree has a block, and so may yet commit it.
func (t *branchTracker) checkedOut(c local.Copy) bool {
	return slices.ContainsFunc(t.ws.Repo.Worktrees(), func(tree *git.Repo) bool {
		log, _ := t.ws.At(tree.Root).Read(c.File)
		return hasBlock(log, c.ID)
	})
}

// ending says how a branch's life has ended, or returns "" if it goes on. It has
// ended if its work is merged and only daybook has committed to it since.
func (t *branchTracker) ending(b git.Branch) string {
	own, err := t.git.Range(t.ctx, b.Commit, t.defaultTips...)
	t.check(err)
	switch {
	case t.merged(b, own):
		return "was merged before it"
	case t.deleted[b.Name] == b.Commit:
		return "was deleted on the remote"
	}
	return ""
}

// merged looks for the last of a branch's own work in the default branch: by
// content, which finds a squash or a rebase, and then by commit.
func (t *branchTracker) merged(b git.Branch, own []git.Commit) bool {
	for _, c := range own {
		if c.Session() != "" && t.logsArrived(c) {
			return true
		}
		if c.Session() == "" && c.Trailer(git.FoldTrailer) == "" && len(c.Parents) < 2 {
			return t.codeArrived(c)
		}
	}
	// All of its commits are in the default branch, which is also true of a branch that
	// was only just made. The reflog tells whether it has made any of them.
	log, err := t.ws.Repo.RefLog(t.ctx, "refs/heads/"+b.ShortName())
	t.check(err)
	log = slices.DeleteFunc(log, func(value git.RefValue) bool {
		return !value.ByCommit || slices.ContainsFunc(own, func(c git.Commit) bool { return c.ID == value.Commit })
	})
	return len(log) > 0 && slices.ContainsFunc(t.since(""), func(c git.Commit) bool {
		return slices.ContainsFunc(log, func(value git.RefValue) bool { return value.Commit == c.ID })
	})
}

// logsArrived reports whether the default branch has the last block that a commit logged.
func (t *branchTracker) logsArrived(c git.Commit) bool {
	edits, err := t.git.Edits(t.ctx, c)
	tree, treeErr := t.git.Tree(t.ctx, c.ID)
	t.check(cmp.Or(err, treeErr))
	if t.failed != nil {
		return false
	}
	m := t.ws.StoredIn(memory.InTree(t.ctx, tree))
	return slices.ContainsFunc(edits, func(e git.Edit) bool {
		if !t.ws.IsLog(e.Path) {
			return false
		}
		return slices.ContainsFunc(m.Blocks(e.Path), func(b memory.Block) bool {
			return b.ID != "" && !hasBlock(t.read(c.Parent(), e.Path), b.ID) && t.arrived(local.Copy{ID: b.ID, File: e.Path})
		})
	})
}

// codeArrived reports whether the default branch has, at some commit, had each
// file that a branch changed up to c as c has it.
func (t *branchTracker) codeArrived(c git.Commit) bool {
	base, err := t.ws.Repo.MergeBase(t.ctx, t.defaultTips[len(t.defaultTips)-1], c.ID)
	edits, diffErr := t.git.Diff(t.ctx, base, c.ID)
	t.check(cmp.Or(err, diffErr))
	edits = slices.DeleteFunc(edits, func(e git.Edit) bool { return t.ws.Owns(e.Path) })
	return len(edits) > 0 && slices.ContainsFunc(t.since(c.ID), func(there git.Commit) bool {
		return !slices.ContainsFunc(edits, func(e git.Edit) bool { return t.entry(there.ID, e.Path).ID != e.New.ID })
	})
}
