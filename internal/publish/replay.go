package publish

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/daybook/daybook/internal/git"
)

// replay rebuilds the outgoing commits, all daybook's, on the remote's tip and
// returns the new tip. It only adds objects: no ref or file changes.
func (r *run) replay(ctx context.Context, p position) (tip string, err error) {
	tip = p.remote
	for _, c := range slices.Backward(p.outgoing) {
		if isFold(c) {
			tip, err = r.refold(ctx, c, tip)
		} else {
			tip, err = r.pick(ctx, c.Parent(), c, tip)
		}
		if err != nil {
			return "", err
		}
	}
	if r.FoldNewTip && r.Fold != nil && r.Policy != Never {
		return r.fold(ctx, tip)
	}
	return tip, nil
}

// pick applies the difference from base to c on top of tip.
func (r *run) pick(ctx context.Context, base string, c git.Commit, tip string) (string, error) {
	ours, err := r.history.Diff(ctx, base, c.ID)
	if err != nil {
		return "", err
	}
	theirs, err := r.history.Tree(ctx, tip)
	if err != nil {
		return "", err
	}
	wanted := map[string]git.Entry{}
	var contested []string
	for _, e := range ours {
		current, err := theirs.Entry(ctx, e.Path)
		if err != nil {
			return "", err
		}
		wanted[e.Path] = e.New
		if current != e.Old && current != e.New {
			contested = append(contested, e.Path)
		}
	}
	if len(contested) > 0 {
		files, err := r.merge(ctx, base, c.ID, theirs, contested)
		if err != nil {
			return "", r.conflict(contested, err)
		}
		if err := r.store(ctx, files, theirs, wanted, isSetup(c)); err != nil {
			return "", err
		}
	}
	return r.build(ctx, tip, wanted, c)
}

// merge has the Merge callback settle paths, and fails if it leaves one out.
func (r *run) merge(ctx context.Context, baseID, oursID string, theirs *git.Tree, paths []string) (Files, error) {
	base, err := r.history.Tree(ctx, baseID)
	if err != nil {
		return nil, err
	}
	ours, err := r.history.Tree(ctx, oursID)
	if err != nil {
		return nil, err
	}
	var files Files
	if r.Merge != nil {
		files, err = r.Merge(ctx, base, ours, theirs, slices.Clone(paths))
		if err != nil {
			return nil, err
		}
	}
	for _, path := range paths {
		if _, settled := files[path]; !settled {
			return nil, fmt.Errorf("both sides changed %s", path)
		}
	}
	return files, nil
}

// store writes a callback's files as blobs and enters them in wanted.
func (r *run) store(ctx context.Context, files Files, onto *git.Tree, wanted map[string]git.Entry, setup bool) error {
	var paths []string
	var contents [][]byte
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if !r.owns(path, setup) {
			return fmt.Errorf("%s is not one of daybook's files", path)
		}
		if files[path] == nil {
			wanted[path] = git.Entry{} // deleted
			continue
		}
		paths = append(paths, path)
		contents = append(contents, files[path])
	}
	ids, err := r.Repo.WriteBlobs(ctx, contents)
	if err != nil {
		return err
	}
	for i, id := range ids {
		current, err := onto.Entry(ctx, paths[i])
		if err != nil {
			return err
		}
		mode := git.ModeFile
		if current.Mode.IsFile() {
			mode = current.Mode // an executable file stays one
		}
		wanted[paths[i]] = git.Entry{Mode: mode, ID: id}
	}
	return nil
}

// build commits the wanted entries on tip, or returns tip if it has them already.
func (r *run) build(ctx context.Context, tip string, wanted map[string]git.Entry, like git.Commit) (string, error) {
	tree, err := r.history.Tree(ctx, tip)
	if err != nil {
		return "", err
	}
	var edits []git.Edit
	for path, entry := range wanted {
		current, err := tree.Entry(ctx, path)
		if err != nil {
			return "", err
		}
		if current.ID != entry.ID || current.Mode != entry.Mode {
			edits = append(edits, git.Edit{Path: path, Old: current, New: entry})
		}
	}
	if len(edits) == 0 {
		return tip, nil
	}
	id, err := r.history.WriteCommit(ctx, tip, edits, like)
	if err != nil {
		return "", err
	}
	// Where a file meets a folder of the same name, git silently drops one.
	made, err := r.history.Diff(ctx, tip, id)
	displaced := slices.DeleteFunc(editedPaths(made), func(path string) bool { _, ok := wanted[path]; return ok })
	if len(displaced) > 0 {
		return "", r.conflict(displaced, fmt.Errorf("%s is in the way", some(displaced)))
	}
	// It is made of vetted commits and of what the remote has published already.
	r.vetted[id] = err == nil
	return id, err
}

// fold commits on tip what Fold makes of it.
func (r *run) fold(ctx context.Context, tip string) (string, error) {
	tree, err := r.history.Tree(ctx, tip)
	if err != nil {
		return "", err
	}
	files, summary, err := r.Fold(ctx, tree)
	if err != nil {
		return "", err
	}
	wanted := map[string]git.Entry{}
	if err := r.store(ctx, files, tree, wanted, false); err != nil {
		return "", err
	}
	return r.build(ctx, tip, wanted, git.Commit{Message: r.message(ctx, Fold, summary, r.Session)})
}

// refold drops the fold commit c and folds tip in its place, so that the commits
// after it find what they built on. Whatever c holds beyond the fold, such as an
// edit that was waiting in the same file, cannot be recomputed and is replayed.
func (r *run) refold(ctx context.Context, c git.Commit, tip string) (string, error) {
	if r.Fold == nil {
		return "", errors.New("commit " + short(c.ID) + " is a fold, and this command cannot redo it")
	}
	foldAlone := c.Parent()
	tip, err := r.fold(ctx, tip)
	if err == nil && foldAlone != "" {
		foldAlone, err = r.fold(ctx, foldAlone)
	}
	if err != nil {
		return "", err
	}
	c.Message = r.message(ctx, Session, "keep edits made beside a fold", c.Session())
	return r.pick(ctx, foldAlone, c, tip)
}
