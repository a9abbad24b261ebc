package workspace

import (
	"context"
	"path"
	"slices"
	"sync"

	"github.com/daybook/daybook/internal/filestat"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
)

// A checkout can read memory that it does not hold: a branch that is older than the memory
// inherits it, and a protected branch shows the user's handoffs that wait for their pull
// request. This file puts those layers under the working tree. Nothing is written to them.

// layer is files that can tell cheaply whether they have changed.
type layer interface {
	memory.Files
	// Version is "" for a file that does not exist.
	Version(path string) string
	Versions(dir string) ([]filestat.Source, error)
}

// Borrows reports whether a reader sees more than the working tree holds.
func (ws *Workspace) Borrows() bool { return len(ws.borrowed()) > 0 }

// Visible returns the files that a reader should see: Files, and those that it borrows.
func (ws *Workspace) Visible() memory.Files {
	if !ws.Borrows() {
		return ws.Files()
	}
	return stacked{ws.Files(), ws.borrowed()}
}

// Uncached is Visible for a reader of many files, which would otherwise all be kept.
func (ws *Workspace) Uncached() memory.Files { return stacked{ws.Store, ws.borrowed()} }

// Version returns a text that changes whenever a visible file may have, or "" if there is none.
func (ws *Workspace) Version(path string) string {
	version := ws.Store.Version(path)
	for _, l := range ws.borrowed() {
		version += l.Version(path)
	}
	return version
}

// Versions returns the visible markdown files in and below a folder, each with its Version.
func (ws *Workspace) Versions(dir string) ([]filestat.Source, error) {
	all, err := ws.Store.Versions(dir)
	for _, l := range ws.borrowed() {
		known := make(map[string]bool, len(all))
		for _, source := range all {
			known[source.Key] = true
		}
		more, _ := l.Versions(dir) // reading them reports it
		all = append(all, slices.DeleteFunc(more, func(s filestat.Source) bool { return known[s.Key] })...)
	}
	return all, err
}

func (ws *Workspace) borrowed() []layer {
	if ws.seen.borrowed != nil {
		return ws.seen.borrowed
	}
	layers := []layer{}
	switch from := ws.Inherits; {
	case from == nil:
	case from.Checkout != nil:
		layers = append(layers, from.Checkout)
	default:
		layers = append(layers, ws.commitLayer(from.Commit, ws.Owns))
	}
	for _, w := range ws.WaitingHandoffs(context.Background()) {
		layers = append(layers, ws.commitLayer(w.Commit, func(path string) bool { return path == w.File }))
	}
	ws.seen.borrowed = layers
	return layers
}

// stacked reads each file from the first layer that has it.
type stacked struct {
	own   memory.Files
	under []layer
}

func (s stacked) Read(path string) ([]byte, error) {
	data, err := s.own.Read(path)
	for _, l := range s.under {
		if data == nil && err == nil {
			data, err = l.Read(path)
		}
	}
	return data, err
}

func (s stacked) List(dir string) ([]string, error) {
	names, err := s.own.List(dir)
	for _, l := range s.under {
		more, _ := l.List(dir) // one that cannot be listed adds nothing
		names = append(names, more...)
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// commitFiles is some files of a commit. Several goroutines may read it.
type commitFiles struct {
	mu   sync.Mutex
	tree *git.Tree
	has  func(path string) bool
}

func (ws *Workspace) commitLayer(commit string, has func(path string) bool) layer {
	h := ws.Repo.History() // of its own, since the workspace's is for one goroutine
	ws.closers = append(ws.closers, h.Close)
	tree, err := h.Tree(context.Background(), commit)
	if err != nil {
		tree, _ = h.Tree(context.Background(), "") // the empty one
	}
	return &commitFiles{tree: tree, has: has}
}

func (c *commitFiles) Read(path string) ([]byte, error) {
	if !c.has(path) {
		return nil, nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return memory.InTree(context.Background(), c.tree).Read(path)
}

func (c *commitFiles) Version(path string) string {
	if !c.has(path) {
		return ""
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	e, _ := c.tree.Entry(context.Background(), path) // reading it reports that
	return e.ID
}

func (c *commitFiles) Versions(dir string) ([]filestat.Source, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entries, err := c.tree.List(context.Background(), dir)
	var sources []filestat.Source
	for _, e := range entries {
		if file := dir + "/" + e.Name; c.has(file) {
			sources = append(sources, filestat.Source{Key: file, Version: e.ID})
		}
	}
	return sources, err
}

func (c *commitFiles) List(dir string) ([]string, error) {
	sources, err := c.Versions(dir)
	names := make([]string, len(sources))
	for i, s := range sources {
		names[i] = path.Base(s.Key)
	}
	return names, err
}
