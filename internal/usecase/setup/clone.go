package setup

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/report"
)

// cloneTime is how long a store's remote gets to answer, and to send it.
const cloneTime = 2 * time.Minute

// origin is the remote of a store. Its address is "" if there is none.
type origin struct {
	address, branch string
	// exists is set if the remote has the branch already.
	exists bool
}

// provide makes sure that a store is on this machine, with the remote that was asked for.
func (r *Result) provide(ctx context.Context, ws *workspace.Workspace, link store.Link, req InitRequest) error {
	have, err := ws.OpenLink(link)
	if err != nil {
		return err
	}
	kind, detail := link.Kind(), string(link.Kind())+", in "+have.Root
	if !have.Missing() && req.Remote == "" {
		r.Checklist = append(r.Checklist, report.Step{Step: "store", Status: report.Done, Detail: detail})
		return nil
	}
	from, err := r.findOrigin(ctx, ws, kind, req.Remote)
	if err != nil {
		return err
	}
	lost := have.Missing() && link == ws.Link() && !from.exists
	if lost && req.Store == "" {
		return fault.New("put it back or give its remote with --remote; daybook init --store "+string(kind)+" starts afresh", "this project's memory was in %s, which is missing", have.Root)
	}
	if from.exists {
		detail += ", joined from " + git.Shown(from.address)
	}
	r.step("store", detail)
	if req.DryRun {
		return nil
	}
	made, err := cloneStore(ctx, ws, kind, from)
	defer func() { _ = os.RemoveAll(made) }()
	switch {
	case err != nil:
		return err
	case !have.Missing():
		r.Next = "daybook sync sends the memory there"
		return repoint(ctx, have, from)
	}
	if err := os.MkdirAll(filepath.Dir(link.Dir(ws.Env)), 0o700); err != nil {
		return err
	}
	if err := os.Rename(made, link.Dir(ws.Env)); err != nil && !errors.Is(err, fs.ErrExist) { // another clone's init was quicker
		return fault.New("move that folder aside", "cannot make the store in %s: %w", have.Root, store.Cause(err))
	}
	return nil
}

// findOrigin asks a store's remote what it has.
func (r *Result) findOrigin(ctx context.Context, ws *workspace.Workspace, kind store.Kind, given string) (origin, error) {
	if kind == store.Private {
		return privateOrigin(ctx, ws, given)
	}
	address, err := ws.ProjectAddress(ctx)
	from := origin{address: address, branch: store.BranchName}
	if err != nil || address == "" {
		return from, err
	}
	found, _, err := ws.Code().Repo.AskBranches(ctx, address, remoteTime, from.branch)
	from.exists = len(found) > 0
	if err == nil {
		return from, nil
	}
	if tips, _ := ws.Code().Repo.Tips(ctx); slices.ContainsFunc(tips, func(b git.Branch) bool { return b.ShortName() == from.branch }) {
		return from, unreachable(address, err)
	}
	r.note("the remote did not answer; if it has memory already, the first /end merges the two")
	return from, nil
}

func privateOrigin(ctx context.Context, ws *workspace.Workspace, given string) (origin, error) {
	from := origin{branch: "main"}
	if given == "" {
		return from, nil
	}
	from.address = git.Anchored(ws.Dir, given)
	own, err := ws.Code().Repo.Addresses(ctx)
	if err != nil {
		return from, err
	}
	if slices.ContainsFunc(append(own, ws.Main()), func(a string) bool { return git.Place(ws.Main(), a) == git.Place(ws.Dir, given) }) {
		return from, fault.Misuse("give a repository of your own, or use --store branch", "%s is the project's own repository", git.Shown(given))
	}
	if err := ws.Stores().Write(".gitignore", []byte("*\n")); err != nil {
		return from, err
	}
	// The project's own settings may hold a credential, which must not go to this address.
	found, head, err := git.Outside(string(ws.Stores()), ws.Vars).AskBranches(ctx, from.address, cloneTime)
	switch {
	case err != nil:
		return from, unreachable(from.address, err)
	case slices.Contains(found, head):
		from.branch = head
	case len(found) > 0 && !slices.Contains(found, from.branch):
		from.branch = found[0]
	}
	from.exists = len(found) > 0
	return from, nil
}

func unreachable(address string, cause error) error {
	return fault.New("check the address, the network and your credentials: git must reach it without a prompt", "cannot reach %s: %w", git.Shown(address), cause)
}

// cloneStore makes a store in a temporary folder, which the caller moves or removes.
func cloneStore(ctx context.Context, ws *workspace.Workspace, kind store.Kind, from origin) (dir string, err error) {
	// The personal store, which is a repository too, must not take these in.
	if err := ws.Stores().Write(".gitignore", []byte("*\n")); err != nil {
		return "", fault.New("check the folder and its permissions", "cannot write in %s: %w", ws.Stores(), store.Cause(err))
	}
	dir, err = os.MkdirTemp(string(ws.Stores()), ".new-")
	if err != nil {
		return "", err
	}
	repo, err := git.Init(ctx, dir, from.branch, ws.Vars)
	if err != nil || from.address == "" {
		return dir, err
	}
	repo.Borrow(ws.Code().Repo, kind.Loan())
	if err := workspace.SetStoreRemote(ctx, repo, from.address); err != nil || !from.exists {
		return dir, err
	}
	remote, err := repo.PushRemote(ctx, from.branch)
	if err != nil {
		return dir, err
	}
	tip, err := repo.FetchBranch(ctx, remote, from.branch, cloneTime)
	if err != nil {
		return dir, unreachable(from.address, err)
	}
	h := repo.History()
	defer h.Close()
	switch contents := workspace.ContentsOf(ctx, h, tip); {
	case contents != workspace.MemoryAlone && kind == store.Branch:
		return dir, fault.New("rename that branch, or use --store private", "the remote has a branch %s that is not daybook's", from.branch)
	case contents == workspace.Code:
		return dir, fault.New("give an empty repository, or one that is a store already", "%s holds other things than memory", git.Shown(from.address))
	}
	return dir, h.Move(ctx, filepath.Join(repo.CommonDir, "daybook"), git.Move{Branch: from.branch, To: tip})
}

// repoint gives a store another remote. The next sync merges what the two hold.
func repoint(ctx context.Context, ws *workspace.Workspace, to origin) error {
	urls := ws.Repo.OwnConfig().RemoteURLs()
	if slices.Contains(urls, to.address) {
		return nil
	}
	if len(urls) > 0 {
		if err := workspace.SetStoreRemote(ctx, ws.Repo, ""); err != nil {
			return err
		}
	}
	if head, _ := ws.Head(ctx); to.exists && head.Branch != to.branch {
		if err := ws.Repo.RenameBranch(ctx, to.branch); err != nil {
			return err
		}
	}
	return workspace.SetStoreRemote(ctx, ws.Repo, to.address)
}
