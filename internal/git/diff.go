package git

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"
)

// Edit is a file that differs between two trees. A side that lacks it has the zero Entry.
type Edit struct {
	Path     string
	Old, New Entry
}

// Diff returns the files that differ between two commits, in git's order and
// without looking for renames. The commit "" has no files.
func (h *History) Diff(ctx context.Context, from, to string) ([]Edit, error) {
	a, err := h.Tree(ctx, from)
	if err != nil {
		return nil, err
	}
	b, err := h.Tree(ctx, to)
	if err != nil {
		return nil, err
	}
	return h.diffFolders(ctx, nil, "", a.root, b.root)
}

// DiffIn is Diff for some files and folders only, in their order. It reads no
// other part of the two commits.
func (h *History) DiffIn(ctx context.Context, from, to string, paths []string) ([]Edit, error) {
	var edits []Edit
	for _, path := range paths {
		before, err := h.entryAt(ctx, from, path)
		if err != nil {
			return nil, err
		}
		after, err := h.entryAt(ctx, to, path)
		if err != nil {
			return nil, err
		}
		switch {
		case before == after:
		case before.Mode != ModeFolder && after.Mode != ModeFolder:
			edits = append(edits, Edit{path, before, after})
		default:
			edits, err = h.diffFolders(ctx, edits, path+"/", before.folderID(), after.folderID())
			if err != nil {
				return nil, err
			}
		}
	}
	return edits, nil
}

func (e Entry) folderID() string {
	if e.Mode != ModeFolder {
		return ""
	}
	return e.ID
}

// Edits returns the files that differ between c and its first parent.
func (h *History) Edits(ctx context.Context, c Commit) ([]Edit, error) {
	return h.Diff(ctx, c.Parent(), c.ID)
}

// diffFolders appends to edits the files that differ between two tree objects.
// Both are sorted, so it steps through them side by side.
func (h *History) diffFolders(ctx context.Context, edits []Edit, prefix, from, to string) ([]Edit, error) {
	const maxPath = 4096
	if from == to {
		return edits, nil
	}
	if len(prefix) > maxPath {
		return nil, fmt.Errorf("a path is over %d bytes long", maxPath)
	}
	a, errA := h.folder(ctx, from)
	b, errB := h.folder(ctx, to)
	err := cmp.Or(errA, errB)
	idSize := max(len(from), len(to)) / 2 // in bytes; one of the ids may be ""
	for err == nil && len(a)+len(b) > 0 {
		var x, y rawEntry
		x, y, a, b, err = nextPair(a, b, idSize)
		unchanged := x.mode == y.mode && bytes.Equal(x.id, y.id)
		if err != nil || unchanged {
			continue
		}
		before, after := x.entry(), y.entry()
		name := cmp.Or(before.Name, after.Name)
		switch {
		case unsafeName(name):
			err = fmt.Errorf("a tree holds the unsafe name %q", prefix+name)
		case x.mode == ModeFolder || y.mode == ModeFolder:
			edits, err = h.diffFolders(ctx, edits, prefix+name+"/", before.ID, after.ID)
		default:
			edits = append(edits, Edit{prefix + name, before, after})
		}
	}
	return edits, err
}

// unsafeName reports whether a tree entry's name could lead outside its folder.
func unsafeName(name string) bool {
	return name == "" || name == "." || name == ".." || strings.Contains(name, "/")
}
