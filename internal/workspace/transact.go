package workspace

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/workspace/appendonly"
	"github.com/daybook/daybook/internal/workspace/report"
)

// Lock takes the checkout's write lock, and finishes whatever was cut short. What
// was read before it, and under it, is not used again.
func (ws *Workspace) Lock(ctx context.Context) (unlock func(), err error) {
	if err := ws.Writable(); err != nil {
		return nil, err
	}
	release, err := ws.Store.Lock(ctx, ws.merger())
	if err != nil {
		return nil, err
	}
	if ws.Repo != nil {
		if err := publish.Recover(ctx, ws.Repo, string(ws.RepoState())); err != nil {
			release()
			return nil, err
		}
	}
	ws.Refresh()
	return func() {
		ws.Refresh()
		release()
	}, nil
}

func (ws *Workspace) merger() store.Merger { return memory.Merger(ws.Layout, ws.Options()) }

// Finish completes an interrupted write, so that a reader sees all of it. It fails if the
// store is missing, which must not pass for empty.
func (ws *Workspace) Finish(ctx context.Context) error {
	if ws.Missing() {
		return ws.Writable()
	}
	if !ws.Interrupted() || ws.Writable() != nil {
		return nil
	}
	unlock, err := ws.Lock(ctx)
	if err == nil {
		unlock()
	}
	return err
}

// Transact calls edit under the lock, and writes all of the files that it returns
// or none. A dry run takes no lock, and gives their diff instead.
func (ws *Workspace) Transact(ctx context.Context, dryRun bool, edit func() ([]store.Change, error)) (report.Written, error) {
	w := report.NothingWritten(dryRun)
	if !dryRun {
		unlock, err := ws.Lock(ctx)
		if err != nil {
			return w, err
		}
		defer unlock()
	}
	changes, err := edit()
	if err := cmp.Or(ws.Writable(), err); err != nil {
		return w, err
	}
	if !dryRun {
		if err := ws.write(ctx, changes); err != nil {
			return w, err
		}
	}
	for _, c := range changes {
		w.Files = append(w.Files, c.Path)
		if dryRun {
			w.Diff += report.Diff(c)
		} else if !ws.readsBack(c) {
			w.Unverified = append(w.Unverified, c.Path)
		}
	}
	return w, nil
}

// write writes the files, and has the guard expect what it wrote to those that only grow.
func (ws *Workspace) write(ctx context.Context, changes []store.Change) error {
	written := func() {}
	guarded := slices.ContainsFunc(changes, func(c store.Change) bool { return appendonly.Covers(ws.Role(c.Path)) })
	if ws.Repo != nil && guarded {
		if guard, err := ws.Guard(ctx); err == nil {
			written = guard.Writing(ctx, changes)
		}
	}
	if err := ws.Write(changes, ws.merger()); err != nil {
		return err
	}
	written()
	return nil
}

func (ws *Workspace) readsBack(c store.Change) bool {
	saved, err := ws.Read(c.Path)
	return err == nil && bytes.Equal(saved, c.New)
}
