package memory

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/store"
)

// InTree returns a commit's files, read within ctx.
func InTree(ctx context.Context, tree *git.Tree) Files { return treeFiles{ctx, tree} }

type treeFiles struct {
	ctx  context.Context
	tree *git.Tree
}

func (t treeFiles) Read(path string) ([]byte, error) {
	data, err := t.tree.ReadFile(t.ctx, path, store.MaxFile)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case errors.Is(err, git.ErrTooLarge):
		return nil, store.TooLarge(path, store.MaxFile)
	case err == nil && data == nil:
		return []byte{}, nil
	}
	return data, err
}

func (t treeFiles) List(dir string) ([]string, error) {
	entries, err := t.tree.List(t.ctx, dir)
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name
	}
	slices.Sort(names)
	return names, err
}

// Overlay is Files with some of them replaced. nil content hides a file.
type Overlay struct {
	Under Files
	Over  map[string][]byte
}

// Read implements Files.
func (o Overlay) Read(path string) ([]byte, error) {
	if data, ok := o.Over[path]; ok {
		return data, nil
	}
	return o.Under.Read(path)
}

// List implements Files.
func (o Overlay) List(dir string) ([]string, error) {
	names, err := o.Under.List(dir)
	for file, data := range o.Over {
		if len(file) > len(dir)+1 && file[:len(dir)+1] == dir+"/" {
			name := file[len(dir)+1:]
			names = slices.DeleteFunc(names, func(have string) bool { return have == name })
			if data != nil {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names, err
}
