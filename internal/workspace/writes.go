package workspace

import (
	"cmp"
	"context"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/internal/workspace/report"
	"github.com/daybook/daybook/sessionlog"
)

// before notes what undo will need and the operations' effects do not tell.
func before(view *memory.Memory, ops []memory.Op, head git.Head) local.Write {
	w := local.Write{Head: head.Commit}
	for _, op := range ops {
		switch {
		case op.Reorders():
			for _, e := range view.OpenEntries(entry.Priority) {
				w.Priorities = append(w.Priorities, memory.Excerpt(e.Text, ""))
			}
		case op.Verb == memory.Write:
			page, _ := view.Text(view.Layout.Path(store.Identity)) // the write reports it
			w.Identity = new(memory.Excerpt(string(page), ""))
		}
	}
	return w
}

// keepWrite records a write that was saved, for undo. If that fails, undo goes by the log.
func (ws *Workspace) keepWrite(ctx context.Context, w local.Write, b sessionlog.Block, outcome memory.Report) {
	w.Steps = outcome.Steps()
	var forgotten []string
	for i, step := range w.Steps {
		if step.After == nil && step.Before != nil {
			forgotten = append(append(forgotten, step.Before.ID), step.Before.Lineage()...)
			w.Steps[i].Before = &entry.Entry{ID: step.Before.ID, Kind: step.Before.Kind}
		}
	}
	if len(forgotten) > 0 {
		_ = local.NoteForgotten(ctx, ws.Shared, b.At, forgotten...) // then a repeated handoff can bring it back
		ws.Sessions().ForgetInWrites(forgotten)
	}
	changedSomething := len(w.Steps) > 0 || w.Identity != nil || b.Kind() != sessionlog.ChangeBlock
	if !changedSomething || ws.undoing {
		return
	}
	w.ID = cmp.Or(b.ID, wording.Hash(b.Session+ws.Sessions().LastWrite()+ws.Now.String()+b.Markdown()))
	if earlier, repeated := ws.Sessions().FindWrite(w.ID); repeated && !earlier.Undone {
		w.Steps, w.Priorities = append(earlier.Steps, w.Steps...), earlier.Priorities
	}
	_ = ws.Sessions().AddWrite(w)
}

// RecordUndo is Record for a write that takes another back. It does not become the
// session's last write, so that repeating an undo does nothing.
func (ws *Workspace) RecordUndo(ctx context.Context, dryRun bool, compose Composer) (report.Written, error) {
	ws.undoing = true
	defer func() { ws.undoing = false }()
	return ws.Record(ctx, dryRun, compose)
}
