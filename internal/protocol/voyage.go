package protocol

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
)

// voyage works out where the handoffs of side branches have got to.
type voyage struct {
	*History
	// homes holds the tips of the default branch: the local one and the remote's,
	// or the newer alone if it contains the other.
	homes   []string
	others  []git.Branch
	gone    map[string]string
	endings map[string]string
	blobs   map[string][]byte
	// failed is the first error. After one, no answer can be trusted.
	failed error
}

// openVoyage returns nil if there is no default branch to arrive at.
func openVoyage(h *History, gone map[string]string) *voyage {
	if h == nil {
		return nil
	}
	v := &voyage{History: h, gone: gone, endings: map[string]string{}, blobs: map[string][]byte{}}
	name, err := DefaultBranch(h.ctx, h.store, h.Head.Branch)
	branches, listErr := h.Git.Branches(h.ctx, time.Time{}, 0)
	for _, b := range branches {
		if shortName(b) != name {
			v.others = append(v.others, b)
		} else if !slices.ContainsFunc(v.homes, func(home string) bool { return v.contains(home, b.Commit) }) {
			v.homes = append(slices.DeleteFunc(v.homes, func(home string) bool { return v.contains(b.Commit, home) }), b.Commit)
		}
	}
	if err != nil || listErr != nil || len(v.homes) == 0 {
		return nil
	}
	return v
}

func shortName(b git.Branch) string {
	if _, name, _ := strings.Cut(b.Name, "/"); b.Remote {
		return name
	}
	return b.Name
}

func (v *voyage) check(err error) { v.failed = cmp.Or(v.failed, err) }

func (v *voyage) contains(tip, commit string) bool {
	if tip == commit {
		return true
	}
	base, err := v.store.Repo.MergeBase(v.ctx, tip, commit)
	v.check(err)
	return base == commit
}

func (v *voyage) entry(commit, path string) (e git.Entry) {
	tree, err := v.Git.Tree(v.ctx, commit)
	if err == nil {
		e, err = tree.Entry(v.ctx, path)
	}
	v.check(err)
	return e
}

func (v *voyage) read(commit, path string) []byte {
	e := v.entry(commit, path)
	if _, known := v.blobs[e.ID]; !known && e.Mode.IsFile() {
		data, err := v.Git.Blob(v.ctx, e.ID, store.MaxFile)
		v.blobs[e.ID] = data
		v.check(err)
	}
	return v.blobs[e.ID]
}

func hasBlock(log []byte, id string) bool { return bytes.Contains(log, []byte(" id="+id+" ")) }

// arrived reports whether the default branch has a block, or has folded its file.
func (v *voyage) arrived(c local.Copy) bool {
	name := []byte(strings.TrimPrefix(c.File, v.store.Path(store.Sessions)+"/"))
	return slices.ContainsFunc(v.homes, func(home string) bool {
		return hasBlock(v.read(home, c.File), c.ID) || bytes.Contains(v.read(home, v.store.Path(store.Folded)), name)
	})
}

// since returns the default branch's latest commits that a commit lacks, or just
// the latest if that commit is "" or is no more.
func (v *voyage) since(commit string) (commits []git.Commit) {
	for _, home := range v.homes {
		found, err := v.Git.Commits(v.ctx, git.Query{From: home, After: commit, Limit: maxCommits})
		if err != nil {
			found, err = v.Git.Commits(v.ctx, git.Query{From: home, Limit: maxCommits})
		}
		v.check(err)
		commits = append(commits, found...)
	}
	return commits
}

// stranded says why a block that has not arrived never will, or returns "".
func (v *voyage) stranded(c local.Copy) string {
	branch := cmp.Or(c.Branch, "a detached HEAD")
	if slices.ContainsFunc(v.since(c.Base), func(old git.Commit) bool { return hasBlock(v.read(old.ID, c.File), c.ID) }) {
		return "the merge of " + branch + " was reverted"
	}
	why, exists := "", false
	for _, b := range v.others {
		if exists = exists || b.Name == c.Branch; !hasBlock(v.read(b.Commit, c.File), c.ID) {
			continue
		}
		if _, known := v.endings[b.Name]; !known {
			v.endings[b.Name] = v.ending(b)
		}
		if v.endings[b.Name] == "" {
			return ""
		}
		why = cmp.Or(why, shortName(b)+" "+v.endings[b.Name])
	}
	switch {
	case why != "" || exists || v.checkedOut(c):
		return why
	case c.Branch == "":
		return "no branch holds it"
	}
	return c.Branch + " was deleted"
}

