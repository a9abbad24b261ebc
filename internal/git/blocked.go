package git

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// BlockedError means that a Move would have touched the user's work.
type BlockedError struct {
	Paths []string // changed, unmerged, untracked or ignored files, sorted
}

func (e *BlockedError) Error() string {
	return "moving the branch would overwrite " + strings.Join(e.Paths, ", ")
}

// checkClear fails if edits would touch anything that is not committed. It
// cannot be left to read-tree, which overwrites ignored files, restores
// deleted ones and names only its first complaint.
func (v *mover) checkClear(ctx context.Context, edits []Edit) error {
	changed, err := v.repo.status(ctx, nil, "--untracked-files=no")
	if err != nil {
		return err
	}
	touched := make(map[string]bool, len(edits))
	tracked := make(map[string]bool, len(edits))
	for _, e := range edits {
		touched[e.Path] = true
		tracked[e.Path] = tracked[e.Path] || e.Old.Exists()
	}
	var blocked []string
	for _, file := range changed {
		if touched[file.Path] || file.Unmerged {
			blocked = append(blocked, file.Path)
		}
	}
	for _, e := range edits {
		if e.takesUntrackedPath() {
			blocked = append(blocked, v.occupants(e.Path, tracked)...)
		}
	}
	if len(blocked) == 0 {
		return nil
	}
	slices.Sort(blocked)
	return &BlockedError{slices.Compact(blocked)}
}

// takesUntrackedPath reports whether e puts a file where git tracks none: at a
// new path, or in place of a submodule, whose files this repository does not track.
func (e Edit) takesUntrackedPath() bool {
	replacesSubmodule := e.Old.Mode == ModeSubmodule && e.New.Mode != ModeSubmodule
	return e.New.Exists() && (!e.Old.Exists() || replacesSubmodule)
}

// occupants returns the files on disk that a new file would displace: one in
// place of a parent folder, at the path, or under it. Tracked files that the
// move itself removes do not count.
func (v *mover) occupants(file string, tracked map[string]bool) []string {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(v.repo.abs(dir)); err == nil && !info.IsDir() {
			if tracked[dir] {
				return nil
			}
			return []string{dir}
		}
	}
	var found []string
	root := v.repo.abs(file)
	_ = filepath.WalkDir(root, func(at string, entry fs.DirEntry, err error) error {
		if entry == nil { // the usual case: nothing is there
			return nil
		}
		name := file + filepath.ToSlash(at[len(root):])
		readableFolder := err == nil && entry.IsDir()
		if !readableFolder && !tracked[name] {
			found = append(found, name)
			return fs.SkipAll
		}
		return nil
	})
	return found
}
