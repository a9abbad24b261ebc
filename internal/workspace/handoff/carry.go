package handoff

import (
	"context"
	"slices"
	"time"

	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/internal/workspace/report"
	"github.com/daybook/daybook/sessionlog"
)

// CarryOver saves logged blocks on the branch that is checked out. They keep
// their ids and apply as of their own times, so they undo nothing later, and do
// nothing twice if their own branch is merged after all.
func CarryOver(ctx context.Context, ws *workspace.Workspace, logged string, dryRun bool) (report.Written, error) {
	blocks := slices.DeleteFunc(sessionlog.Read([]byte(logged), ws.Options()), func(b sessionlog.Block) bool { return b.ID == "" })
	w, err := ws.Transact(ctx, dryRun, func() ([]store.Change, error) {
		aside, err := ws.WritesAside(ctx)
		if err != nil || len(blocks) == 0 {
			return nil, err
		}
		m := ws.Stored()
		for _, have := range m.BlocksSince(blocks[0].At.Format(time.DateOnly)) {
			blocks = slices.DeleteFunc(blocks, func(b sessionlog.Block) bool { return b.ID == have.ID })
		}
		if len(blocks) == 0 {
			return nil, fault.New("switch to the default branch, or to a new one from it, and accept it there", "this branch has that handoff already")
		}
		if !aside {
			return m.Adopt(blocks)
		}
		if err := fileOnBranch(ctx, ws, m, blocks); err != nil {
			return nil, err
		}
		return m.Changes()
	})
	if err == nil && !dryRun {
		for _, b := range blocks {
			ws.KeepCopy(ctx, b, w.Files)
		}
	}
	return w, err
}

// fileOnBranch makes blocks this branch's, and puts them in a new handoff file of m.
func fileOnBranch(ctx context.Context, ws *workspace.Workspace, m *memory.Memory, blocks []sessionlog.Block) error {
	head, err := ws.Head(ctx)
	if err != nil {
		return err
	}
	file := ws.HandoffPath(blocks[0].At, local.ProposalID(head.Branch+blocks[0].ID))
	for i := range blocks {
		blocks[i].Branch = redact.Line(head.Branch)
		if err := m.AppendHandoff(file, blocks[i]); err != nil {
			return err
		}
	}
	return nil
}
