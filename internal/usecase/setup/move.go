package setup

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/branches"
	"github.com/daybook/daybook/internal/workspace/deliver"
	"github.com/daybook/daybook/internal/workspace/report"
)

// A move copies the memory, ties the project to the copy, and only then clears the old
// place. Its plan is on disk meanwhile, so that the next init finishes one that was killed.

// movePlan is a move that is under way.
type movePlan struct {
	From, To store.Link
	// Dir is the memory root that was asked for, for a move into the repository.
	Dir string
	// Leaving is set once the copy is complete. It lists the files that leave the repository.
	Leaving []string
}

const planFile = "plan.json"

// moveFolder holds the plan, and each file as it was last copied.
func moveFolder(ws *workspace.Workspace) store.Folder { return ws.Code().RepoState().Sub("moving") }

func interruptedMove(ws *workspace.Workspace) (movePlan, bool) {
	plan := store.Load[movePlan](moveFolder(ws), planFile)
	return plan, plan.From != plan.To && ws.Package == ""
}

// move carries out a plan from wherever it has got to, and returns the new store.
func (r *Result) move(ctx context.Context, ws *workspace.Workspace, plan movePlan, noCommit bool) (*workspace.Workspace, error) {
	if err := store.Save(moveFolder(ws), planFile, plan); err != nil {
		return nil, err
	}
	from, err := ws.OpenLink(plan.From)
	if err != nil {
		return nil, err
	}
	if plan.Leaving == nil && !from.Missing() {
		if err := r.copyAndTie(ctx, from, &plan, noCommit); err != nil {
			return nil, err
		}
	}
	ws, err = workspace.OpenNearest(ws.Env)
	if err != nil {
		return nil, err
	}
	defer ws.Close()
	if plan.From == "" {
		err = r.leaveRepository(ctx, ws, plan, noCommit)
	} else {
		err = r.retire(ctx, ws, plan)
	}
	if err != nil {
		return nil, err
	}
	if !r.NeedsPerson() { // otherwise the next init tries the commit again
		_ = os.RemoveAll(string(moveFolder(ws)))
	}
	return ws.OpenLink(plan.To)
}

// copyAndTie holds the old store's lock throughout, so that no write falls between the two.
func (r *Result) copyAndTie(ctx context.Context, from *workspace.Workspace, plan *movePlan, noCommit bool) error {
	if from.Outside() {
		if _, err := branches.Fetch(ctx, from); err != nil {
			r.note("the old store's remote did not answer, so what others have pushed there since the last fetch stays there")
		}
		deliver.TakeFetched(ctx, from)
	}
	unlock, err := from.Lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	to, err := withSettings(ctx, from, *plan)
	if err != nil {
		return err
	}
	c := copier{ctx: ctx, from: from, to: to}
	if err := c.copy(); err != nil {
		return err
	}
	r.step("move", fmt.Sprintf("%s from %s", page.Count(len(c.files), "file"), from.Root))
	if len(c.conflicts) > 0 {
		r.note("both stores had prose of their own in " + page.Some(c.conflicts, 3) + "; edit between the markers")
	}
	if to.Outside() || !noCommit {
		r.commitMove(ctx, to, "move memory here", append(to.Owned(), store.SettingsFile))
	}
	if err := from.Tie(ctx, plan.To); err != nil {
		return err
	}
	plan.Leaving = append(slices.DeleteFunc(c.files, func(file string) bool { return !from.Owns(file) }), store.SettingsFile)
	return store.Save(moveFolder(from), planFile, plan)
}

// withSettings opens the new store, and gives it the old one's settings unless it has its own.
func withSettings(ctx context.Context, from *workspace.Workspace, plan movePlan) (*workspace.Workspace, error) {
	to, err := from.OpenLink(plan.To)
	if err != nil || to.Has(store.SettingsFile) {
		return to, err
	}
	if err := to.Use(from.Settings); err != nil {
		return nil, err
	}
	chosen := choices{dir: plan.Dir}
	if chosen.dir == "" && !to.Outside() && to.Taken() != "" {
		chosen.dir = otherDir
	}
	_, err = to.Transact(ctx, false, func() ([]store.Change, error) {
		text, err := from.Read(store.SettingsFile)
		if err != nil {
			return nil, err
		}
		changes, err := edited(from.Files(), store.SettingsFile, chosen.writeTo)
		if len(changes) > 0 {
			text = changes[0].New
		}
		return []store.Change{{Path: store.SettingsFile, New: text}}, err
	})
	if err != nil {
		return nil, err
	}
	return from.OpenLink(plan.To)
}

