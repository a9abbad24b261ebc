package git

import (
	"cmp"
	"context"
	"os"
	"slices"
)

// undoFiles puts back the files that a stopped checkout wrote: those that are
// missing, empty or equal to their new version. Any other content is someone's
// edit, and stays.
func (v *mover) undoFiles(ctx context.Context, edits []Edit) error {
	notNew, err := v.differFromNew(ctx, edits)
	if err != nil {
		return err
	}
	changed, err := v.repo.status(ctx, nil, "--untracked-files=no")
	if err != nil {
		return err
	}
	inIndex, unstaged := map[string]bool{}, map[string]bool{}
	for _, file := range changed {
		inIndex[file.Path], unstaged[file.Path] = true, file.Unstaged
	}
	var restore []string
	for _, e := range edits {
		info, statErr := os.Lstat(v.repo.abs(e.Path))
		gone := statErr != nil || info.IsDir()
		emptyOrNew := !gone && (info.Size() == 0 || !notNew[e.Path])
		written := e.New.Exists() && emptyOrNew
		touchedByMove := gone || written
		switch {
		case e.Old.Mode == ModeSubmodule:
		case e.Old.Exists() && unstaged[e.Path] && touchedByMove:
			restore = append(restore, e.Path)
		case !e.Old.Exists() && !inIndex[e.Path] && written:
			err = cmp.Or(err, remove(v.repo.abs(e.Path)))
		}
	}
	return cmp.Or(err, v.restore(ctx, restore))
}

// restore writes paths from the index. Each is removed first rather than
// forced, because --force would also delete a folder that stands in its place.
func (v *mover) restore(ctx context.Context, paths []string) error {
	paths = slices.DeleteFunc(paths, func(path string) bool {
		_ = os.Remove(v.repo.abs(path)) // fails for a folder that is not empty
		return exists(v.repo.abs(path))
	})
	if len(paths) == 0 {
		return nil
	}
	_, err := v.repo.write(ctx, call{args: []string{"checkout-index", "-z", "--stdin"}, stdin: joinZ(paths)})
	return err
}

// differFromNew returns the paths whose file on disk is not the New side of
// their edit. git compares them, so that line endings and filters count.
func (v *mover) differFromNew(ctx context.Context, edits []Edit) (map[string]bool, error) {
	index := v.indexCopy()
	if err := remove(index); err != nil {
		return nil, err
	}
	defer func() { _ = remove(index) }()
	if _, err := v.repo.run(ctx, onIndex(index, indexInfo(edits), "update-index", "-z", "--index-info")); err != nil {
		return nil, err
	}
	out, err := v.repo.run(ctx, onIndex(index, nil, "ls-files", "--modified", "-z"))
	return setOf(splitZ(out)), err
}

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
