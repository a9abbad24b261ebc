// Package review holds a reviewer's tools: diff, which says what a branch does
// to memory, check, which finds what should not be merged, and drift, which finds
// where memory and the code have parted.
package review

import (
	"context"
	"errors"
	"fmt"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/workspace"
)

const deepen = "git fetch --unshallow, or fetch-depth: 0 in a GitHub workflow"

// forkPoint returns the commit at which HEAD left a revision, so that what the
// revision has gained since does not look like a loss. With no revision it is
// the default branch. name is the one that was used.
func forkPoint(ctx context.Context, ws *workspace.Workspace, revision string) (name, commit string, err error) {
	if ws.Repo == nil {
		return "", "", fault.New("a base is a commit, so this needs git", "there is no git repository here")
	}
	head, err := ws.Head(ctx)
	noCommitYet := head.Unborn() && (revision == "" || revision == "HEAD")
	if err != nil || noCommitYet {
		return "the start", "", err
	}
	if revision == "" {
		return defaultForkPoint(ctx, ws, head)
	}
	tip, err := ws.Repo.Resolve(ctx, revision)
	if errors.Is(err, git.ErrNotFound) {
		return "", "", fault.New("name a branch or a commit that is here; CI may need "+deepen, "%q is not a commit of this repository", revision)
	} else if err != nil || head.Unborn() {
		return revision, tip, err
	}
	commit, err = shared(ctx, ws, head, revision, tip)
	return revision, commit, err
}

// defaultForkPoint takes the later of the points at which HEAD left the local
// default branch and the remote's. On the default branch, that is the remote's.
func defaultForkPoint(ctx context.Context, ws *workspace.Workspace, head git.Head) (name, commit string, err error) {
	branch, err := ws.DefaultBranch(ctx)
	remote, remoteErr := ws.PushRemote(ctx)
	err = errors.Join(err, remoteErr)
	if err != nil {
		return "", "", err
	}
	refs := [][2]string{{branch, "refs/heads/" + branch}}
	if remote != nil {
		refs = append([][2]string{{remote.Name + "/" + branch, remote.TrackingRef(branch)}}, refs...)
	}
	for _, ref := range refs {
		tip, _ := ws.Repo.Ref(ctx, ref[1])                // one that cannot be read is as good as absent
		isItself := commit != "" && branch == head.Branch // the remote's has given the answer
		if branch == "" || tip == "" || isItself {
			continue
		}
		fork, err := shared(ctx, ws, head, ref[0], tip)
		if err != nil {
			return "", "", err
		}
		if commit != "" && commit != fork {
			if older, _ := ws.Repo.MergeBase(ctx, commit, fork); older != commit {
				continue
			}
		}
		if commit != fork {
			name, commit = ref[0], fork
		}
	}
	if commit == "" {
		return "", "", fault.New("name the base, or set default_branch in "+store.SettingsFile, "this clone has no default branch to compare with")
	}
	return name, commit, nil
}

// shared returns the merge base of HEAD and tip, or tip if they have no history in common.
func shared(ctx context.Context, ws *workspace.Workspace, head git.Head, name, tip string) (string, error) {
	base, err := ws.Repo.MergeBase(ctx, head.Commit, tip)
	switch {
	case err != nil || base != "":
		return base, err
	case ws.Repo.Shallow():
		return "", fault.New(deepen, "this clone is too shallow to tell where it left %s", name)
	}
	return tip, nil
}

// memoryAt returns a commit's memory, in the places that its own settings name.
func memoryAt(ctx context.Context, ws *workspace.Workspace, h *git.History, commit string) (*memory.Memory, error) {
	tree, err := h.Tree(ctx, commit)
	if err != nil {
		return nil, err
	}
	files, layout := memory.InTree(ctx, tree), ws.Layout
	raw, err := files.Read(ws.SettingsPath())
	if err != nil {
		return nil, fmt.Errorf("in commit %.7s: %w", commit, err)
	}
	// Settings that were broken then say nothing, and today's are the best guess.
	if settings, _, err := store.ParseSettings(raw, store.SettingsFile, store.Defaults()); err == nil && raw != nil {
		if then, err := store.NewLayout(settings); err == nil {
			layout = then.Under(ws.Package)
		}
	}
	return memory.Open(layout, redacted{files}, ws.Options()), nil
}

// redacted is files without their secrets, so that nothing read from them can echo one.
type redacted struct{ memory.Files }

func (r redacted) Read(path string) ([]byte, error) {
	raw, err := r.Files.Read(path)
	if text, _, decodeErr := markdown.Decode(raw); err == nil && decodeErr == nil {
		if clean, found := secret.Redact(string(text)); len(found) > 0 {
			return []byte(clean), nil
		}
	}
	return raw, err
}
