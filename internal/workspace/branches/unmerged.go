package branches

import (
	"slices"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
)

// Unmerged is a handoff that another branch or worktree has and this one lacks.
type Unmerged struct {
	memory.Block
	// Ref is the branch that has it, such as "feat/ttl" or "origin/feat/ttl".
	Ref string
	// Landed is set if that is the default branch, so that only this one lacks it.
	Landed bool
}

// The logs of other branches are read for elsewhereDays back, and those of other worktrees
// for uncommittedDays. Older ones are committed, or abandoned.
const elsewhereDays, uncommittedDays = 30, 3

// Unmerged returns the handoffs of recent branches and of other worktrees whose
// ids are absent from here, oldest first. A squashed branch therefore has none.
// It is safe to call on nil.
func (o *Others) Unmerged(here *memory.Memory) []Unmerged {
	if o == nil {
		return nil
	}
	since := dates.Add(o.ws.Today(), -elsewhereDays)
	seen, read := map[string]bool{}, map[string]bool{}
	var found []Unmerged
	collect := func(ref string, there *memory.Memory, file string) {
		if !read[file] {
			read[file] = true
			for _, b := range here.Blocks(file) {
				seen[b.ID] = true
			}
		}
		for _, b := range there.Blocks(file) {
			if b.ID != "" && !seen[b.ID] {
				found, seen[b.ID] = append(found, Unmerged{b, ref, o.isDefault(ref)}), true
			}
		}
	}
	o.eachBranchLog(since, o.isDefault, collect)
	for _, other := range o.ws.Repo.Worktrees() {
		head, err := other.Head(o.ctx)
		if other.Root == o.ws.Root || err != nil {
			continue
		}
		there := o.ws.StoredIn(o.ws.At(other.Root))
		for _, file := range there.Logs() {
			if store.Day(file) >= dates.Add(o.ws.Today(), -uncommittedDays) {
				collect(nameOf(head), there, file)
			}
		}
	}
	o.eachBranchLog(since, func(name string) bool { return !o.isDefault(name) }, collect)
	found = standing(withoutCarried(found, here))
	slices.SortStableFunc(found, func(a, b Unmerged) int { return a.At.Compare(b.At) })
	return found
}

// withoutCarried drops the handoffs that were carried over to another file of their day.
func withoutCarried(found []Unmerged, here *memory.Memory) []Unmerged {
	for _, file := range here.Logs() {
		if slices.ContainsFunc(found, func(u Unmerged) bool { return store.Day(u.File) == store.Day(file) }) {
			log, _ := here.Text(file) // one that cannot be read holds none
			found = slices.DeleteFunc(found, func(u Unmerged) bool { return hasBlock(log, u.ID) })
		}
	}
	return found
}

// standing drops what the branches themselves have taken back.
func standing(found []Unmerged) []Unmerged {
	blocks := make([]memory.Block, len(found))
	for i, u := range found {
		blocks[i] = u.Block
	}
	withdrawn := memory.WithdrawalsIn(blocks)
	found = slices.DeleteFunc(found, func(u Unmerged) bool { return withdrawn.Has(u.ID) })
	for i := range found {
		found[i].Block = withdrawn.Strip(found[i].Block)
	}
	return found
}

// eachBranchLog visits the recent logs that differ from HEAD's, of the other branches that are wanted.
func (o *Others) eachBranchLog(since string, wanted func(name string) bool, visit func(ref string, there *memory.Memory, file string)) {
	dir := o.ws.Path(store.Sessions)
	done := map[string]bool{}
	// Local branches come first, so that a handoff is labelled with the shorter name.
	// HEAD leads, without a name, so that the logs that it has count as done.
	own := slices.DeleteFunc(slices.Clone(o.tips()), func(b git.Branch) bool { return b.Remote || !wanted(b.Name) })
	remote := slices.DeleteFunc(slices.Clone(o.tips()), func(b git.Branch) bool { return !b.Remote || !wanted(b.Name) })
	branches := slices.Concat([]git.Branch{{Commit: o.head.Commit}}, own, remote)
	if !slices.ContainsFunc(branches, func(b git.Branch) bool { return b.Commit != o.head.Commit }) {
		return
	}
	for _, b := range branches {
		tree, err := o.git.Tree(o.ctx, b.Commit)
		if err != nil {
			continue
		}
		folder, err := tree.Entry(o.ctx, dir)
		if err != nil || !folder.Exists() || done[folder.ID] {
			continue
		}
		done[folder.ID] = true
		entries, _ := tree.List(o.ctx, dir)
		there := o.ws.StoredIn(memory.InTree(o.ctx, tree))
		for _, e := range entries {
			if store.Day(e.Name) < since || store.SessionRole(e.Name) == "" || done[e.ID] {
				continue
			}
			done[e.ID] = true
			if b.Name != "" {
				visit(b.Name, there, dir+"/"+e.Name)
			}
		}
	}
}