// commitMove commits files that a move has written or removed.
func (r *Result) commitMove(ctx context.Context, ws *workspace.Workspace, summary string, files []string) {
	o, err := deliver.Options(ctx, ws)
	if err != nil {
		r.Checklist = append(r.Checklist, report.Step{Step: "commit", Status: report.Failed, Detail: err.Error()})
		return
	}
	owns := o.OwnsSetup
	o.Kind, o.Summary, o.Paths, o.Retry, o.Vanished = publish.Setup, summary, files, "daybook init", nil
	o.OwnsSetup = func(file string) bool { return owns(file) || slices.Contains(files, file) }
	result := publish.Commit(ctx, o)
	if published := report.PublishedFrom(result, false); result.Commit != "" || result.NeedsPerson() {
		r.Checklist = append(r.Checklist, published.Checklist[0])
		r.Committed, r.GitSaid, r.Next = published.Committed, published.GitSaid, published.Next
	}
}

// leaveRepository removes the files that were copied, and what only served them.
func (r *Result) leaveRepository(ctx context.Context, ws *workspace.Workspace, plan movePlan, noCommit bool) error {
	old, err := ws.OpenLink("")
	if err != nil {
		return err
	}
	extras, err := r.withdrawSetup(ctx, old, ws, plan.To.Kind() == store.Private)
	if err != nil {
		return err
	}
	_, err = old.Transact(ctx, false, func() ([]store.Change, error) {
		var changes []store.Change
		for _, file := range plan.Leaving {
			now, err := old.Read(file)
			if err != nil {
				return nil, err
			}
			copied, _ := os.ReadFile(copyOf(ws, file))
			if now != nil && (file == store.SettingsFile || bytes.Equal(now, copied)) {
				changes = append(changes, store.Change{Path: file, Old: now, Remove: true})
			} else if now != nil {
				r.note(file + " was edited during the move, and stays; copy what it has gained to the store")
			}
		}
		return changes, nil
	})
	if err != nil {
		return err
	}
	for _, file := range plan.Leaving {
		_ = os.Remove(filepath.Dir(filepath.Join(old.Root, file))) // it fails unless the folder is empty now
	}
	if !noCommit {
		r.commitMove(ctx, old, "move memory out of the repository", slices.Concat(plan.Leaving, extras))
	}
	r.sayWhatRemains(ctx, old)
	if plan.To.Kind() == store.Branch && r.Next == "" {
		r.Next = "run daybook sync, and push the commit that removes the old files; teammates then run daybook init"
	}
	return nil
}

// sayWhatRemains tells of the memory in the repository's history, and of any that a push would still publish.
func (r *Result) sayWhatRemains(ctx context.Context, old *workspace.Workspace) {
	old.Refresh()
	h := old.History(ctx)
	if h == nil {
		return
	}
	if last, _ := h.Git.LastTouch(ctx, h.Head.Commit, store.SettingsFile, time.Time{}); last.ID == "" { // it was never committed
		return
	}
	r.note("git history still has the memory as it was committed; older branches keep their files, which are no longer read")
	name, upstream := branches.Of(ctx, old).Upstream()
	if upstream == "" {
		return
	}
	outgoing, _ := h.Git.Range(ctx, h.Head.Commit, upstream) // then they go unmentioned
	own := len(slices.DeleteFunc(slices.Clone(outgoing), func(c git.Commit) bool { return !c.ByDaybook() }))
	switch {
	case own < 2: // the removal is one
	case own == len(outgoing):
		r.note(fmt.Sprintf("%s of daybook's are not on %s yet, and your next git push would publish the memory in them; git reset --keep %[2]s drops them", page.Count(own, "commit"), name))
	default:
		r.note(fmt.Sprintf("%s of daybook's are not on %s yet, and your next git push would publish the memory in them; git rebase -i %[2]s can drop them", page.Count(own, "commit"), name))
	}
}

// retire puts a store that the project has left where no clone finds it.
func (r *Result) retire(ctx context.Context, ws *workspace.Workspace, plan movePlan) error {
	if plan.To == "" {
		if err := r.withdrawUntracked(ctx, ws); err != nil {
			return err
		}
	}
	dir := plan.From.Dir(ws.Env)
	if _, err := os.Lstat(dir); err != nil {
		return nil
	}
	kept := ws.Stores().Sub("left").File(filepath.Base(dir) + "-" + strings.ToLower(rand.Text()[:6]))
	if err := cmp.Or(os.MkdirAll(filepath.Dir(kept), 0o700), os.Rename(dir, kept)); err != nil {
		return fault.New("close what has it open, then run daybook init", "cannot put %s aside: %w", dir, store.Cause(err))
	}
	r.note("the old store, with its git history, is in " + kept)
	if plan.From.Kind() == store.Branch {
		r.note("the remote's branch " + store.BranchName + " stays, with its history, and other machines write there until they move too")
	}
	return nil
}
