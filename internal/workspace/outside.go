package workspace

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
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

// askTime is how long git gets to say whether a project without memory has it elsewhere.
const askTime = 3 * time.Second

// LivesElsewhere fails if a project has no memory here because it keeps it outside, so that
// a first write does not start a second one. With ask set, a clone that follows only one
// branch asks its remote.
func (ws *Workspace) LivesElsewhere(ctx context.Context, ask bool) error {
	if ws.Repo == nil || ws.Personal || ws.Outside() || ws.Package != "" || ws.Exists() {
		return nil
	}
	if ws.HasUnjoinedBranch(ctx) || ask && ws.Repo.OwnConfig().FollowsOneBranch() && ws.RemoteHasBranch(ctx) {
		return fault.New("daybook init joins it", "this project keeps its memory on the branch %s of its remote", store.BranchName)
	}
	head, _ := ws.Head(ctx)
	if ws.HasLeft(ctx, head.Commit) {
		return fault.New("daybook init --store private --remote URL joins a private store, and --store repo starts afresh", "this project's memory was moved out of the repository")
	}
	return nil
}

// RemoteHasBranch asks the project's remote whether it has a branch with the name of a store's.
func (ws *Workspace) RemoteHasBranch(ctx context.Context) bool {
	address, err := ws.ProjectAddress(ctx)
	if err != nil || address == "" {
		return false
	}
	found, _, _ := ws.Repo.AskBranches(ctx, address, askTime, store.BranchName) // offline, it has none
	return len(found) > 0
}

// HasLeft reports whether init has moved the memory out of the repository, as of a commit.
func (ws *Workspace) HasLeft(ctx context.Context, commit string) bool {
	ctx, cancel := context.WithTimeout(ctx, askTime)
	defer cancel()
	tree, err := ws.Git().Tree(ctx, commit)
	if err != nil || commit == "" {
		return false
	}
	if settings, err := tree.Entry(ctx, store.SettingsFile); err != nil || settings.Exists() {
		return false
	}
	last, _ := ws.Git().LastTouch(ctx, commit, store.SettingsFile, ws.Now.AddDate(-1, 0, 0)) // then it is not known to have
	return last.Trailer(git.SetupTrailer) != ""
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
