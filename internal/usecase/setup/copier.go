package setup

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/branches"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/sessionlog"
)

// copier merges all of one store's memory into another. Running it again adds only what
// has changed since.
type copier struct {
	ctx      context.Context
	from, to *workspace.Workspace
	// files lists what was copied, and conflicts the copies whose prose needs a person.
	files, conflicts []string
}

// copyOf returns where a file is kept as it was last copied.
func copyOf(ws *workspace.Workspace, file string) string {
	return moveFolder(ws).File(wording.Hash(file))
}

func (c *copier) copy() error {
	logs, err := c.from.Store.Versions(c.from.Path(store.Sessions))
	if err != nil {
		return err
	}
	c.files = slices.DeleteFunc(c.from.StateFiles(), func(file string) bool { return !c.from.Has(file) })
	for _, log := range logs {
		c.files = append(c.files, log.Key)
	}
	_, err = c.to.Transact(c.ctx, false, func() (changes []store.Change, err error) {
		for _, file := range c.files {
			change, err := c.merged(file)
			if err != nil {
				return nil, err
			}
			changes = append(changes, change)
		}
		return changes, nil
	})
	if err != nil {
		return err
	}
	for _, file := range c.files {
		content, _ := c.from.Files().Read(file) // merged has read it
		if err := moveFolder(c.from).Write(filepath.Base(copyOf(c.from, file)), content); err != nil {
			return err
		}
	}
	return c.adoptUnmerged()
}

// merged returns the change that brings a file into the new store, at the place that has for it.
func (c *copier) merged(file string) (store.Change, error) {
	role := c.from.Role(file)
	target := c.to.Path(role)
	if name, isLog := strings.CutPrefix(file, c.from.Path(store.Sessions)+"/"); isLog {
		target = c.to.Path(store.Sessions) + "/" + name
	}
	content, readErr := c.from.Files().Read(file)
	have, err := c.to.Read(target)
	if err := cmp.Or(readErr, err); err != nil || have == nil || bytes.Equal(have, content) {
		return store.Change{Path: target, Old: have, New: content}, err
	}
	base, _ := os.ReadFile(copyOf(c.from, file)) // there is none the first time
	result, err := memory.Merge(role, c.to.Options(), base, have, content)
	if err != nil {
		return store.Change{}, fault.New("mend the file, then run this again", "cannot merge %s with the one in %s: %w", file, c.to.Root, err)
	}
	if result.Conflict {
		c.conflicts = append(c.conflicts, target)
	}
	return store.Change{Path: target, Old: have, New: result.Text}, nil
}

// adoptUnmerged brings along what only other branches and worktrees have, since nothing
// reads their files after the move.
func (c *copier) adoptUnmerged() error {
	var blocks []sessionlog.Block
	for _, u := range branches.Of(c.ctx, c.from).Unmerged(c.to.Stored()) {
		blocks = append(blocks, u.Block.Block)
	}
	forgotten := local.Forgotten(c.from.Shared)
	entries := slices.DeleteFunc(branches.Of(c.ctx, c.from).InWorktrees(entry.Writable()), func(e memory.Entry) bool { return !forgotten[e.ID].IsZero() })
	if len(blocks) > 0 {
		if _, err := c.to.Transact(c.ctx, false, func() ([]store.Change, error) { return c.to.Stored().Adopt(blocks) }); err != nil {
			return err
		}
	}
	_, err := c.to.Transact(c.ctx, false, func() ([]store.Change, error) {
		m := c.to.Stored()
		for _, e := range entries {
			if len(m.Select(func(have *memory.Entry) bool { return have.ID == e.ID || slices.Contains(have.Was, e.ID) }, e.Kind)) > 0 {
				continue
			}
			e.ID, e.Line = "", 0
			if _, err := m.Apply(memory.Op{Verb: memory.Add, Entry: e.Entry, At: c.to.Now}); err != nil {
				return nil, err
			}
		}
		return m.Changes()
	})
	return err
}