// checkedOut reports whether a working tree has a block, and so may yet commit it.
func (v *voyage) checkedOut(c local.Copy) bool {
	return slices.ContainsFunc(v.store.Repo.Worktrees(), func(tree *git.Repo) bool {
		log, _ := v.store.At(tree.Root).Read(c.File)
		return hasBlock(log, c.ID)
	})
}

// ending says how a branch's life has ended, or returns "" if it goes on. It has
// ended if its work is merged and only daybook has committed to it since.
func (v *voyage) ending(b git.Branch) string {
	own, err := v.Git.Range(v.ctx, b.Commit, v.homes...)
	v.check(err)
	switch {
	case v.merged(b, own):
		return "was merged before it"
	case v.gone[b.Name] == b.Commit:
		return "was deleted on the remote"
	}
	return ""
}

// merged looks for the last of a branch's own work in the default branch: by
// content, which finds a squash or a rebase, and then by commit.
func (v *voyage) merged(b git.Branch, own []git.Commit) bool {
	for _, c := range own {
		if c.Session() != "" && v.logsArrived(c) {
			return true
		}
		if c.Session() == "" && c.Trailer(git.FoldTrailer) == "" && len(c.Parents) < 2 {
			return v.codeArrived(c)
		}
	}
	// A new branch also stands on the default one's commits, but did not make them.
	log, err := v.store.Repo.RefLog(v.ctx, "refs/heads/"+shortName(b))
	v.check(err)
	log = slices.DeleteFunc(log, func(value git.RefValue) bool {
		return !value.ByCommit || slices.ContainsFunc(own, func(c git.Commit) bool { return c.ID == value.Commit })
	})
	return len(log) > 0 && slices.ContainsFunc(v.since(""), func(c git.Commit) bool {
		return slices.ContainsFunc(log, func(value git.RefValue) bool { return value.Commit == c.ID })
	})
}

// logsArrived reports whether the default branch has the last block that a commit logged.
func (v *voyage) logsArrived(c git.Commit) bool {
	edits, err := v.Git.Edits(v.ctx, c)
	tree, treeErr := v.Git.Tree(v.ctx, c.ID)
	if v.check(cmp.Or(err, treeErr)); v.failed != nil {
		return false
	}
	m := memory.Open(v.store.Layout, memory.InTree(v.ctx, tree), v.store.Options())
	return slices.ContainsFunc(edits, func(e git.Edit) bool {
		if role := v.store.Role(e.Path); role != store.Sessions && role != store.Handoff {
			return false
		}
		return slices.ContainsFunc(m.Blocks(e.Path), func(b memory.Block) bool {
			return b.ID != "" && !hasBlock(v.read(c.Parent(), e.Path), b.ID) && v.arrived(local.Copy{ID: b.ID, File: e.Path})
		})
	})
}

// codeArrived reports whether the default branch has, at some commit, had each
// file that a branch changed up to c as c has it.
func (v *voyage) codeArrived(c git.Commit) bool {
	base, err := v.store.Repo.MergeBase(v.ctx, v.homes[len(v.homes)-1], c.ID)
	edits, diffErr := v.Git.Diff(v.ctx, base, c.ID)
	v.check(cmp.Or(err, diffErr))
	edits = slices.DeleteFunc(edits, func(e git.Edit) bool { return v.store.Owns(e.Path) })
	return len(edits) > 0 && slices.ContainsFunc(v.since(c.ID), func(there git.Commit) bool {
		return !slices.ContainsFunc(edits, func(e git.Edit) bool { return v.entry(there.ID, e.Path).ID != e.New.ID })
	})
}
