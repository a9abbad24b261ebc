package publish

import (
	"cmp"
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
	theirs, treeErr := r.history.Tree(ctx, tip)
	if err = cmp.Or(err, treeErr); err != nil {
		return "", err
	}
	wanted := map[string]git.Entry{}
	var contested []string
	for _, e := range ours {
		current, err := theirs.Entry(ctx, e.Path)
		if err != nil {
			return "", err
		}
		if wanted[e.Path] = e.New; current != e.Old && current != e.New {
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

func (r *run) merge(ctx context.Context, baseID, oursID string, theirs *git.Tree, paths []string) (files Files, err error) {
	base, err := r.history.Tree(ctx, baseID)
	ours, oursErr := r.history.Tree(ctx, oursID)
	if err = cmp.Or(err, oursErr); err == nil && r.Merge != nil {
		files, err = r.Merge(ctx, base, ours, theirs, slices.Clone(paths))
	}
	for _, path := range paths {
		if _, settled := files[path]; !settled && err == nil {
			err = fmt.Errorf("both sides changed %s", path)
		}
	}
	return files, err
}

// store writes a callback's files as blobs and enters them in wanted.
func (r *run) store(ctx context.Context, files Files, onto *git.Tree, wanted map[string]git.Entry, setup bool) error {
	var paths []string
	var contents [][]byte
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if !r.owns(path, setup) {
			return fmt.Errorf("%s is not one of daybook's files", path)
		}
		if wanted[path] = (git.Entry{}); files[path] != nil {
			paths, contents = append(paths, path), append(contents, files[path])
		}
	}
	ids, err := r.Repo.WriteBlobs(ctx, contents)
	for i := 0; err == nil && i < len(ids); i++ {
		var current git.Entry
		if current, err = onto.Entry(ctx, paths[i]); !current.Mode.IsFile() {
			current.Mode = git.ModeFile
		}
		wanted[paths[i]] = git.Entry{Mode: current.Mode, ID: ids[i]}
	}
	return err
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
	pure := c.Parent()
	tip, err := r.fold(ctx, tip)
	if err == nil && pure != "" {
		pure, err = r.fold(ctx, pure)
	}
	if err != nil {
		return "", err
	}
	c.Message = r.message(ctx, Session, "keep edits made beside a fold", c.Session())
	return r.pick(ctx, pure, c, tip)
}
