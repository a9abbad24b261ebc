package setup

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/deliver"
)

// check fails if the request contradicts itself, or the project.
func (req InitRequest) check(ws *workspace.Workspace) error {
	kind := cmp.Or(req.Store, ws.Kind)
	switch {
	case !slices.Contains([]store.Kind{store.InRepo, store.Branch, store.Private}, kind):
		return fault.Misuse("it is repo, branch or private", "%q is not a store", req.Store)
	case req.Remote != "" && kind != store.Private:
		return fault.Misuse("add --store private", "--remote goes only with a private store")
	case kind == store.InRepo:
		return nil
	case ws.Code().Repo == nil:
		return fault.New("run git init first", "a %s store is tied to a git repository, and this folder is none", kind)
	case ws.Personal || ws.Home() == "":
		return fault.New("run this in a project, with HOME or DAYBOOK_HOME set", "a %s store lives in daybook's home folder", kind)
	case ws.Package != "":
		return fault.Misuse("run it at the top of the repository", "a package's memory lives in the repository")
	case req.Workflow == store.PullRequest || req.Dir != "":
		return fault.Misuse("they are for --store repo", "a %s store takes neither --workflow pull-request nor --dir", kind)
	}
	return nil
}

// settleStore returns the store that the project is to use, made, joined or moved to as
// need be. A dry run only says what it would do, and its store may be missing.
func (r *Result) settleStore(ctx context.Context, ws *workspace.Workspace, req InitRequest) (*workspace.Workspace, error) {
	if plan, found := interruptedMove(ws); found && !req.DryRun {
		var err error
		ws, err = r.move(ctx, ws, plan, req.NoCommit)
		if err != nil {
			return nil, err
		}
	}
	kind, err := r.chooseKind(ctx, ws, req)
	if err != nil {
		return nil, err
	}
	link := ws.Link()
	if kind != ws.Kind {
		link = ws.NewLink(kind)
	}
	if link == "" && !ws.Outside() {
		return ws, nil
	}
	if link != "" {
		if err := r.provide(ctx, ws, link, req); err != nil {
			return nil, err
		}
	}
	moves := kind != ws.Kind && ws.Exists()
	switch {
	case req.DryRun && moves:
		r.step("move", "the memory, from "+ws.Root)
	case moves:
		return r.move(ctx, ws, movePlan{From: ws.Link(), To: link, Dir: req.Dir}, req.NoCommit)
	case !req.DryRun:
		if err := ws.Tie(ctx, link); err != nil {
			return nil, err
		}
	}
	return ws.OpenLink(link)
}

// chooseKind returns the kind that was asked for, or the one that the project has. A new
// project joins the remote's memory, if there is any. A fork is asked, if someone can answer.
func (r *Result) chooseKind(ctx context.Context, ws *workspace.Workspace, req InitRequest) (store.Kind, error) {
	isNew := !ws.Outside() && !ws.Exists() && ws.Repo != nil && ws.Package == "" && !ws.Personal
	wantsRepo := req.Workflow != "" || req.Dir != ""
	switch {
	case req.Store != "" || !isNew || ws.Home() == "":
		return cmp.Or(req.Store, ws.Kind), nil
	case remoteHasMemory(ctx, ws):
		req.Store = store.Branch
		return store.Branch, req.check(ws)
	case ws.LivesElsewhere(ctx, false) != nil:
		return "", ws.LivesElsewhere(ctx, false)
	case req.Ask != nil && !wantsRepo && !req.DryRun && looksLikeFork(ws):
		return req.Ask()
	}
	r.Notes = append(r.Notes, "to keep memory out of the code: daybook init --store branch (a branch of its own) or --store private (on this machine)")
	return store.InRepo, nil
}

// looksLikeFork reports whether the project has an upstream beside the remote that it pushes to.
func looksLikeFork(ws *workspace.Workspace) bool {
	names := ws.Repo.RemoteNames()
	return slices.Contains(names, "upstream") || slices.Contains(names, "fork")
}

// remoteHasMemory also asks the remote, since a clone may be shallow, or older than the branch.
func remoteHasMemory(ctx context.Context, ws *workspace.Workspace) bool {
	if ws.HasUnjoinedBranch(ctx) {
		return true
	}
	address, err := ws.ProjectAddress(ctx)
	if err != nil || !ws.RemoteHasBranch(ctx) {
		return false
	}
	probe, err := cloneStore(ctx, ws, store.Branch, origin{address: address, branch: store.BranchName, exists: true})
	_ = os.RemoveAll(probe)
	return err == nil
}

// sayStore tells the user where the memory is, and where /end will push it.
func (r *Result) sayStore(ctx context.Context, ws *workspace.Workspace) {
	remote, _ := ws.PushRemote(ctx)
	switch {
	case ws.Missing(): // a dry run
	case remote == nil:
		if !r.DryRun {
			r.note(deliver.NoBackup(ws))
		}
	case ws.Settings.Push == store.PushNever:
		r.note(`push = "never", so /end commits and does not push`)
	case ws.Kind == store.Branch:
		r.Remote = remote.URL
		r.note(fmt.Sprintf("/end will push memory to the branch %s of %s, where anyone who can read the code can read it", store.BranchName, remote.URL))
	default:
		r.Remote = remote.URL
		r.note("/end will push memory to " + remote.URL + ", and nothing to the project's remote")
	}
}
