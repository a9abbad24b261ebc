package workspace

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/store"
)

// HasUnjoinedBranch reports whether the project has no memory here, although its remote
// had a branch of memory at the last fetch.
func (ws *Workspace) HasUnjoinedBranch(ctx context.Context) bool {
	if ws.Repo == nil || ws.Personal || ws.Outside() || ws.Package != "" || ws.Exists() {
		return false
	}
	head, _ := ws.Head(ctx)
	return slices.ContainsFunc(ws.Repo.RemoteNames(), func(remote string) bool {
		tip, _ := ws.Repo.Ref(ctx, "refs/remotes/"+remote+"/"+store.BranchName) // one that cannot be read is as good as absent
		if tip == "" || ContentsOf(ctx, ws.Git(), tip) != MemoryAlone {
			return false
		}
		shared, _ := ws.Repo.MergeBase(ctx, head.Commit, tip)
		return shared == ""
	})
}

// Contents is what the top folder of a commit suggests that it is.
type Contents int

// The contents. Markdown and hidden files do not count as code.
const (
	Code Contents = iota
	MemoryAlone
	NoCode
)

// ContentsOf tells a store's commit from one of code, which may have memory beside it.
func ContentsOf(ctx context.Context, h *git.History, commit string) Contents {
	tree, err := h.Tree(ctx, commit)
	if err != nil {
		return Code
	}
	entries, err := tree.List(ctx, "")
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e git.Entry) bool { return e.Name == name })
	}
	isCode := func(e git.Entry) bool {
		return e.Mode.IsFile() && e.Name[0] != '.' && !strings.HasSuffix(e.Name, ".md") && e.Name != "LICENSE"
	}
	isFolder := func(e git.Entry) bool { return e.Mode == git.ModeFolder }
	switch {
	case err != nil || has(".claude") || slices.ContainsFunc(entries, isCode):
		return Code
	case has(store.SettingsFile):
		return MemoryAlone
	case slices.ContainsFunc(entries, isFolder):
		return Code
	}
	return NoCode
}

// ProjectAddress returns where the project's own pushes go when no branch says
// otherwise, or "" if nowhere.
func (ws *Workspace) ProjectAddress(ctx context.Context) (string, error) {
	repo := ws.Code().Repo
	remote, err := repo.PushRemote(ctx, store.BranchName)
	if err != nil || remote == nil {
		return "", err
	}
	return repo.PushAddress(ctx, remote)
}

// FollowProject keeps the remote of a branch store the project's, which may have changed.
func (ws *Workspace) FollowProject(ctx context.Context) error {
	if ws.Kind != store.Branch || ws.Missing() {
		return nil
	}
	address, err := ws.ProjectAddress(ctx)
	if err != nil || address == cmp.Or(ws.Repo.OwnConfig().RemoteURLs()...) {
		return err
	}
	return SetStoreRemote(ctx, ws.Repo, address)
}

// SetStoreRemote makes an address the one remote of a store, or with "" takes that away.
// The store follows only its own branch, and the user's rules for pushing code do not apply.
func SetStoreRemote(ctx context.Context, repo *git.Repo, address string) error {
	head, err := repo.Head(ctx)
	if err != nil {
		return err
	}
	if address == "" {
		return repo.RemoveRemote(ctx, "origin")
	}
	for _, setting := range [][2]string{
		{"remote.origin.fetch", "+refs/heads/" + head.Branch + ":refs/remotes/origin/" + head.Branch},
		{"remote.pushDefault", "origin"},
		{"push.default", "current"},
		{"remote.origin.url", address},
	} {
		if err := repo.SetConfig(ctx, setting[0], setting[1]); err != nil {
			return err
		}
	}
	return nil
}
