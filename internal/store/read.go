package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/daybook/daybook/internal/filestat"
	"github.com/daybook/daybook/internal/text/fault"
)

// MaxFile is the most that a memory file may hold, in bytes.
const MaxFile = 16 << 20

// TooLarge is the error for a file or an input that is over its limit.
func TooLarge(name string, limit int64) error {
	return fault.New("move older parts to another file", "%s is over the limit of %d MiB", name, limit>>20)
}

// Cause returns what the system said, without the call and the path around it.
func Cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}

// CannotWrite is the error for a file or a folder that could not be written.
func CannotWrite(name string, err error) error {
	hint := "check the folder's permissions"
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		hint = "free some space on that disk"
	case errors.Is(err, syscall.EROFS), errors.Is(err, syscall.EPERM): // macOS's sandbox gives the second
		hint = "if an agent's sandbox is the cause, run daybook as a command of its own, with --file and no here-document or pipe; " +
			"daybook install --agent codex lets that out of Codex's"
	}
	return fault.New(hint, "cannot write %s: %w", name, Cause(err))
}

// ReadLimited reads a regular file of at most limit bytes. name is how errors
// refer to it.
func ReadLimited(path, name string, limit int64) ([]byte, error) {
	failed := func(err error) ([]byte, error) {
		return nil, fault.New("check the file and its permissions", "cannot read %s: %w", name, Cause(err))
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, syscall.ENOTDIR):
		return failed(fs.ErrNotExist)
	case err != nil:
		return failed(err)
	case !info.Mode().IsRegular():
		return failed(errors.New("it is not a regular file"))
	case info.Size() > limit:
		return nil, TooLarge(name, limit)
	}
	f, err := os.Open(path)
	if err != nil {
		return failed(err)
	}
	defer func() { _ = f.Close() }()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(f, limit+1)); err != nil {
		return failed(err)
	}
	if int64(data.Len()) > limit {
		return nil, TooLarge(name, limit)
	}
	return data.Bytes(), nil
}

// Locate returns where a path of the project is on disk, which need not exist.
// It refuses one that a link takes out of the project, or into .git.
func (s *Store) Locate(path string) (string, error) {
	s = s.holder(path)
	refused := fault.New("replace the link with the file itself", "%s links to a place outside the project", path)
	abs := s.Root
	parts := strings.Split(path, "/")
	for i, part := range parts {
		abs = filepath.Join(abs, part)
		info, err := os.Lstat(abs)
		if err != nil {
			abs = filepath.Join(abs, filepath.Join(parts[i+1:]...))
			break
		}
		if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			abs, err = filepath.EvalSymlinks(abs)
			if err != nil {
				return "", refused
			}
		}
	}
	if rel := s.Relative(abs); rel == "" || !inside(strings.ReplaceAll(rel, ":", "_")) {
		return "", refused
	}
	return abs, nil
}

// Relative returns an absolute path as the project names it, or "" if it is outside.
func (s *Store) Relative(abs string) string {
	rel, err := filepath.Rel(s.Root, abs)
	if err != nil || !filepath.IsLocal(rel) {
		return ""
	}
	return filepath.ToSlash(rel)
}

// Has reports whether anything is at the path.
func (s *Store) Has(path string) bool {
	_, err := os.Lstat(filepath.Join(s.holder(path).Root, filepath.FromSlash(path)))
	return err == nil
}

// Unsettled is how long after a write each call of Version gives another, on most file systems.
const Unsettled = filestat.Tick

// Version returns a text that changes whenever a file may have, or "" if there is no such file.
// In a sparse checkout a missing file is read from HEAD, and so has that for its version.
func (s *Store) Version(path string) string {
	holder := s.holder(path)
	source, found := filestat.File(holder.Root, path)
	if !found && holder.Repo != nil && holder.Repo.MayBeSparse() {
		head, _ := holder.Repo.Head(context.Background()) // reading the file reports it
		return head.Commit
	}
	return source.Version
}

// Versions returns the markdown files in and below a folder, each with its Version.
func (s *Store) Versions(dir string) ([]filestat.Source, error) {
	if _, err := s.Locate(dir); err != nil || !s.Has(dir) {
		return nil, err
	}
	return filestat.Folder(s.Root, dir, ".md")
}

// Read returns a file's bytes, or nil if there is no such file.
func (s *Store) Read(path string) ([]byte, error) {
	abs, err := s.Locate(path)
	if err != nil {
		return nil, err
	}
	data, err := ReadLimited(abs, path, MaxFile)
	if errors.Is(err, fs.ErrNotExist) {
		return s.holder(path).outsideCone(path)
	}
	return data, err
}

// outsideCone returns HEAD's version of a file that a sparse checkout leaves
// out. Taking it for missing would commit a new file over it.
func (s *Store) outsideCone(path string) ([]byte, error) {
	ctx := context.Background()
	if s.Repo == nil || !s.Repo.Sparse(ctx) {
		return nil, nil
	}
	head, err := s.Repo.Head(ctx)
	if err != nil {
		return nil, err
	}
	h := s.Repo.History()
	defer h.Close()
	tree, err := h.Tree(ctx, head.Commit)
	if err != nil {
		return nil, err
	}
	data, err := tree.ReadFile(ctx, path, MaxFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// List returns the sorted names in a folder, or none if there is no such folder.
func (s *Store) List(dir string) ([]string, error) {
	abs, err := s.Locate(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(abs); err != nil || !info.IsDir() {
		return nil, nil
	}
	f, err := os.Open(abs)
	if err != nil {
		return nil, fmt.Errorf("cannot list %s: %w", dir, Cause(err))
	}
	defer func() { _ = f.Close() }()
	names, err := f.Readdirnames(-1)
	slices.Sort(names)
	return names, err
}

// Entries returns what is in a folder, sorted, or nothing if it cannot be listed.
func (s *Store) Entries(dir string) []fs.DirEntry {
	abs, err := s.Locate(dir)
	if err != nil {
		return nil
	}
	if info, err := os.Stat(abs); err != nil || !info.IsDir() { // opening a pipe would wait
		return nil
	}
	entries, _ := os.ReadDir(abs)
	return entries
}
