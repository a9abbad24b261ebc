package git

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// ErrTooLarge means that a file is over the limit that the caller gave.
var ErrTooLarge = errors.New("too large")

func tooLarge(limit int64) error { return fmt.Errorf("%w: over %d bytes", ErrTooLarge, limit) }

// Mode is the kind of an entry in a tree, as git numbers it.
type Mode uint32

// The modes that daybook tells apart. An executable file has its own, which IsFile accepts.
const (
	ModeFolder    Mode = 0o040000
	ModeFile      Mode = 0o100644
	ModeSymlink   Mode = 0o120000
	ModeSubmodule Mode = 0o160000
)

// IsFile reports whether the entry is a regular file, executable or not.
func (m Mode) IsFile() bool { return m&0o170000 == 0o100000 }

// Entry is a file or folder in a tree. The zero Entry is one that is absent.
type Entry struct {
	Name string // without its folder
	Mode Mode
	ID   string // equal ids mean equal contents
}

// Exists reports whether there is such an entry.
func (e Entry) Exists() bool { return e.ID != "" }

// Tree is the files of one commit. It is valid until its History is closed.
type Tree struct {
	history *History
	root    string // "" for the empty tree
}

// Tree returns a commit's files. The commit "" has none.
func (h *History) Tree(ctx context.Context, commit string) (*Tree, error) {
	if commit == "" {
		return &Tree{history: h}, nil
	}
	c, err := h.Commit(ctx, commit)
	if err != nil {
		return nil, err
	}
	return &Tree{h, c.tree}, nil
}

// Entry returns what is at path, or the zero Entry. "" and "." are the root.
func (t *Tree) Entry(ctx context.Context, path string) (Entry, error) {
	entry := Entry{Mode: ModeFolder, ID: t.root}
	for name := range strings.SplitSeq(path, "/") {
		if name == "" || name == "." {
			continue
		}
		if entry.Mode != ModeFolder {
			return Entry{}, nil
		}
		folder := entry.ID
		entry = Entry{}
		err := t.history.scan(ctx, folder, func(mode Mode, candidate, id []byte) bool {
			if string(candidate) == name {
				entry = Entry{name, mode, hex.EncodeToString(id)}
			}
			return !entry.Exists()
		})
		if err != nil {
			return Entry{}, err
		}
	}
	return entry, nil
}

// List returns the entries of a folder in git's order, or none if it is absent.
func (t *Tree) List(ctx context.Context, dir string) ([]Entry, error) {
	folder, err := t.Entry(ctx, dir)
	if err != nil || folder.Mode != ModeFolder {
		return nil, err
	}
	var entries []Entry
	err = t.history.scan(ctx, folder.ID, func(mode Mode, name, id []byte) bool {
		entries = append(entries, Entry{string(name), mode, hex.EncodeToString(id)})
		return true
	})
	return entries, err
}

// ReadFile returns a regular file as git stores it, before any line-ending
// conversion or filter. The error wraps fs.ErrNotExist if path is absent, and
// ErrTooLarge past limit bytes. A symlink is refused, not followed.
func (t *Tree) ReadFile(ctx context.Context, path string, limit int64) ([]byte, error) {
	entry, err := t.Entry(ctx, path)
	var data []byte
	switch {
	case err != nil:
	case !entry.Exists():
		err = fs.ErrNotExist
	case !entry.Mode.IsFile():
		err = errors.New("not a regular file")
	default:
		data, err = t.history.Blob(ctx, entry.ID, limit)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}
